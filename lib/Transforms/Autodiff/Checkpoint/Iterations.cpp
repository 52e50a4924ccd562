// Counting, slicing and replaying the iterations of a loop.

#include "Iterations.h"

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir::autodiff {

std::optional<Induction> getInduction(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return std::nullopt;
  return getLoopOf(argument.getOwner()).getInduction(argument.getArgNumber());
}

Value createInductionValue(Builder &builder, const Induction &induction,
                           Value iterations) {
  Term count(builder, builder.createOrFold<CastOp>(induction.init.getType(),
                                                   iterations));
  return (Term(builder, induction.init) + count * Term(builder, induction.step))
      .getValue();
}

Slice sliceIterations(Block *body, ArrayRef<Value> values) {
  Enclosure inside(body);
  return {values, [&](Value value) { return !inside.defines(value); }};
}

SmallVector<BlockArgument> getReplayState(Block *body, const Slice &slice) {
  return llvm::filter_to_vector(body->getArguments(), [&](Value argument) {
    return slice.contains(argument) && !getInduction(argument);
  });
}

Builder createBuilder(Operation *before) {
  return {withoutValueNames(before->getLoc()), before};
}

void suggestName(Value value, const Twine &text) {
  suggestValueName(value, StringAttr::get(value.getContext(), text));
}

BlockArgument addCounter(Block *body) {
  Builder builder = createBuilder(body->getParentOp());
  Value one = createCounterConstant(builder, 1);
  BlockArgument counter = addCarried(body, createCounterConstant(builder, 0));
  builder.setInsertionPoint(body->getTerminator());
  setNext(counter, AddOp::create(builder, counter, one));
  suggestName(counter, "iteration");
  return counter;
}

Value setIterationCount(const Frame &loop, BlockArgument counter,
                        Checkpoints &checkpoints) {
  Block *body = loop.getBlock();
  Operation *reversed = loop.getReversedBody()->getParentOp();
  Builder builder = createBuilder(reversed);
  Value count;
  if (std::optional<uint64_t> known = getLoopOf(body).getTripCount()) {
    count = createCounterConstant(builder, static_cast<int64_t>(*known));
  } else {
    count = exposeCarried(body, counter).front();
    checkpoints.push_back(
        {Checkpoint::Role::Counter, count.getType(), builder.getLoc()});
  }
  reversed->setOperand(0, count);
  suggestName(loop.getReversedBody()->getArgument(0), "remaining");
  return count;
}

void replayInOrder(const Frame &loop, const Slice &slice,
                   Checkpoints &checkpoints) {
  Block *body = loop.getBlock();
  auto state = llvm::filter_to_vector(
      body->getArguments(), [&](Value value) { return slice.contains(value); });
  IRMapping mapping;
  for (BlockArgument argument : state) {
    Value init = body->getParentOp()->getOperand(argument.getArgNumber());
    mapping.map(argument, addCarried(loop.getReversedBody(), init));
    suggestValueName(mapping.lookup(argument), getValueName(argument));
  }
  loop.recompute(slice, mapping);
  for (BlockArgument argument : state)
    setNext(cast<BlockArgument>(mapping.lookup(argument)),
            mapping.lookupOrDefault(
                body->getTerminator()->getOperand(argument.getArgNumber())));
  setIterationCount(loop, addCounter(body), checkpoints);
}

} // namespace mlir::slangir::autodiff
