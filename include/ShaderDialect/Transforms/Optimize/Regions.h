// Edits the results of `if`, `switch` and `loop`, and the values that loops
// carry. An op's sources are the yields or breaks that give its results.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H

#include "ShaderDialect/Dialect/Ops.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::slangir {

using OpList = SmallVector<Operation *, 2>;

/// The terminators that name one loop.
struct LoopExits {
  OpList breaks, continues;
};

/// The exits of each loop. It stays valid as loops gain and lose results.
class ExitMap {
public:
  ExitMap() = default;
  explicit ExitMap(FuncOp function);

  /// Records `terminator` if it is a `break` or a `continue`.
  void add(Operation *terminator);
  LoopExits get(LoopOp loop) const { return exits.lookup(loop.getBody()); }
  OpList getSources(Operation *op) const;

private:
  DenseMap<Block *, LoopExits> exits;
};

/// The terminator of a block that has one, without the check.
inline Operation *getTerminator(Region &region) {
  return &region.front().back();
}
/// The terminators of an `if` or `switch` that yield.
OpList getYields(Operation *op);
/// The `depth` of a `break` or `continue`.
unsigned getExitDepth(Operation *exit);
void setExitDepth(Operation *exit, unsigned depth);
/// Calls `visit` with each `break` and `continue` that leaves `block`, and the
/// number of loops within `block` that are around it.
void forEachLeavingExit(Block &block,
                        function_ref<void(Operation *, unsigned)> visit);

/// Replaces `op` with one that has more results. Its sources are the caller's.
Operation *appendResults(Operation *op, TypeRange types,
                         ArrayRef<StringAttr> names = {});
/// Replaces `op` with one that lacks the `erased` results, if there are any.
Operation *eraseResults(Operation *op, const BitVector &erased,
                        ArrayRef<Operation *> sources);
Operation *eraseUnusedResults(Operation *op, ArrayRef<Operation *> sources);
/// Makes the uses of a result use what every source gives, where that is a
/// value from outside `op` or is what they give to an earlier result.
void forwardResults(Operation *op, ArrayRef<Operation *> sources);

/// Makes `loop` carry one more value. Its continues are the caller's.
BlockArgument appendCarried(LoopOp loop, Value init, StringAttr name);
void eraseCarried(LoopOp loop, const BitVector &erased,
                  ArrayRef<Operation *> continues);

void appendOperands(Operation *op, ValueRange values);
/// Whether `value` is defined outside `op`, given that `user` within `op` can
/// use it.
bool isDefinedOutside(Value value, Operation *op, Operation *user);
/// Erases the ops that follow `op` in its block.
void eraseAfter(Operation *op);
/// Replaces `op` with the ops of `block`, one of its own, whose terminator
/// gives the results if it `isSource`. Otherwise what follows `op` is erased.
void replaceWithBlock(Operation *op, Block &block, bool isSource);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H
