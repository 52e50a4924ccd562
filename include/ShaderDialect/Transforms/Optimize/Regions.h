// Edits the results of `if`, `switch` and `loop`, and loop-carried values. The
// *sources* of such an op are the yields or breaks that supply its results.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H

#include "ShaderDialect/Dialect/Ops.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::slangir {

using OpList = SmallVector<Operation *, 2>;

/// The breaks and continues that target one loop.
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

/// The last op of `region`. Unlike MLIR's accessor, it does not test the trait.
inline Operation *getTerminator(Region &region) {
  return &region.front().back();
}
/// The terminators of an `if` or `switch` that yield.
OpList getYields(Operation *op);
/// Calls `visit` with each `break` and `continue` that leaves `block`, and with
/// the number of loops inside `block` that enclose it.
void forEachLeavingExit(
    Block &block, function_ref<void(LoopExitOpInterface, unsigned)> visit);

/// Whether control may leave `op` for somewhere other than its end.
bool hasOuterExit(Operation *op);

/// Replaces `op` with one that has more results. The caller must add the
/// matching operands to its sources.
Operation *appendResults(Operation *op, TypeRange types,
                         ArrayRef<StringAttr> names = {});
/// Replaces `op` with one that lacks the `erased` results, if there are any.
Operation *eraseResults(Operation *op, const BitVector &erased,
                        ArrayRef<Operation *> sources);
Operation *eraseUnusedResults(Operation *op, ArrayRef<Operation *> sources);
/// Replaces each result that is redundant: all sources pass one value from
/// outside `op`, or they pass the same values as for an earlier result.
void forwardResults(Operation *op, ArrayRef<Operation *> sources);

/// Makes `loop` carry one more value. The caller must update its continues.
BlockArgument appendCarried(LoopOp loop, Value init, StringAttr name);
void eraseCarried(LoopOp loop, const BitVector &erased,
                  ArrayRef<Operation *> continues);

void appendOperands(Operation *op, ValueRange values);
/// Whether `value` is defined outside `op`. It must be in scope at `user`,
/// which is inside `op`.
bool isDefinedOutside(Value value, Operation *op, Operation *user);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_REGIONS_H
