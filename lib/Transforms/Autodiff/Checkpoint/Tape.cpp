// Writes a loop's tapes, and reads them in its reverse.

#include "Tape.h"

#include "Overrun.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir::autodiff {

Term Taper::getSlot(Value iteration) {
  if (schedule.kind == Schedule::Kind::Whole)
    return term(iteration);
  return term(iteration) % static_cast<double>(schedule.window);
}

BlockArgument Taper::addArray(Value element, uint64_t size,
                              Checkpoint::Role role, Location loc) {
  auto type = ArrayType::get(element.getType(), static_cast<int64_t>(size));
  OpBuilder before(body->getParentOp());
  BlockArgument array =
      addCarried(body, createUndef(before, builder.getLoc(), type));
  StringRef kind = role == Checkpoint::Role::Snapshot ? "snapshots" : "tape";
  StringAttr source = getValueName(element);
  suggestName(array, source ? source.getValue() + "_" + kind : Twine(kind));
  arrays.push_back(array);
  checkpoints.push_back({role, type, loc});
  return array;
}

void Taper::recompute(const Plan &plan) {
  IRMapping mapping;
  Value iteration = loop.getIteration();
  builder.setInsertionPointAfterValue(iteration);
  for (BlockArgument argument : body->getArguments())
    if (std::optional<Induction> induction = getInduction(argument)) {
      mapping.map(argument,
                  createInductionValue(builder, *induction, iteration));
      suggestValueName(mapping.lookup(argument), getValueName(argument));
    }
  loop.recompute(plan.recomputed, mapping);
}

void Taper::writeTapes() {
  // Without a known count, any window of the primal may be its last.
  uint64_t last =
      std::max<uint64_t>(getLoopOf(body).getTripCount().value_or(0), 1) - 1;
  builder.setInsertionPoint(body->getParentOp());
  firstTaped = createCounterConstant(
      builder, static_cast<int64_t>(last - last % schedule.window));

  for (const Residual &residual : taped) {
    Value value = residual.getValue();
    BlockArgument tape =
        addArray(value, schedule.window, Checkpoint::Role::Value, residual.loc);
    // Writing the tape as early as possible shortens the value's live range.
    builder.setInsertionPointAfter(getLoopOf(body).getTest());
    if (Operation *op = value.getDefiningOp();
        op && getLoopOf(body).getTest()->isBeforeInBlock(op))
      builder.setInsertionPointAfter(op);
    auto write = [&]() -> Values {
      return {InsertOp::create(builder, value, tape,
                               PathRef{getSlot(counter).getValue()})};
    };
    if (!schedule.replays()) {
      setNext(tape, write().front());
      continue;
    }
    Value isKept = (term(counter) >= term(firstTaped)).getValue();
    setNext(tape, createIf(builder, isKept, write, [&]() -> Values {
                    return {tape};
                  }).getResult(0));
  }
}

void Taper::readTapes(ValueRange contents) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(loop.getIteration());
  Value slot = getSlot(loop.getIteration()).getValue();
  for (auto [residual, tape] : llvm::zip(taped, contents)) {
    StringAttr source = getValueName(residual.getValue());
    // Reading at each use leaves it within the branches that need it.
    for (OpOperand *use : residual.uses) {
      builder.setInsertionPoint(use->getOwner());
      use->set(ExtractOp::create(builder, tape, PathRef{slot}));
      suggestValueName(use->get(), source);
    }
  }
}

/// Lanes that left the loop at different times start its reverse at different
/// iterations. Where a rule has a wave operation, they wait for the latest.
void Taper::alignLanes(LoopOp reversed, uint64_t iterationsPerTrip) {
  if (!usesWaves || getLoopOf(body).getTripCount())
    return;
  StructuredLoop view = getLoopOf(reversed.getBody());
  builder.setInsertionPointAfter(view.getTest());
  Term trip = (term(reversed.getBody()->getArgument(0)) - 1) /
              static_cast<double>(iterationsPerTrip);
  view.runOnlyIf((trip >= apply(Intrinsic::WaveActiveMax, trip)).getValue());
}

LogicalResult Taper::run(const Plan &plan) {
  auto reversed = cast<LoopOp>(loop.getReversedBody()->getParentOp());
  usesWaves = context.footprints.get(reversed).hasWaveOperation;
  recompute(plan);
  taped = loop.hoist(loop.findResiduals());
  if (schedule.replays())
    state = getReplayState(
        body,
        sliceIterations(body, llvm::map_to_vector(
                                  taped, std::mem_fn(&Residual::getValue))));
  counter = addCounter(body);
  writeTapes();
  writeSnapshots();

  // The count comes last, since each new result replaces the earlier ones.
  unsigned firstArray = body->getParentOp()->getNumResults();
  exposeCarried(body, arrays);
  Value count = setIterationCount(loop, counter, checkpoints);
  Values contents =
      body->getParentOp()->getResults().slice(firstArray, arrays.size());
  if (schedule.replays() && !taped.empty())
    alignLanes(reverseByWindows(count, contents), schedule.window);
  else
    readTapes(contents);
  if (schedule.kind == Schedule::Kind::Capped) {
    builder.setInsertionPoint(reversed);
    Value overran = testOverrun(context, loop, term(count), schedule.window);
    if (failed(poisonOverrun(context, loop, contents, overran)))
      return failure();
  }
  alignLanes(reversed, /*iterationsPerTrip=*/1);
  return success();
}

} // namespace mlir::slangir::autodiff
