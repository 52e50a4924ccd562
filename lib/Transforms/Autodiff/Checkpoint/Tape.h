// Carries a loop's values from each iteration to its mirror, as a `Schedule`
// says.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H

#include "Plan.h"
#include "Report.h"
#include "Schedule.h"

namespace mlir::slangir::autodiff {

/// What replaying a loop to get `values` runs. Its inputs are outside the loop.
Slice sliceIterations(Block *body, ArrayRef<Value> values);
/// The arguments that such a replay starts from. Inductions follow from the
/// iteration's number, and are not among them.
SmallVector<BlockArgument> getReplayState(Block *body, const Slice &slice);

/// Recomputes what `plan` says in the loop's mirror, and tapes the rest.
void tapeLoop(const Frame &loop, const Plan &plan, Schedule schedule,
              Checkpoints &checkpoints);

/// Runs the mirror's iterations in the primal's order, each with its own replay
/// of `slice`, which needs no tape.
void replayInOrder(const Frame &loop, const Slice &slice,
                   Checkpoints &checkpoints);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H
