// Looks up instructions and execution modes by name.

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::spirv::extras;

#include "Grammar.inc"

const InstructionInfo *spirv::extras::lookupInstruction(StringRef name) {
  const InstructionInfo *row = llvm::partition_point(
      grammar, [&](const InstructionInfo &other) { return other.name < name; });
  return row != std::end(grammar) && row->name == name ? row : nullptr;
}

const ExtendedMode *spirv::extras::lookupExtendedMode(StringRef name) {
  // These are newer than the grammar in Debian 12.
  static constexpr ExtendedMode modes[] = {
      {"DerivativeGroupQuadsKHR", 5289, 5288,
       "SPV_KHR_compute_shader_derivatives"},
      {"DerivativeGroupLinearKHR", 5290, 5350,
       "SPV_KHR_compute_shader_derivatives"},
      {"MaximallyReconvergesKHR", 6023, 0, "SPV_KHR_maximal_reconvergence"},
      {"QuadDerivativesKHR", 5088, 5087, "SPV_KHR_quad_control"},
      {"RequireFullQuadsKHR", 5089, 5087, "SPV_KHR_quad_control"}};
  for (const ExtendedMode &mode : modes)
    if (mode.name == name)
      return &mode;
  return nullptr;
}
