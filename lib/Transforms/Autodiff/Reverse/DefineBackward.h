// Gives a backward derivative's declaration its body.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H

#include "ReverseSweep.h"

namespace mlir::slangir::autodiff {

/// `flat` is `primal`, as `flatten` gives it. The body is yet to be
/// checkpointed.
FailureOr<Reversal> defineBackward(Context &context, FuncOp derivative,
                                   FuncOp primal, FuncOp flat);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H
