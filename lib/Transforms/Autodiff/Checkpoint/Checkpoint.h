// Makes the primal's values available to the reverse sweep that uses them, by
// storing some and computing the others again.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H

#include "../Reverse/ReverseSweep.h"
#include "Report.h"

namespace mlir::slangir::autodiff {

/// Tapes and snapshots take at most `tapeBudget` bytes, where that can be done.
FailureOr<Checkpoints> placeCheckpoints(Context &context,
                                        const Reversal &reversal,
                                        uint64_t tapeBudget);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_CHECKPOINT_H
