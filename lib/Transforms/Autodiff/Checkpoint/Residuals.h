// Converts between the two forms of a derivative that awaits checkpointing.
//
// Within a pass, its reverse uses the primal's values directly, even those of a
// loop that has ended. That is not valid IR, so between passes those values go
// through `slangir.save` and `slangir.restore`.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_RESIDUALS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_RESIDUALS_H

#include "../Reverse/ReverseSweep.h"

namespace mlir::slangir::autodiff {

void saveResiduals(const Reversal &reversal);
/// Undoes that, for the function that holds `marker`. Reports IR that
/// `saveResiduals` could not have written.
FailureOr<Reversal> connectResiduals(ReverseSweepOp marker);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_RESIDUALS_H
