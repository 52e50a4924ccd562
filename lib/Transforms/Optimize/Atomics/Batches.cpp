// Gathers the atomic additions that a subgroup can sum together.

#include "Batches.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/Uniformity.h"

using namespace mlir;
using namespace mlir::slangir;

/// An addend stays in a register until its batch is complete, so few batches
/// are open at once, and none is large.
static constexpr size_t openBatches = 4;
static constexpr size_t largestBatch = 32;
/// Fewer additions gain nothing from more lanes.
static constexpr size_t fewestMoved = 4, mostMoved = 16;

/// Lanes with addresses of their own have nothing to sum.
static bool isPerLane(const Address &address, const Uniformity *uniformity) {
  return uniformity && llvm::any_of(address.keys, [&](Value key) {
           return uniformity->followsThread(key);
         });
}

/// The additions that would be in a batch of `fewestMoved`, but for branches.
static DenseSet<Operation *> findNeighbours(FuncOp function,
                                            const SymbolTable &symbols,
                                            const Uniformity *uniformity) {
  struct Group {
    Address address;
    SmallVector<Operation *> additions;
  };
  DenseSet<Operation *> found;
  DenseMap<LoopOp, SmallVector<Group, 0>> groupsInLoop;
  function.walk([&](AtomicOp op) {
    if (!isAccumulation(op))
      return;
    Address address = *getAddress(op.getRef(), symbols);
    if (isPerLane(address, uniformity))
      return;
    auto &open = groupsInLoop[getEnclosingLoop(op)];
    auto *near = llvm::find_if(
        open, [&](const Group &each) { return each.address.isNear(address); });
    if (near == open.end()) {
      if (open.size() == openBatches)
        open.erase(open.begin());
      near = &open.emplace_back(Group{std::move(address), {}});
    }
    near->additions.push_back(op);
    if (near->additions.size() >= fewestMoved)
      found.insert_range(ArrayRef(near->additions).take_back(fewestMoved));
  });
  return found;
}

static void moveOut(IfOp branch, const DenseSet<Operation *> &neighbours,
                    TakenMap &taken) {
  SmallVector<AtomicOp> moved;
  for (Region &arm : branch->getRegions())
    llvm::append_range(
        moved, llvm::make_filter_range(arm.getOps<AtomicOp>(), isAccumulation));
  // Outside of loops, a branch around a whole batch is likely a test of bounds.
  if (moved.size() < fewestMoved)
    llvm::erase_if(moved,
                   [&](AtomicOp op) { return !neighbours.contains(op); });
  else if (!getEnclosingLoop(branch))
    return;
  if (moved.empty() || moved.size() > mostMoved || hasOuterExit(branch) ||
      getYields(branch).size() != 2 ||
      failed(hoistBefore(branch,
                         llvm::map_to_vector(moved, [](AtomicOp op) -> Value {
                           return op.getRef();
                         }))))
    return;

  OpBuilder builder(branch);
  Location loc = branch.getLoc();
  Value zero = createZero(builder, loc, builder.getF32Type());
  Value never = createZero(builder, loc, builder.getI1Type());
  Value always = createInteger(builder, loc, builder.getI1Type(), 1);
  unsigned first = branch.getNumResults();
  SmallVector<Type> types;
  auto pass = [&](Block *arm, Value value, Value otherwise) {
    for (Operation *yield : getYields(branch))
      appendOperands(yield, yield->getBlock() == arm ? value : otherwise);
    types.push_back(value.getType());
    return first + types.size() - 1;
  };
  DenseMap<std::pair<Block *, Value>, unsigned> conditions;
  SmallVector<std::pair<unsigned, unsigned>> results;
  for (AtomicOp op : moved) {
    Value inner = taken.lookup_or(op, always);
    auto [known, isNew] = conditions.try_emplace({op->getBlock(), inner});
    if (isNew)
      known->second = pass(op->getBlock(), inner, never);
    results.emplace_back(pass(op->getBlock(), op.getInputs().front(), zero),
                         known->second);
  }
  Operation *widened = appendResults(branch, types);
  for (auto [op, result] : llvm::reverse(llvm::zip(moved, results))) {
    op->moveAfter(widened);
    op->setOperand(1, widened->getResult(result.first));
    taken[op] = widened->getResult(result.second);
  }
}

void slangir::moveOutOfBranches(FuncOp function, const SymbolTable &symbols,
                                TakenMap &taken, const Uniformity *uniformity) {
  DenseSet<Operation *> neighbours =
      findNeighbours(function, symbols, uniformity);
  function.walk([&](IfOp branch) { moveOut(branch, neighbours, taken); });
}

static void describeLanes(Batch &batch, const TakenMap &taken,
                          const Uniformity *uniformity) {
  AtomicOp last = batch.additions.back().op;
  batch.keys = batch.additions.front().address.keys;
  if (llvm::all_of(batch.additions, [&](const Addition &each) {
        return taken.contains(each.op);
      }))
    for (const Addition &each : batch.additions)
      if (!llvm::is_contained(batch.conditions, taken.at(each.op)))
        batch.conditions.push_back(taken.at(each.op));
  if (!uniformity)
    return;
  if (uniformity->isInStep(last))
    llvm::erase_if(batch.keys,
                   [&](Value key) { return !uniformity->isVarying(key); });
  batch.isConverged = uniformity->isConverged(last);
  batch.isMasked = uniformity->isMasked(last) || !batch.conditions.empty();
  batch.isScattered = !batch.conditions.empty() && getEnclosingLoop(last);
  for (Operation *op = last->getParentOp();
       isa<LoopOp>(op) || getEnclosingLoop(op); op = op->getParentOp())
    batch.isScattered |= uniformity->isDivergent(op);
  for (Operation *op = last->getParentOp();
       !isa<FuncOp>(op) && !uniformity->isDivergent(op) && !hasOuterExit(op);
       op = op->getParentOp())
    if (auto loop = dyn_cast<LoopOp>(op))
      batch.sharedLoop = loop;
}

SmallVector<Batch, 0> slangir::findBatches(FuncOp function,
                                           const SymbolTable &symbols,
                                           const TakenMap &taken,
                                           const Uniformity *uniformity) {
  SmallVector<Batch, 0> batches;
  function.walk([&](Block *block) {
    SmallVector<size_t> open;
    for (Operation &op : *block) {
      // An addition may wait, but not until some lanes have left.
      if (op.getNumRegions() != 0 && (isa<LoopOp>(op) || hasOuterExit(&op)))
        open.clear();
      if (!isAccumulation(&op))
        continue;
      auto atomic = cast<AtomicOp>(op);
      Addition addition{atomic, *getAddress(atomic.getRef(), symbols)};
      if (isPerLane(addition.address, uniformity)) {
        batches.push_back(
            {.additions = {std::move(addition)}, .isPerLane = true});
        continue;
      }
      auto *near = llvm::find_if(open, [&](size_t index) {
        return batches[index].additions.size() < largestBatch &&
               batches[index].additions.front().address.isNear(
                   addition.address);
      });
      if (near != open.end()) {
        batches[*near].additions.push_back(std::move(addition));
        continue;
      }
      if (open.size() == openBatches)
        open.erase(open.begin());
      open.push_back(batches.size());
      batches.push_back({{std::move(addition)}});
    }
  });
  for (Batch &batch : batches)
    describeLanes(batch, taken, uniformity);
  return batches;
}
