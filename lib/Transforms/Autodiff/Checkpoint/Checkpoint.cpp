// Decides how each loop is reversed, inner loops first, and divides the tape
// budget among them. Once a loop is done, the frame around it treats it as one
// op, whose results include its tapes. That frame may store them or run the
// loop again.

#include "Checkpoint.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Tape.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir::autodiff {

/// The largest tape of a loop that cannot be replayed and has no `[MaxIters]`.
static constexpr uint64_t largestImpliedTape = 1 << 16;

namespace {

class Checkpointer {
public:
  Checkpointer(Context &context, const Reversal &reversal, uint64_t budget)
      : context(context), reversal(reversal), hazards(context, reversal),
        costs(context), bytesLeft(budget),
        loopsLeft(llvm::count_if(reversal.blocks, [](auto blocks) {
          return isa<LoopOp>(blocks.first->getParentOp());
        })) {}

  FailureOr<Checkpoints> run(const Frame &function);

private:
  Plan plan(const Frame &frame, StorePrice price) {
    return makePlan(context, hazards, costs, frame, price);
  }
  LogicalResult reverseLoopsIn(const Frame &frame);
  LogicalResult reverseLoop(const Frame &loop, Plan plan, uint64_t budget);
  bool tryInOrder(const Frame &loop, std::optional<int64_t> tapeCost);
  FailureOr<Schedule> scheduleWithoutReplay(Block *body,
                                            const LoopDemand &demand,
                                            uint64_t budget,
                                            Operation *obstacle);
  void recordKept(ArrayRef<Residual> residuals);
  void findWorkingArrays(Operation *root, Checkpoints &arrays);
  uint64_t getWorkingBytes(FuncOp callee);

  Context &context;
  const Reversal &reversal;
  Hazards hazards;
  Costs costs;
  uint64_t bytesLeft;
  uint64_t loopsLeft;
  Checkpoints checkpoints;
  /// For each loop, how many of its results are the source's.
  DenseMap<Block *, unsigned> sourceResults;
  DenseMap<Operation *, uint64_t> workingBytes;
};

} // namespace

static LoopDemand getDemand(Block *body, const Plan &plan) {
  StructuredLoop loop = getLoopOf(body);
  LoopDemand demand{plan.getStoredBytes(), 0, loop.getMaxTripCount(), {}};
  // The last iteration, which only fails the exit test, may need a slot too.
  if (auto hint =
          dyn_cast_if_present<IntegerAttr>(loop.getLoop().getMaxItersAttr()))
    demand.hint = std::max<int64_t>(hint.getValue().getSExtValue(), 0) + 1;
  return demand;
}

/// The bytes of a tape for all the iterations that are expected.
static uint64_t getWholeTapeBytes(const LoopDemand &demand) {
  constexpr uint64_t unknown = std::numeric_limits<uint64_t>::max();
  return llvm::SaturatingMultiply(
      demand.iterationBytes,
      std::min(demand.bound.value_or(unknown), demand.hint.value_or(unknown)));
}

/// Whether the primal needs the loop's results, so that the loop runs even
/// without a tape. The search is short: it only has to see past the scaling of
/// a final sum.
static bool areResultsUsed(Operation *loop, EffectAnalysis &effects) {
  constexpr size_t searchLimit = 64;
  SetVector<Value> reached;
  reached.insert_range(loop->getResults());
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand &use : reached[next].getUses()) {
      Operation *user = use.getOwner();
      if (reached.size() > searchLimit || isa<ReturnOp>(user) ||
          user->getNumRegions() || !effects.getOwnEffects(user).isRemovable())
        return true;
      reached.insert_range(getSuccessors(use));
    }
  return false;
}

