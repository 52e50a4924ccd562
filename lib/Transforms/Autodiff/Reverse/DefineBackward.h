// Gives a backward derivative's declaration its body.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H

#include "../Checkpoint/Checkpoint.h"

namespace mlir::slangir::autodiff {

/// `flat` is `primal`, as `flatten` gives it. Returns what the body stores.
FailureOr<Checkpoints> defineBackward(Context &context, FuncOp derivative,
                                      FuncOp primal, FuncOp flat,
                                      uint64_t tapeBudget);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_DEFINEBACKWARD_H
