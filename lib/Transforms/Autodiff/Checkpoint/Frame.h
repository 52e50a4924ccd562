// One run of primal code and its reverse: a function's body, or an iteration of
// a loop. Branches belong to the frame around them.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H

#include "../Reverse/ReverseSweep.h"
#include "Slice.h"

namespace mlir::slangir::autodiff {

/// A value of the primal, with the reverse sweep's uses of it.
struct Residual {
  Value getValue() const { return uses.front()->get(); }

  SmallVector<OpOperand *, 2> uses;
  /// Where the source computes it.
  Location loc;
};

class Frame {
public:
  /// The whole function.
  explicit Frame(const Reversal &reversal)
      : reversal(&reversal), block(reversal.turn->getBlock()),
        turn(reversal.turn) {}
  /// The loop with this body.
  Frame(const Reversal &reversal, Block *body)
      : reversal(&reversal), block(body) {}

  bool isLoop() const { return !turn; }
  const Reversal &getReversal() const { return *reversal; }
  Block *getBlock() const { return block; }
  /// The body of a reversed loop.
  Block *getReversedBody() const { return reversal->blocks.lookup(block); }
  /// In a reversed loop, the number of the iteration that it reverses.
  Value getIteration() const;
  /// The loops that are reversed and no other loop of this frame around them.
  std::vector<Frame> getInnerLoops() const;

  Enclosure getPrimal() const { return Enclosure(block, turn); }
  /// The frame's values that the reverse sweep uses.
  SmallVector<Residual> findResiduals() const;

  /// Computes `slice` again at the start of each reversed block, and makes the
  /// reverse sweep use that. `mapping` has stand-ins for the loop's arguments.
  void recompute(const Slice &slice, IRMapping &mapping) const;
  /// Passes `residuals` out of their branches, as results. Values of branches
  /// that exclude each other share one. Returns the residuals that are left.
  SmallVector<Residual> hoist(ArrayRef<Residual> residuals) const;

private:
  void recompute(Block *primal, const Slice &slice, IRMapping &mapping) const;
  void findResiduals(Block *source, Enclosure &primal,
                     SmallVectorImpl<Residual> &residuals) const;
  template <typename Visitor>
  void forEachReversedBlock(Block *parent, Visitor visit) const;

  const Reversal *reversal;
  Block *block;
  Operation *turn = nullptr;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H
