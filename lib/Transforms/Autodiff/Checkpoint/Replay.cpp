// Refills a tape that is shorter than its loop, from snapshots. The reverse
// sweep becomes:
//
//     for (end = count; end > 0; end = begin) {
//       begin = (end - 1) / window * window
//       if (end < count)
//         replay the loop from a snapshot up to end, which refills the tape
//       the reverse of the iterations from end - 1 down to begin
//     }

#include "Tape.h"

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir::autodiff {

Term Taper::getSnapshotSlot(Term window) {
  if (schedule.kind == Schedule::Kind::EveryWindow)
    return window;
  return apply(Intrinsic::min, {apply(Intrinsic::firstbitlow, window),
                                static_cast<double>(schedule.snapshots - 1)});
}

/// The latest window before `nextWindow` whose snapshot is still there, once
/// the reverse sweep is done with `nextWindow`.
Term Taper::getRestartWindow(Term nextWindow) {
  if (schedule.kind == Schedule::Kind::EveryWindow)
    return nextWindow - 1;
  if (schedule.snapshots == 0)
    return nextWindow.constant(0);
  auto lowBits = static_cast<double>((1U << (schedule.snapshots - 1)) - 1);
  Term hadSharedSlot = equal(nextWindow & lowBits, 0);
  return select(hadSharedSlot, 0, nextWindow & (nextWindow - 1));
}

void Taper::writeSnapshots() {
  if (schedule.snapshots == 0)
    return;
  SmallVector<BlockArgument> snapshots;
  for (BlockArgument argument : state)
    snapshots.push_back(addArray(argument, schedule.snapshots,
                                 Checkpoint::Role::Snapshot,
                                 argument.getLoc()));
  builder.setInsertionPointAfter(getLoopOf(body).getTest());
  Term startsWindow = equal(getSlot(counter), 0);
  Term hasSlot = schedule.kind == Schedule::Kind::EveryWindow
                     ? term(counter) < static_cast<double>(schedule.snapshots *
                                                           schedule.window)
                     : term(counter) > 0;
  IfOp write = createIf(
      builder, (startsWindow & hasSlot).getValue(),
      [&] {
        Term slot = getSnapshotSlot(term(counter) /
                                    static_cast<double>(schedule.window));
        Values written;
        for (auto [argument, array] : llvm::zip(state, snapshots))
          written.push_back(InsertOp::create(builder, argument, array,
                                             PathRef{slot.getValue()}));
        return written;
      },
      [&] { return Values(snapshots.begin(), snapshots.end()); });
  for (auto [array, next] : llvm::zip(snapshots, write.getResults()))
    setNext(array, next);
}

/// The loop's state at the start of `window`.
Values Taper::readSnapshots(Term window, ValueRange contents) {
  auto getInits = [&]() -> Values {
    return llvm::map_to_vector(state, [&](BlockArgument argument) {
      return body->getParentOp()->getOperand(argument.getArgNumber());
    });
  };
  if (schedule.snapshots == 0)
    return getInits();
  auto read = [&]() -> Values {
    Value slot = getSnapshotSlot(window).getValue();
    return llvm::map_to_vector(
        contents.take_back(state.size()), [&](Value array) -> Value {
          return ExtractOp::create(builder, array, PathRef{slot});
        });
  };
  if (schedule.kind == Schedule::Kind::EveryWindow)
    return read();
  return createIf(builder, (window > 0).getValue(), read, getInits)
      .getResults();
}

/// What computes `values` within one iteration.
static Slice sliceOneIteration(Block *body, ArrayRef<Value> values) {
  Enclosure inside(body);
  return {values, [&](Value value) {
            return !inside.defines(value) || (isa<BlockArgument>(value) &&
                                              value.getParentBlock() == body);
          }};
}

/// Whether an iteration has what it tapes long before it ends, as it does if
/// the tape holds little but the loop's state.
bool Taper::tapesEarly(const Slice &replay) const {
  constexpr size_t fraction = 4;
  Slice early = sliceOneIteration(
      body, llvm::map_to_vector(taped, std::mem_fn(&Residual::getValue)));
  return early.getOps().size() * fraction <= replay.getOps().size() &&
         llvm::none_of(early.getOps(), llvm::IsaPred<LoopOp, CallOp>);
}

/// Replays the loop until the tape holds the window before `end`. Returns what
/// the arrays then hold.
Values Taper::refill(Value end, ValueRange contents) {
  auto window = static_cast<double>(schedule.window);
  Term restart = getRestartWindow(term(end) / window);
  Value start = (restart * window).getValue();

  DenseMap<Value, Value> inits;
  for (auto [argument, value] :
       llvm::zip(state, readSnapshots(restart, contents)))
    inits[argument] = value;
  for (auto [array, value] : llvm::zip(arrays, contents))
    inits[array] = value;
  // With a slot for each window, a replay has no new snapshot to take.
  ArrayRef<Value> written = arrays;
  if (schedule.kind == Schedule::Kind::EveryWindow)
    written = written.take_front(taped.size());
  Slice slice = sliceIterations(body, written);
  for (BlockArgument argument : body->getArguments())
    if (auto induction = getInduction(argument);
        induction && slice.contains(argument))
      inits[argument] = createInductionValue(builder, *induction, start);

  IRMapping mapping;
  mapping.map(firstTaped, schedule.kind == Schedule::Kind::EveryWindow
                              ? createCounterConstant(builder, 0)
                              : (term(end) - window).getValue());
  auto getInit = [&](Value argument) { return inits.lookup(argument); };
  auto arguments = llvm::filter_to_vector(
      ValueRange(body->getArguments()),
      [&](Value argument) { return slice.contains(argument); });
  auto getNext = [&](Value argument) {
    return body->getTerminator()->getOperand(
        cast<BlockArgument>(argument).getArgNumber());
  };
  auto lookupNext = [&](Value argument) {
    return mapping.lookupOrDefault(getNext(argument));
  };
  // Nothing needs the state after the window, so its last iteration may stop
  // once it has written the tape.
  bool stopsEarly =
      schedule.kind == Schedule::Kind::EveryWindow && tapesEarly(slice);
  Term stop = stopsEarly ? term(end) - 1 : term(end);
  LoopOp replay = createLoop(
      builder, llvm::map_to_vector(arguments, getInit),
      [&](ValueRange copies) {
        mapping.map(arguments, copies);
        for (auto [argument, copy] : llvm::zip(arguments, copies))
          suggestValueName(copy, getValueName(argument));
        return (term(mapping.lookup(counter)) < stop).getValue();
      },
      [&](ValueRange) -> Values {
        slice.copy(builder, *body, mapping);
        return llvm::map_to_vector(arguments, lookupNext);
      });
  // The arrays were the last arguments to be added.
  Values result = replay.getResults().take_back(written.size());
  if (stopsEarly) {
    mapping.map(arguments, replay.getResults());
    sliceOneIteration(body, llvm::map_to_vector(written, getNext))
        .copy(builder, *body, mapping);
    result = llvm::map_to_vector(written, lookupNext);
  }
  llvm::append_range(result, contents.drop_front(written.size()));
  return result;
}

/// Returns the loop over the windows.
LoopOp Taper::reverseByWindows(Value count, ValueRange contents) {
  StructuredLoop inner = getLoopOf(loop.getReversedBody());
  LoopOp reversed = inner.getLoop();
  size_t reversedArity = reversed.getNumResults();
  Values inits = reversed.getInits();
  llvm::append_range(inits, contents);

  builder.setInsertionPoint(reversed);
  LoopOp outer = createLoop(
      builder, inits,
      [&](ValueRange carried) { return (term(carried[0]) > 0).getValue(); },
      [&](ValueRange carried) {
        for (auto [copy, original] :
             llvm::zip(carried,
                       llvm::concat<Value>(
                           Values(reversed.getBody()->getArguments()), arrays)))
          suggestValueName(copy, getValueName(original));
        Value end = carried[0];
        ValueRange held = carried.drop_front(reversedArity);
        IfOp filled = createIf(
            builder, (term(end) < term(count)).getValue(),
            [&] { return refill(end, held); },
            [&]() -> Values { return held; });
        Term last = term(end) - 1;
        Value begin = (last - getSlot(last.getValue())).getValue();

        reversed->moveAfter(begin.getDefiningOp());
        reversed->setOperands(carried.take_front(reversedArity));
        inner.getCondition().getDefiningOp()->setOperand(1, begin);
        readTapes(filled.getResults());
        Values next = reversed.getResults();
        next.front() = begin;
        llvm::append_range(next, filled.getResults());
        return next;
      });
  for (auto [before, after] :
       llvm::zip(reversed.getResults(), outer.getResults()))
    before.replaceAllUsesExcept(after, outer.getBody()->getTerminator());
  return outer;
}

} // namespace mlir::slangir::autodiff
