// Carries a loop's values from each iteration to its mirror.
//
// Tapes and snapshots are arrays that the loops carry as values, so the result
// can be differentiated again. With replay, the mirror becomes:
//
//     for (end = count; end > 0; end = begin) {
//       begin = (end - 1) / window * window
//       if (end < count)
//         replay the loop from a snapshot up to end, which refills the tape
//       the mirror of the iterations from end - 1 down to begin
//     }

#include "Tape.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

namespace mlir::slangir::autodiff {

Slice sliceIterations(Block *body, ArrayRef<Value> values) {
  Enclosure inside(body);
  return {values, [&](Value value) { return !inside.defines(value); }};
}

SmallVector<BlockArgument> getReplayState(Block *body, const Slice &slice) {
  return llvm::filter_to_vector(body->getArguments(), [&](Value argument) {
    return slice.contains(argument) && !getInduction(argument);
  });
}

static Builder createBuilder(Operation *before) {
  return {withoutValueNames(before->getLoc()), before};
}

static void name(Value value, const Twine &text) {
  suggestValueName(value, StringAttr::get(value.getContext(), text));
}

/// Adds an argument to a loop that numbers its iterations.
static BlockArgument addCounter(Block *body) {
  Builder builder = createBuilder(body->getParentOp());
  Value one = createCounterConstant(builder, 1);
  BlockArgument counter = addCarried(body, createCounterConstant(builder, 0));
  builder.setInsertionPoint(body->getTerminator());
  setNext(counter, AddOp::create(builder, counter, one));
  name(counter, "iteration");
  return counter;
}

/// Tells the loop's mirror how many iterations to reverse.
static Value setIterationCount(const Frame &loop, BlockArgument counter,
                               Checkpoints &checkpoints) {
  Block *body = loop.getBlock();
  Operation *mirror = loop.getMirrorBody()->getParentOp();
  Builder builder = createBuilder(mirror);
  Value count;
  if (std::optional<uint64_t> known = getLoopOf(body).getTripCount()) {
    count = createCounterConstant(builder, static_cast<int64_t>(*known));
  } else {
    count = exposeCarried(body, counter).front();
    checkpoints.push_back(
        {Checkpoint::Role::Counter, count.getType(), builder.getLoc()});
  }
  mirror->setOperand(0, count);
  name(loop.getMirrorBody()->getArgument(0), "remaining");
  return count;
}

/// A constant of `type` whose every float is NaN; as a mask, it is true.
static Attribute getNaN(Type type) {
  if (isa<FloatType>(type))
    return getSplatConstant(type, std::numeric_limits<double>::quiet_NaN());
  if (!isAggregate(type))
    return type.isInteger(1) ? getSplatConstant(type, 1)
                             : getZeroConstant(type);
  return getAggregateConstant(
      type.getContext(),
      llvm::map_to_vector(llvm::seq(getElementCount(type).value_or(0)),
                          [&](int64_t index) {
                            return getNaN(getElementTypeAt(type, index));
                          }));
}

namespace {

class Taper {
public:
  Taper(const Frame &loop, Schedule schedule, Checkpoints &checkpoints)
      : loop(loop), body(loop.getBlock()), schedule(schedule),
        checkpoints(checkpoints), builder(createBuilder(body->getParentOp())) {}

  void run(const Plan &plan);

private:
  Term term(Value value) { return {builder, value}; }
  Term getSlot(Value iteration);
  Term getSnapshotSlot(Term window);
  Term getRestartWindow(Term nextWindow);
  BlockArgument addArray(Value element, uint64_t size, Checkpoint::Role role,
                         Location loc);

  void recompute(const Plan &plan);
  void writeTapes();
  void writeSnapshots();
  void readTapes(ValueRange contents);
  Values readSnapshots(Term window, ValueRange contents);
  Values refill(Value end, ValueRange contents);
  void reverseByWindows(Value count, ValueRange contents);
  void poisonOverrun(Value count);

  const Frame &loop;
  Block *body;
  Schedule schedule;
  Checkpoints &checkpoints;
  Builder builder;

