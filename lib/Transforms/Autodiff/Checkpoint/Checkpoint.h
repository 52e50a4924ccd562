// Makes the primal's values available to the mirror that uses them, by storing
// some and computing the others again.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H

#include "../Reverse/ReverseSweep.h"
#include "Report.h"

namespace mlir::slangir::autodiff {

/// `mirrorStart` divides the function's block into the primal and the mirror.
/// Tapes and snapshots take at most `tapeBudget` bytes, where that can be done.
FailureOr<Checkpoints> placeCheckpoints(Context &context,
                                        Operation *mirrorStart,
                                        const Mirror &mirror,
                                        uint64_t tapeBudget);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H
