// The names in `[require(...)]`, `-capability` and `-profile`.

#ifndef SHADERDIALECT_SUPPORT_CAPABILITIES_H
#define SHADERDIALECT_SUPPORT_CAPABILITIES_H

#include "ShaderDialect/Support/Stages.h"
#include "ShaderDialect/Support/Target.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace shader {

/// What a name, or several that hold together, says of the target.
struct Capability {
  /// Empty if Slang has no such name.
  static std::optional<Capability> lookup(llvm::StringRef name);
  /// Likewise, among the versions of SPIR-V, HLSL, GLSL and CUDA.
  static std::optional<Capability> lookupVersion(llvm::StringRef name);

  /// The version of `target` that `name` stands for, such as 105 for
  /// `spirv_1_5`; 0 if it is none of that target's.
  static unsigned getVersion(llvm::StringRef name, const TargetInfo &target);

  /// Makes `other` hold as well.
  void add(const Capability &other);
  bool allows(const TargetInfo &target) const;
  bool allowsStage(Stage stage) const;

  /// Where it exists, as sets of bits. Names that conflict leave one empty.
  uint32_t targets = ~0U;
  uint32_t stages = ~0U;
  /// Such as 606 for Shader Model 6.6, or 0.
  unsigned shaderModel = 0;
  std::optional<unsigned> spirvMinorVersion;
  /// Such as 806 for compute capability 8.6, or 0.
  unsigned cudaVersion = 0;
  bool hasSubgroupArithmetic = false;
  /// Whether `discard` may leave the invocation running as a helper.
  bool hasDemotion = false;
  /// Whether hit objects are those of NVIDIA's extension to Vulkan.
  bool hasNVHitObjects = false;
  /// Whether it is, or builds on, one of Vulkan's cooperative extensions.
  bool hasCooperativeMatrices = false;
  bool hasCooperativeVectors = false;
};

/// Such as "Shader Model 6.6".
std::string describeShaderModel(unsigned model);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_CAPABILITIES_H
