// Gives a derivative's declaration its body.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_DEFINE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_DEFINE_H

#include "Checkpoint/Checkpoint.h"

namespace mlir::slangir::autodiff {

/// `flat` is the primal, as `flatten` gives it.
LogicalResult defineForward(Context &context, FuncOp derivative, FuncOp flat);
FailureOr<Checkpoints> defineBackward(Context &context, FuncOp derivative,
                                      FuncOp primal, FuncOp flat,
                                      uint64_t tapeBudget);

/// Makes `derivative` a call of the user's own, if that has its very signature.
bool defineAsCustom(Context &context, FuncOp derivative, FuncOp primal);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_DEFINE_H
