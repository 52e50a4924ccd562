// Finds the values that may be NaN or infinite for ordinary inputs.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_SINGULARITIES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_SINGULARITIES_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

/// The floats in `body` that depend on a quotient, a root, a logarithm or
/// another function with a restricted domain.
DenseSet<Value> findSingularValues(Block &body);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_SINGULARITIES_H
