// One run of primal code and its mirror: a function's body, or an iteration of
// a loop. Branches belong to the frame around them.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H

#include "../Reverse/ReverseSweep.h"
#include "Slice.h"

namespace mlir::slangir::autodiff {

/// A value of the primal, with the mirror's uses of it.
struct Crossing {
  Value getValue() const { return uses.front()->get(); }

  SmallVector<OpOperand *, 2> uses;
  /// Where the source computes it.
  Location loc;
};

class Frame {
public:
  /// The function whose mirror follows `mirrorStart`.
  Frame(const Mirror &mirror, Operation *mirrorStart)
      : mirror(&mirror), block(mirrorStart->getBlock()),
        mirrorStart(mirrorStart) {}
  /// The loop with this body.
  Frame(const Mirror &mirror, Block *body) : mirror(&mirror), block(body) {}

  bool isLoop() const { return !mirrorStart; }
  const Mirror &getMirror() const { return *mirror; }
  Operation *getMirrorStart() const { return mirrorStart; }
  Block *getBlock() const { return block; }
  /// The body of a loop's mirror.
  Block *getMirrorBody() const { return mirror->blocks.lookup(block); }
  /// In a loop's mirror, the number of the iteration that it reverses.
  Value getIteration() const;
  /// The loops that have a mirror and no other loop of this frame around them.
  std::vector<Frame> getInnerLoops() const;

  Enclosure getPrimal() const { return Enclosure(block, mirrorStart); }
  /// The frame's values that the mirror uses.
  SmallVector<Crossing> findCrossings() const;

  /// Computes `slice` again at the start of each mirrored block, and makes the
  /// mirror use that. `mapping` has stand-ins for the loop's arguments.
  void recompute(const Slice &slice, IRMapping &mapping) const;
  /// Passes `crossings` out of their branches, as results. Values of branches
  /// that exclude each other share one. Returns the crossings that are left.
  SmallVector<Crossing> hoist(ArrayRef<Crossing> crossings) const;

private:
  void recompute(Block *primal, const Slice &slice, IRMapping &mapping) const;
  void findCrossings(Block *source, Enclosure &primal,
                     SmallVectorImpl<Crossing> &crossings) const;
  template <typename Visitor>
  void forEachMirroredBlock(Block *parent, Visitor visit) const;

  const Mirror *mirror;
  Block *block;
  Operation *mirrorStart = nullptr;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_FRAME_H