/// Reverses a loop that only adds to sums by replaying it in its own order,
/// which needs no tape. Returns false if that is impossible, or slower than a
/// tape. `tapeCost` is the cost of taping one iteration, if a whole tape fits.
bool Checkpointer::tryInOrder(const Frame &loop,
                              std::optional<int64_t> tapeCost) {
  Block *body = loop.getBlock();
  if (!reversal.unordered.contains(body))
    return false;
  Slice slice = sliceIterations(
      body, llvm::map_to_vector(loop.findResiduals(),
                                std::mem_fn(&Residual::getValue)));
  int64_t cost = 0;
  for (Operation *op : slice.getOps()) {
    if (tapeCost && context.getCheckpointing(op) == Checkpointing::Store)
      return false;
    if (op->getBlock() == body)
      cost += costs.getComputeCost(op);
  }
  if (slice.findObstacle(hazards) ||
      (tapeCost && *tapeCost < cost &&
       areResultsUsed(body->getParentOp(), context.effects)))
    return false;
  replayInOrder(loop, slice, checkpoints);
  return true;
}

FailureOr<Schedule>
Checkpointer::scheduleWithoutReplay(Block *body, const LoopDemand &demand,
                                    uint64_t budget, Operation *obstacle) {
  if (demand.bound) {
    uint64_t bytes =
        llvm::SaturatingMultiply(*demand.bound, demand.iterationBytes);
    if (demand.hint ? *demand.bound <= *demand.hint || bytes <= budget
                    : bytes <= std::max(budget, largestImpliedTape))
      return Schedule{Schedule::Kind::Whole,
                      std::max<uint64_t>(*demand.bound, 1)};
  }
  if (demand.hint)
    return Schedule{Schedule::Kind::Capped, *demand.hint};

  InFlightDiagnostic error = emitError(body->getParentOp()->getLoc())
                             << "reverse mode needs [MaxIters] on this loop: "
                                "replaying it would repeat "
                             << hazards.describe(obstacle);
  Diagnostic &note = error.attachNote(obstacle->getLoc())
                     << "the gradient depends on this";
  if (Effects effects = context.effects.getOwnEffects(obstacle);
      !effects.writes && !effects.convergent && !reversal.isSplit)
    note
        << "; two writable resources may be one, so declare an input read-only";
  return error;
}

LogicalResult Checkpointer::reverseLoop(const Frame &loop, Plan chosen,
                                        uint64_t budget) {
  Block *body = loop.getBlock();
  sourceResults[body] = body->getParentOp()->getNumResults();
  bool fits = getWholeTapeBytes(getDemand(body, chosen)) <= budget;
  if (!chosen.stored.empty() &&
      tryInOrder(loop, fits ? std::optional(chosen.cost) : std::nullopt))
    return success();
  if (!fits)
    chosen = plan(loop, StorePrice::Scarce);

  FailureOr<Schedule> schedule = Schedule{Schedule::Kind::Whole, 1};
  if (!chosen.stored.empty()) {
    LoopDemand demand = getDemand(body, chosen);
    Slice replay = sliceIterations(body, chosen.stored);
    for (Value argument : getReplayState(body, replay))
      demand.stateBytes += getByteSize(argument.getType());
    if (Operation *obstacle = replay.findObstacle(hazards))
      schedule = scheduleWithoutReplay(body, demand, budget, obstacle);
    else
      schedule = chooseSchedule(demand, budget);
  }
  if (failed(schedule))
    return failure();
  if (schedule->window > shader::limits::arrayElements)
    return emitError(body->getParentOp()->getLoc())
           << "reverse mode would store more than "
           << shader::limits::arrayElements << " iterations of this loop";
  return Taper(context, loop, *schedule, checkpoints).run(chosen);
}

LogicalResult Checkpointer::reverseLoopsIn(const Frame &frame) {
  // The loops that need the least come first, so that the others can use what
  // they leave of their share of the budget.
  std::multimap<uint64_t, std::pair<Frame, Plan>> candidates;
  for (const Frame &loop : frame.getInnerLoops()) {
    if (failed(reverseLoopsIn(loop)))
      return failure();
    Plan first = plan(loop, StorePrice::Tape);
    uint64_t bytes = getWholeTapeBytes(getDemand(loop.getBlock(), first));
    candidates.emplace(bytes, std::pair(loop, std::move(first)));
  }
  for (auto &[loop, first] : llvm::make_second_range(candidates)) {
    size_t earlier = checkpoints.size();
    if (failed(reverseLoop(loop, std::move(first), bytesLeft / loopsLeft--)))
      return failure();
    for (const Checkpoint &checkpoint : llvm::drop_begin(checkpoints, earlier))
      if (checkpoint.role != Checkpoint::Role::Counter)
        bytesLeft -= std::min(bytesLeft, getByteSize(checkpoint.type));
  }
  return success();
}

