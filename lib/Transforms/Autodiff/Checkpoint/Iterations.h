// Counting, slicing and replaying the iterations of a loop.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_ITERATIONS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_ITERATIONS_H

#include "Frame.h"
#include "Report.h"

namespace mlir::slangir::autodiff {

Builder createBuilder(Operation *before);
void suggestName(Value value, const Twine &text);

/// The induction that `value` is, if it is an argument of a structured loop.
std::optional<Induction> getInduction(Value value);
/// What an induction is after some iterations.
Value createInductionValue(Builder &builder, const Induction &induction,
                           Value iterations);

/// Adds an argument to a loop that numbers its iterations.
BlockArgument addCounter(Block *body);
/// Tells the reversed loop how many iterations to reverse, and returns that.
Value setIterationCount(const Frame &loop, BlockArgument counter,
                        Checkpoints &checkpoints);

/// The ops that a replay of the loop must run to compute `values`. The slice's
/// inputs are defined outside the loop.
Slice sliceIterations(Block *body, ArrayRef<Value> values);
/// The arguments that such a replay starts from. Inductions follow from the
/// iteration's number, and are not among them.
SmallVector<BlockArgument> getReplayState(Block *body, const Slice &slice);

/// Runs the reverse sweep's iterations in the primal's order, each with its own
/// replay of `slice`, which needs no tape.
void replayInOrder(const Frame &loop, const Slice &slice,
                   Checkpoints &checkpoints);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_ITERATIONS_H
