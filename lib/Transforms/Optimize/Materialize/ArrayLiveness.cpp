// Which of the values that hold arrays are still needed, at each op.
//
// Two backward walks suffice in SSA form. The first finds what each loop needs
// from outside; the second keeps that alive around the loop's back edges.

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
    if (!live.insert(operand.get()).second)
      continue;
    lastUses.insert(&operand);
    if (!isa<ExtractOp>(op))
      firstOverwrites[operand.get()] = distance;
  }
}

void ArrayLiveness::visitRegions(Operation *op, ValueSet &live) {
  ValueSet after = std::exchange(live, {});
  if (auto loop = dyn_cast<LoopOp>(op)) {
    ValueSet afterContinue = liveInLoop.lookup(op);
    // The first walk could not know what outer loops' next iterations need.
    if (!loops.empty()) {
      afterContinue.insert_range(loops.back().afterContinue);
      afterContinue.insert_range(after);
    }
    loops.push_back({after, std::move(afterContinue)});
    live = visitBlock(*loop.getBody(), {});
    loops.pop_back();
    for (Value argument : loop.getBody()->getArguments())
      live.erase(argument);
    liveInLoop[op] = live;
  } else {
    for (Region &region : op->getRegions())
      live.insert_range(visitBlock(region.front(), after));
  }
  if (llvm::any_of(op->getResultTypes(), holdsArray))
    liveAfter[op] = std::move(after);
}

ArrayLiveness::ValueSet ArrayLiveness::visitBlock(Block &block,
                                                  const ValueSet &afterYield) {
  ValueSet live;
  Operation *end = &block.back();
  if (isa<YieldOp>(end)) {
    live = afterYield;
  } else if (isa<BreakOp, ContinueOp>(end)) {
    OpenLoop &target = loops[loops.size() - 1 - getExitDepth(end)];
    live = isa<BreakOp>(end) ? target.afterBreak : target.afterContinue;
  }
  for (Operation &op : llvm::reverse(block)) {
    if (!live.empty())
      for (Value result : op.getResults())
        live.erase(result);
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
