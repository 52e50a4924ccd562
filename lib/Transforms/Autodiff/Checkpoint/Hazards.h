// Decides which ops of a backward derivative may run a second time.
//
// An op that writes memory may not. An op that reads may, unless the memory can
// change before the reverse sweep reads it again. The host may bind one buffer
// to two parameters, so any later write of the primal to a buffer counts as a
// change. A write of the reverse sweep counts only if it goes through the same
// parameter: shaders often keep their inputs in a writable buffer, and their
// rules add to a gradient buffer beside it.
//
// A function often ends by storing its result. Such final writes are postponed
// until after the reverse sweep, so that they do not prevent a replay.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H

#include "../Reverse/ReverseSweep.h"

namespace mlir::slangir::autodiff {

class Hazards {
public:
  Hazards(Context &context, const Reversal &reversal);

  /// Considers `op`, of the primal, without its regions.
  bool isRepeatable(Operation *op);
  /// Why `op` is not repeatable, as a phrase: "this atomic operation".
  std::string describe(Operation *op);
  /// Adds barriers after the reverse sweep, so that no other thread overwrites
  /// memory while this one still reads it for a replay.
  void repeatBarriers();

private:
  /// What happens between a point of the primal and the end of the reverse
  /// sweep.
  struct Future {
    Places writes;
    /// Barriers that every thread passes, in the function's own block.
    SmallVector<Operation *, 1> barriers;
    /// Whether the rest of the primal has no effects, so that nothing would
    /// notice if a write here were postponed.
    bool canPostponeWrites = true;
  };

  Footprint getFootprint(Operation *op);
  void scan(Block &block, Future &future);
  void scanOp(Operation *op, Future &future);
  bool canPostpone(Operation *op, const DenseSet<Operation *> &postponed);

  Context &context;
  const Reversal &reversal;
  FuncOp derivative;
  Footprint ofReverse;
  /// Where the function's reverse sweep ends.
  Operation *firstPostponed = nullptr;
  /// The reads whose memory may change.
  DenseSet<Operation *> overwritten;
  /// For the other reads, the barriers that follow them.
  DenseMap<Operation *, SmallVector<Operation *, 1>> guards;
  SetVector<Operation *> neededBarriers;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_HAZARDS_H