/// Whether `value` is an argument or a part of one, which the caller keeps.
static bool isOfCaller(Value value) {
  while (isa_and_present<ExtractOp, DetachOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return isa<BlockArgument>(value);
}

/// Adds the residuals outside any loop to the report.
void Checkpointer::recordKept(ArrayRef<Residual> residuals) {
  DenseSet<Value> seen;
  for (const Residual &residual : residuals) {
    Value value = residual.getValue();
    if (auto splat = value.getDefiningOp<SplatOp>())
      value = splat.getInput();
    if (isOfCaller(value) || getConstant(value) || !isStorable(value.getType()))
      continue;
    // The results that checkpointing added have been counted.
    if (auto loop = value.getDefiningOp<LoopOp>())
      if (auto known = sourceResults.find(loop.getBody());
          known != sourceResults.end() &&
          cast<OpResult>(value).getResultNumber() >= known->second)
        continue;
    if (seen.insert(value).second)
      checkpoints.push_back(
          {Checkpoint::Role::Value, value.getType(), residual.loc});
  }
}

/// Whether a loop that starts with `init` fills in a new array.
static bool isNewArray(Value init) {
  Operation *source = init.getDefiningOp();
  while (isa_and_present<InsertOp, SelectOp>(source))
    source = source->getOperand(1).getDefiningOp();
  return isa_and_present<ConstantOp, ConstructOp, SplatOp>(source) &&
         holdsType(init.getType(), llvm::IsaPred<ArrayType>);
}

/// Lists the arrays that `root` and its callees fill in loops.
void Checkpointer::findWorkingArrays(Operation *root, Checkpoints &arrays) {
  root->walk([&](Operation *op) {
    if (auto loop = dyn_cast<LoopOp>(op)) {
      for (Value init : llvm::make_filter_range(loop.getInits(), isNewArray))
        arrays.push_back({Checkpoint::Role::Working, init.getType(),
                          withoutValueNames(op->getLoc())});
    } else if (auto call = dyn_cast<CallOp>(op)) {
      FuncOp callee = context.getCallee(call);
      if (uint64_t bytes = getWorkingBytes(callee))
        arrays.push_back(
            {Checkpoint::Role::Call, Type(), withoutValueNames(op->getLoc()),
             StringAttr::get(op->getContext(), callee.getDisplayName()),
             bytes});
    }
  });
}

uint64_t Checkpointer::getWorkingBytes(FuncOp callee) {
  if (auto [known, isNew] = workingBytes.try_emplace(callee); !isNew)
    return known->second;
  Checkpoints arrays;
  findWorkingArrays(callee, arrays);
  uint64_t bytes = 0;
  for (const Checkpoint &array : arrays)
    bytes = llvm::SaturatingAdd(bytes, array.getBytes());
  return workingBytes[callee] = bytes;
}

FailureOr<Checkpoints> Checkpointer::run(const Frame &function) {
  if (failed(reverseLoopsIn(function)))
    return failure();
  IRMapping mapping;
  StorePrice price = reversal.isSplit ? StorePrice::Tape : StorePrice::Register;
  function.recompute(plan(function, price).recomputed, mapping);
  SmallVector<Residual> residuals = function.findResiduals();
  if (!reversal.isSplit)
    recordKept(residuals);
  for (Operation *op = reversal.reverseStart; op; op = op->getNextNode())
    findWorkingArrays(op, checkpoints);
  function.hoist(residuals);
  hazards.repeatBarriers();
  return std::move(checkpoints);
}

FailureOr<Checkpoints> placeCheckpoints(Context &context,
                                        const Reversal &reversal,
                                        uint64_t tapeBudget) {
  FailureOr<Checkpoints> checkpoints =
      Checkpointer(context, reversal, tapeBudget).run(Frame(reversal));
  reversal.reverseStart->getParentOp()->walk([](Operation *op) {
    if (!isa<FuncOp>(op))
      op->removeDiscardableAttr(checkpointingAttrName);
  });
  return checkpoints;
}

} // namespace mlir::slangir::autodiff
