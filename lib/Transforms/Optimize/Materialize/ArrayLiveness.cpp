// Liveness analysis for the values that hold arrays.
//
// Two backward walks suffice in SSA form. The first finds the outer values that
// each loop uses, and the second keeps those alive across its back edges.

#include "ArrayLiveness.h"

#include "../TypeShapes.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

ArrayLiveness::ArrayLiveness(FuncOp function) {
  visitBlock(function.front(), {});
  if (distancesToEnd.empty() || liveInLoop.empty())
    return;
  lastUses.clear();
  distancesToEnd.clear();
  firstOverwrites.clear();
  visitBlock(function.front(), {});
}

void ArrayLiveness::visitOperands(Operation *op, ValueSet &live) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!holdsArray(operand.get().getType()))
      continue;
    unsigned distance =
        distancesToEnd.try_emplace(op, distancesToEnd.size()).first->second;
    unsigned number =
        numbers.try_emplace(operand.get(), numbers.size()).first->second;
    if (!live.test_and_set(number))
      continue;
    lastUses.insert(&operand);
    if (!isa<ExtractOp>(op))
      firstOverwrites[operand.get()] = distance;
  }
}

void ArrayLiveness::eraseDefined(ValueRange values, ValueSet &live) const {
  if (live.empty())
    return;
  for (Value value : values)
    if (isa<ArrayType, StructType>(value.getType()))
      if (auto number = numbers.find(value); number != numbers.end())
        live.reset(number->second);
}

void ArrayLiveness::visitRegions(Operation *op, ValueSet &live) {
  ValueSet after = std::exchange(live, {});
  auto loop = dyn_cast<LoopOp>(op);
  if (!loop) {
    for (Region &region : op->getRegions())
      live |= visitBlock(region.front(), after);
    return;
  }
  ValueSet afterContinue = liveInLoop.lookup(op);
  // The first walk could not know what outer loops' next iterations need.
  if (!loops.empty()) {
    afterContinue |= loops.back().afterContinue;
    afterContinue |= after;
  }
  loops.push_back({after, std::move(afterContinue)});
  live = visitBlock(*loop.getBody(), {});
  loops.pop_back();
  eraseDefined(loop.getBody()->getArguments(), live);
  liveInLoop[op] = live;
}

ArrayLiveness::ValueSet ArrayLiveness::visitBlock(Block &block,
                                                  const ValueSet &afterYield) {
  ValueSet live;
  Operation *end = &block.back();
  if (isa<YieldOp>(end)) {
    live = afterYield;
  } else if (auto exit = dyn_cast<LoopExitOpInterface>(end)) {
    OpenLoop &target = loops[loops.size() - 1 - exit.getDepth()];
    live = isa<BreakOp>(end) ? target.afterBreak : target.afterContinue;
  }
  for (Operation &op : llvm::reverse(block)) {
    eraseDefined(op.getResults(), live);
    if (op.getNumRegions() > 0)
      visitRegions(&op, live);
    visitOperands(&op, live);
  }
  return live;
}

bool ArrayLiveness::isIntactWhileUsed(ExtractOp part) const {
  auto overwrite = firstOverwrites.find(part.getAggregate());
  return overwrite == firstOverwrites.end() ||
         llvm::all_of(part->getUsers(), [&](Operation *user) {
           return distancesToEnd.at(user) > overwrite->second;
         });
}