  SmallVector<Crossing> taped;
  SmallVector<BlockArgument> state;
  BlockArgument counter;
  /// The start of the one window that a run of the loop must leave on the tape.
  Value firstTaped;
  /// The loop's arguments for the tapes, then for the snapshots.
  Values arrays;
};

} // namespace

Term Taper::getSlot(Value iteration) {
  if (schedule.kind == Schedule::Kind::Whole)
    return term(iteration);
  return term(iteration) % static_cast<double>(schedule.window);
}

Term Taper::getSnapshotSlot(Term window) {
  if (schedule.kind == Schedule::Kind::EveryWindow)
    return window;
  return apply("min", {apply("firstbitlow", window),
                       static_cast<double>(schedule.snapshots - 1)});
}

/// The latest window before `nextWindow` whose snapshot is still there, once
/// the mirror is done with `nextWindow`.
Term Taper::getRestartWindow(Term nextWindow) {
  if (schedule.kind == Schedule::Kind::EveryWindow)
    return nextWindow - 1;
  if (schedule.snapshots == 0)
    return nextWindow.constant(0);
  auto lowBits = static_cast<double>((1U << (schedule.snapshots - 1)) - 1);
  Term hadSharedSlot = equal(nextWindow & lowBits, 0);
  return select(hadSharedSlot, 0, nextWindow & (nextWindow - 1));
}

BlockArgument Taper::addArray(Value element, uint64_t size,
                              Checkpoint::Role role, Location loc) {
  auto type = ArrayType::get(element.getType(), static_cast<int64_t>(size));
  OpBuilder before(body->getParentOp());
  BlockArgument array =
      addCarried(body, createUndef(before, builder.getLoc(), type));
  StringRef kind = role == Checkpoint::Role::Snapshot ? "snapshots" : "tape";
  StringAttr source = getValueName(element);
  name(array, source ? source.getValue() + "_" + kind : Twine(kind));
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

  for (const Crossing &crossing : taped) {
    Value value = crossing.getValue();
    BlockArgument tape =
        addArray(value, schedule.window, Checkpoint::Role::Value, crossing.loc);
    // Writing early ends the value's life early.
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

void Taper::readTapes(ValueRange contents) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(loop.getIteration());
  Value slot = getSlot(loop.getIteration()).getValue();
  for (auto [crossing, tape] : llvm::zip(taped, contents)) {
    StringAttr source = getValueName(crossing.getValue());
    // Reading at each use leaves it within the branches that need it.
    for (OpOperand *use : crossing.uses) {
      builder.setInsertionPoint(use->getOwner());
      use->set(ExtractOp::create(builder, tape, PathRef{slot}));
      suggestValueName(use->get(), source);
    }
  }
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
  LoopOp replay = createLoop(
      builder, llvm::map_to_vector(arguments, getInit),
      [&](ValueRange copies) {
        mapping.map(arguments, copies);
        for (auto [argument, copy] : llvm::zip(arguments, copies))
          suggestValueName(copy, getValueName(argument));
        return (term(mapping.lookup(counter)) < term(end)).getValue();
      },
      [&](ValueRange) -> Values {
        slice.copy(builder, *body, mapping);
        return llvm::map_to_vector(arguments, [&](Value argument) {
          return mapping.lookupOrDefault(body->getTerminator()->getOperand(
              cast<BlockArgument>(argument).getArgNumber()));
        });
      });
  // The arrays were the last arguments to be added.
  Values result = replay.getResults().take_back(written.size());
  llvm::append_range(result, contents.drop_front(written.size()));
  return result;
}

void Taper::reverseByWindows(Value count, ValueRange contents) {
  StructuredLoop inner = getLoopOf(loop.getMirrorBody());
  LoopOp mirror = inner.getLoop();
  size_t mirrorArity = mirror.getNumResults();
  Values inits = mirror.getInits();
  llvm::append_range(inits, contents);

  builder.setInsertionPoint(mirror);
  LoopOp outer = createLoop(
      builder, inits,
      [&](ValueRange carried) { return (term(carried[0]) > 0).getValue(); },
      [&](ValueRange carried) {
        for (auto [copy, original] :
             llvm::zip(carried,
                       llvm::concat<Value>(
                           Values(mirror.getBody()->getArguments()), arrays)))
          suggestValueName(copy, getValueName(original));
        Value end = carried[0];
        ValueRange held = carried.drop_front(mirrorArity);
        IfOp filled = createIf(
            builder, (term(end) < term(count)).getValue(),
            [&] { return refill(end, held); },
            [&]() -> Values { return held; });
        Term last = term(end) - 1;
        Value begin = (last - getSlot(last.getValue())).getValue();

        mirror->moveAfter(begin.getDefiningOp());
        mirror->setOperands(carried.take_front(mirrorArity));
        inner.getCondition().getDefiningOp()->setOperand(1, begin);
        readTapes(filled.getResults());
        Values next = mirror.getResults();
        next.front() = begin;
        llvm::append_range(next, filled.getResults());
        return next;
      });
  for (auto [before, after] :
       llvm::zip(mirror.getResults(), outer.getResults()))
    before.replaceAllUsesExcept(after, outer.getBody()->getTerminator());
}

/// Makes the adjoints that enter and leave the mirror NaN if the tape was
/// short.
void Taper::poisonOverrun(Value count) {
  Operation *mirror = loop.getMirrorBody()->getParentOp();
  builder.setInsertionPoint(mirror);
  Value overran =
      (term(count) > static_cast<double>(schedule.window)).getValue();
  auto poison = [&](Value adjoint) {
    Type type = adjoint.getType();
    Value nan = createConstant(builder, builder.getLoc(), type, getNaN(type));
    return SelectOp::create(builder, overran, nan, adjoint);
  };
  for (OpOperand &init : mirror->getOpOperands().drop_front())
    init.set(poison(init.get()));
  builder.setInsertionPointAfter(mirror);
  for (Value result : mirror->getResults().drop_front()) {
    SelectOp poisoned = poison(result);
    result.replaceAllUsesExcept(poisoned, poisoned);
  }
}

void Taper::run(const Plan &plan) {
  recompute(plan);
  taped = loop.hoistCrossings();
  if (schedule.replays())
    state = getReplayState(
        body,
        sliceIterations(body, llvm::map_to_vector(
                                  taped, std::mem_fn(&Crossing::getValue))));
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
    return reverseByWindows(count, contents);
  readTapes(contents);
  if (schedule.kind == Schedule::Kind::Capped)
    poisonOverrun(count);
}

void tapeLoop(const Frame &loop, const Plan &plan, Schedule schedule,
              Checkpoints &checkpoints) {
  Taper(loop, schedule, checkpoints).run(plan);
}

void replayInOrder(const Frame &loop, const Slice &slice,
                   Checkpoints &checkpoints) {
  Block *body = loop.getBlock();
  auto state = llvm::filter_to_vector(
      body->getArguments(), [&](Value value) { return slice.contains(value); });
  IRMapping mapping;
  for (BlockArgument argument : state) {
    Value init = body->getParentOp()->getOperand(argument.getArgNumber());
    mapping.map(argument, addCarried(loop.getMirrorBody(), init));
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
