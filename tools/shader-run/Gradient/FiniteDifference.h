// Estimates a derivative, and the error of that estimate, from values alone.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_FINITEDIFFERENCE_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_FINITEDIFFERENCE_H

#include "ShaderDialect/Runtime/Array.h"

#include "llvm/ADT/ArrayRef.h"

namespace shader::runtime {

/// The point itself, then a pair around it for each of 24 halving steps.
inline constexpr unsigned numProbes = 49;

/// The arguments at which to evaluate a function of `x`, as `type` holds them.
std::vector<Number> getProbes(Number x, ScalarType type);

struct Estimate {
  Number value;
  /// Infinite where the function has no finite values on both sides. At a kink
  /// it spans the slopes of both sides.
  Number error;
};

/// `values` are the function's at `probes`, computed in `precision`. Returns
/// the estimates that meet the relative `tolerance`, longest step first, or
/// else the best one. They can differ: a loop that ends on a computed condition
/// makes a sawtooth, whose slope depends on the scale.
llvm::SmallVector<Estimate> estimateDerivative(llvm::ArrayRef<Number> probes,
                                               llvm::ArrayRef<Number> values,
                                               ScalarType precision,
                                               Number tolerance);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_FINITEDIFFERENCE_H
