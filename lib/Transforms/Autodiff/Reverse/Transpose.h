// Passes an op's adjoint back to its operands.
//
// Only linear ops have a transpose rule. For any other op, its JVP rule (the
// forward derivative) is emitted, and the linear ops in that are transposed.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_TRANSPOSE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_TRANSPOSE_H

#include "../Analysis/Infinities.h"
#include "Adjoints.h"

namespace mlir::slangir::autodiff {

/// `op` has one result, no regions, and is no call. The emitted ops use primal
/// values wherever those are defined; checkpointing makes them available.
void propagateAdjoint(Builder &builder, TangentTypes &types, Adjoints &adjoints,
                      const Infinities &infinities, Operation *op,
                      Adjoint adjoint, function_ref<bool(Value)> isActive);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_TRANSPOSE_H
