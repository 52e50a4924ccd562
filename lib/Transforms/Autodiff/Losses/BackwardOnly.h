// Reports a function that has only a backward derivative, where forward mode
// needs more. Only the code that is differentiated shows that: a gradient, for
// one, need not depend on the results of its primal.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_BACKWARDONLY_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_BACKWARDONLY_H

#include "../Analysis/Activity.h"

namespace mlir::slangir::autodiff {

/// Whether `call` has a backward derivative, and zero for a forward one.
bool dropsTangent(Context &context, CallOp call);
/// Whether `call` hides a load that has a tangent, as that of a tensor does.
bool hidesTangent(Context &context, CallOp call);
/// Reports each of `calls`, which drop a tangent, that `outputs` depend on.
void reportBackwardOnly(Context &context, const Activity &activity,
                        ArrayRef<CallOp> calls, ValueRange outputs);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_BACKWARDONLY_H
