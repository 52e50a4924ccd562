// A frame is the unit of checkpointing: a function's body or one iteration of a
// loop, together with the code that reverses it. Branches belong to the frame
// around them.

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
      : reversal(&reversal), block(reversal.reverseStart->getBlock()),
        reverseStart(reversal.reverseStart) {}
  /// The loop with this body.
  Frame(const Reversal &reversal, Block *body)
      : reversal(&reversal), block(body) {}

  bool isLoop() const { return !reverseStart; }
  const Reversal &getReversal() const { return *reversal; }
  Block *getBlock() const { return block; }
  /// The body of a reversed loop.
  Block *getReversedBody() const { return reversal->blocks.lookup(block); }
  /// In a reversed loop, the number of the iteration that it reverses.
  Value getIteration() const;
  /// The reversed loops of this frame, without those nested in other loops.
  std::vector<Frame> getInnerLoops() const;

  Enclosure getPrimal() const { return Enclosure(block, reverseStart); }
  /// The frame's values that the reverse sweep uses.
  SmallVector<Residual> findResiduals() const;

  /// Computes `slice` again at the start of each reversed block, and makes the
  /// reverse sweep use that. `mapping` has stand-ins for the loop's arguments.
  void recompute(const Slice &slice, IRMapping &mapping) const;
  /// Makes `residuals` results of the branches that define them, so that they
  /// dominate the reverse sweep. Exclusive branches share results of one type.
  /// Returns the residuals as they are in the frame's own block.
  SmallVector<Residual> hoist(ArrayRef<Residual> residuals) const;

private:
  void recompute(Block *primal, const Slice &slice, IRMapping &mapping) const;
  void findResiduals(Block *source, Enclosure &primal,
                     SmallVectorImpl<Residual> &residuals) const;
  template <typename Visitor>
  void forEachReversedBlock(Block *parent, Visitor visit) const;

  const Reversal *reversal;
  Block *block;
  Operation *reverseStart = nullptr;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H
