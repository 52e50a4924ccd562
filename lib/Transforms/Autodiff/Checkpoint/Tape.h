// Carries a loop's values from each iteration to its reverse, as a `Schedule`
// says. Tapes and snapshots are arrays that the loops carry as values, so the
// result can be differentiated again.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H

#include "Iterations.h"
#include "Plan.h"
#include "Schedule.h"

namespace mlir::slangir::autodiff {

class Taper {
public:
  Taper(Context &context, const Frame &loop, Schedule schedule,
        Checkpoints &checkpoints)
      : context(context), loop(loop), body(loop.getBlock()), schedule(schedule),
        checkpoints(checkpoints), builder(createBuilder(body->getParentOp())) {}

  /// Recomputes what `plan` says in the reversed loop, and tapes the rest.
  LogicalResult run(const Plan &plan);

private:
  Term term(Value value) { return {builder, value}; }
  Term getSlot(Value iteration);
  Term getSnapshotSlot(Term window);
  Term getRestartWindow(Term nextWindow);
  BlockArgument addArray(Value element, uint64_t size, Checkpoint::Role role,
                         Location loc);

  void recompute(const Plan &plan);
  void writeTapes();
  void writeSnapshots();
  void readTapes(ValueRange contents);
  Values readSnapshots(Term window, ValueRange contents);
  bool tapesEarly(const Slice &replay) const;
  Values refill(Value end, ValueRange contents);
  LoopOp reverseByWindows(Value count, ValueRange contents);
  void alignLanes(LoopOp reversed, uint64_t iterationsPerTrip);

  Context &context;
  const Frame &loop;
  Block *body;
  Schedule schedule;
  Checkpoints &checkpoints;
  Builder builder;

  SmallVector<Residual> taped;
  SmallVector<BlockArgument> state;
  BlockArgument counter;
  bool usesWaves = false;
  /// The start of the one window that a run of the loop must leave on the tape.
  Value firstTaped;
  /// The loop's arguments for the tapes, then for the snapshots.
  Values arrays;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_TAPE_H
