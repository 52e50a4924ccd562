// The part of a computation that some values depend on, and copies of it.

#include "Slice.h"

#include "../Emit/ControlFlow.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

Slice::Slice(ArrayRef<Value> roots, function_ref<bool(Value)> isInput) {
  SmallVector<Value> worklist(roots);
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (isInput(value))
      inputs.insert(value);
    else if (values.insert(value).second)
      addDependencies(value, worklist);
  }
}

void Slice::addDependencies(Value value, SmallVectorImpl<Value> &worklist) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    Block *body = argument.getOwner();
    worklist.push_back(
        body->getParentOp()->getOperand(argument.getArgNumber()));
    worklist.push_back(
        body->getTerminator()->getOperand(argument.getArgNumber()));
    return;
  }
  Operation *op = value.getDefiningOp();
  unsigned index = cast<OpResult>(value).getResultNumber();
  bool isNew = ops.insert(op);
  if (auto loop = dyn_cast<LoopOp>(op)) {
    if (std::optional<StructuredLoop> structured =
            StructuredLoop::match(loop)) {
      ops.insert(structured->getTest());
      worklist.push_back(structured->getCondition());
      worklist.push_back(structured->getBreak().getOperand(index));
    }
    return;
  }
  if (isNew)
    llvm::append_range(worklist, op->getOperands());
  for (Region &region : op->getRegions())
    if (auto yield = dyn_cast<YieldOp>(region.front().back()))
      worklist.push_back(yield.getOperand(index));
}

Operation *Slice::findObstacle(Hazards &hazards) const {
  for (Operation *op : ops) {
    auto loop = dyn_cast<LoopOp>(op);
    if (loop ? !StructuredLoop::match(loop) : !hazards.isRepeatable(op))
      return op;
  }
  return nullptr;
}

Value Slice::copyOperand(Builder &builder, Value operand, Value destination,
                         IRMapping &mapping) const {
  return contains(destination)
             ? mapping.lookupOrDefault(operand)
             : createUndef(builder, builder.getLoc(), operand.getType());
}

Operation *Slice::copy(Builder &builder, Operation *op,
                       IRMapping &mapping) const {
  Operation *result = op->cloneWithoutRegions(mapping);
  if (auto loop = dyn_cast<LoopOp>(op))
    for (auto [index, argument] :
         llvm::enumerate(loop.getBody()->getArguments()))
      result->setOperand(index, copyOperand(builder, op->getOperand(index),
                                            argument, mapping));
  builder.insert(result);
  for (Value original : op->getResults())
    if (!contains(original))
      mapping.erase(original);

  OpBuilder::InsertionGuard guard(builder);
  for (auto [from, to] : llvm::zip(op->getRegions(), result->getRegions())) {
    Block *block = builder.createBlock(&to);
    for (BlockArgument argument : from.getArguments())
      mapping.map(argument,
                  block->addArgument(argument.getType(), argument.getLoc()));
    copy(builder, from.front(), mapping);
    Operation *exit = from.front().getTerminator();
    Values operands;
    for (OpOperand &operand : exit->getOpOperands())
      operands.push_back(copyOperand(builder, operand.get(),
                                     getDestination(operand), mapping));
    builder.clone(*exit)->setOperands(operands);
  }
  return result;
}

void Slice::copy(Builder &builder, Block &block, IRMapping &mapping) const {
  for (Operation &op : block.without_terminator())
    if (contains(&op))
      copy(builder, &op, mapping);
}

} // namespace mlir::slangir::autodiff
