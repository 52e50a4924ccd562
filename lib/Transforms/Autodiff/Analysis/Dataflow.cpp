// Where values are defined, and where they flow.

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

Value getDestination(OpOperand &operand) {
  Operation *terminator = operand.getOwner();
  unsigned index = operand.getOperandNumber();
  if (isa<YieldOp>(terminator))
    return terminator->getParentOp()->getResult(index);
  if (auto exit = dyn_cast<BreakOp>(terminator))
    return exit.getTarget().getResult(index);
  if (auto next = dyn_cast<ContinueOp>(terminator))
    return next.getTarget().getBody()->getArgument(index);
  return {};
}

Values getSuccessors(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto loop = dyn_cast<LoopOp>(op))
    return {loop.getBody()->getArgument(use.getOperandNumber())};
  if (Value destination = getDestination(use))
    return {destination};
  return op->getResults();
}

} // namespace mlir::slangir::autodiff
