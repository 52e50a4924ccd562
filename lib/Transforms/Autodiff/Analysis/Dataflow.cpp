// Tests whether an op or a value is inside a block.

#include "Dataflow.h"

namespace mlir::slangir::autodiff {

bool Enclosure::containsNested(Block *block) {
  if (auto known = nested.find(block); known != nested.end())
    return known->second;
  Operation *parent = block->getParentOp();
  bool isInside = !isa<FuncOp>(parent) && contains(parent);
  return nested[block] = isInside;
}

bool Enclosure::contains(Operation *op) {
  if (op->getBlock() != root)
    return containsNested(op->getBlock());
  return !end || op->isBeforeInBlock(end);
}

bool Enclosure::defines(Value value) {
  if (Operation *op = value.getDefiningOp())
    return contains(op);
  Block *block = value.getParentBlock();
  return block == root ? !end : containsNested(block);
}

} // namespace mlir::slangir::autodiff
