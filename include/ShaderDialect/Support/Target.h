// The languages that the compiler writes, and what each of them can do.

#ifndef SHADERDIALECT_SUPPORT_TARGET_H
#define SHADERDIALECT_SUPPORT_TARGET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace shader {

enum class Target : uint8_t {
#define TARGET(Name, ...) Name,
#include "ShaderDialect/Support/Targets.def"
};

/// How the host refers to a resource.
enum class BindingModel : uint8_t {
  /// By set and binding, as in Vulkan. An array takes one binding.
  DescriptorSets,
  /// By class, register and space, as in Direct3D. Each element takes one.
  Registers,
  /// By its address, which is data like any other parameter, as in CUDA.
  Addresses,
};

/// Where an entry point has its inputs and outputs.
enum class StageIOModel : uint8_t {
  /// In globals, each with a location or a built-in.
  Globals,
  /// In its signature, each with one of Direct3D's semantics.
  Semantics,
  /// In its signature, as scalars and vectors with a location or a built-in.
  Parameters,
};

/// How the code says where the bytes of a buffer lie.
enum class BufferModel : uint8_t {
  /// The types state every offset and stride.
  ExplicitOffsets,
  /// A buffer names a rule such as std430, and may place its own members.
  NamedRule,
  /// Direct3D's rules always apply, and only a `cbuffer` may place its members.
  FixedRule,
  /// Every type has the layout of std430, which only padding can change.
  Padding,
};

/// Whether a texture and a sampler can be one resource.
enum class CombinedSamplers : uint8_t {
  None,
  Any,
  /// One that compares depths has a type of its own.
  SeparateShadow,
};

/// Which mathematical functions a target has for `float`.
enum class MathLibrary : uint8_t {
  /// Those of a shading language.
  Complete,
  /// Roots, and the hardware's `sin`, `cos`, `exp2`, `log2` and `rsqrt`.
  Approximations,
  /// Only `sqrt`.
  None,
};

/// A row of Targets.def. A shared pass tests these fields, and never `id`.
struct TargetInfo {
  Target id;
  /// As in `-target` and the IR.
  llvm::StringRef name;
  llvm::StringRef displayName;
  /// The file extensions that imply the target, separated by spaces.
  llvm::StringRef extensions;
  /// The same for its assembly, if it is a binary format.
  llvm::StringRef assemblyExtensions;
  /// The cases of a `__target_switch` that it takes, best first, separated by
  /// spaces. The first is Slang's name for it.
  llvm::StringRef cases;
  /// The intrinsics that it takes from stdlib/fallbacks.slang, separated by
  /// spaces.
  llvm::StringRef fallbacks;
  /// The stages that it has, separated by spaces; empty if it has them all.
  llvm::StringRef stages;

  BindingModel bindings;
  StageIOModel stageIO;
  BufferModel buffers;
  CombinedSamplers combinedSamplers;
  MathLibrary math;

  /// People read the output, so it keeps the source's functions.
  bool isSourceCode;
  /// No driver inlines or unrolls the code.
  bool isMachineCode;
  /// It has no texture hardware, so library routines sample and convert.
  bool emulatesTextures;
  bool hasRayTracing;
  bool hasPushConstants;
  /// An entry point's plain uniforms are push constants.
  bool pushesUniforms;
  /// The index of a draw's first vertex and instance is an input.
  bool hasDrawParameters;
  /// Every storage image must name its format.
  bool needsImageFormats;
  /// Its only integers are those of 32 bits.
  bool hasOnlyWords;
  /// Many devices lack subgroups, so no optimization uses them unasked.
  bool hasOptionalSubgroups;
  bool hasSpecializationConstants;
  bool hasPointers;
  bool hasByteAddressBuffers;
  /// Vectors of one element, and matrices of any size and scalar type.
  bool hasAllShapes;
  /// A texel has the source's type, not four components of 32 bits or more.
  bool hasTypedTexels;
  /// A sample's offset may be a variable, which the target's compiler folds.
  bool hasVariableSampleOffsets;
  /// Roots, interpolation and the geometric functions take doubles.
  bool hasDoubleGeometry;
  bool hasHelperLanesInAnyStage;
  /// Threads can take linear derivatives in a workgroup that extends in y or z.
  bool hasLinearDerivativesInAnyGroup;
  /// A function may reach its end without returning its result.
  bool allowsMissingReturn;

  llvm::StringRef getSlangName() const { return cases.split(' ').first; }
  /// The place of `name` in `cases`, counting from the last as 1; or else 0.
  unsigned findCase(llvm::StringRef name) const;
};

llvm::ArrayRef<TargetInfo> getTargets();
const TargetInfo &getTargetInfo(Target target);
/// Null if no target has the `name`.
const TargetInfo *lookupTarget(llvm::StringRef name);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_TARGET_H
