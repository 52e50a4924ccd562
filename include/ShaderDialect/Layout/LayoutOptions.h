// The choices that decide bindings and offsets.

#ifndef SHADERDIALECT_LAYOUT_LAYOUTOPTIONS_H
#define SHADERDIALECT_LAYOUT_LAYOUTOPTIONS_H

#include "ShaderDialect/Support/Target.h"

#include <optional>
#include <vector>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace shader {

/// How Vulkan targets lay out a buffer whose type names no rule.
enum class Packing : uint8_t { GL, Scalar, DX, C };

/// Turns the registers of one class into Vulkan bindings.
struct RegisterShift {
  /// `b`, `s`, `t` or `u`.
  char registerClass;
  unsigned amount;
  /// All spaces where absent.
  std::optional<unsigned> space;
};

struct DescriptorBinding {
  unsigned index = 0;
  unsigned set = 0;
};

struct LayoutOptions {
  /// The module's target and shader model. `of` fills these two in.
  const TargetInfo *target = nullptr;
  unsigned shaderModel = 0;

  Packing packing = Packing::GL;
  bool rowMajor = false;
  /// Whether a parameter block takes a space of its own in HLSL, as it does
  /// under a profile from Shader Model 5.1 on.
  bool blockSpaces = false;
  /// A later one overrides an earlier one.
  std::vector<RegisterShift> shifts;
  /// Whether byte-address buffers follow std430, whatever the packing.
  bool std430Bytes = false;
  /// The descriptor heaps take the first free set from this one on.
  unsigned bindlessSpace = 0;
  /// On Vulkan, that of the loose global uniforms; else the first free one.
  std::optional<DescriptorBinding> globalsBinding;
  /// Whether a storage image that names no format has that of its texels.
  bool infersImageFormats = true;

  bool usesRegisters() const {
    return target->bindings == BindingModel::Registers;
  }
  bool usesAddresses() const {
    return target->bindings == BindingModel::Addresses;
  }

  /// A module carries its options in the attribute `slangir.layout`, so that
  /// each pass runs alone as it does in a pipeline:
  ///
  ///   {packing = "scalar", row_major, block_spaces,
  ///    shifts = [{class = "t", amount = 16, space = 0}], std430_bytes,
  ///    bindless_space = 4, globals_binding = 7, globals_set = 2,
  ///    unknown_formats}
  void attachTo(mlir::ModuleOp module) const;
  static LayoutOptions of(mlir::ModuleOp module);
};

} // namespace shader

#endif // SHADERDIALECT_LAYOUT_LAYOUTOPTIONS_H
