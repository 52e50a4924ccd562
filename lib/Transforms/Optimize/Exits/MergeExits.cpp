// Turns the exits from within branches into yields.
//
// While a block is rewritten, it ends in a *wide yield*: a flag that says
// whether an exit was taken, the exit's operands, and the original yield's.
// Those that do not apply are `undef`. Redundant results are removed at once.

#include "MergeExits.h"

#include "../TypeShapes.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::slangir;

/// The most breaks to nest, each within the branch of the one before.
static constexpr size_t nestedBreaks = 8;
/// The most exits of one block to nest when all must be removed. Longer runs
/// are bundled, so the depth grows with the logarithm of their number.
static constexpr size_t nestedExits = 32;

/// The ops inside `block` that enclose one of `exits`.
static DenseSet<Operation *> getHolders(Block &block,
                                        ArrayRef<Operation *> exits) {
  DenseSet<Operation *> holders;
  for (Operation *op : exits)
    while (op->getBlock() != &block && holders.insert(op->getParentOp()).second)
      op = op->getParentOp();
  return holders;
}

namespace {

class ExitMerger {
public:
  ExitMerger(Block &root, ArrayRef<Operation *> exits, ConstantPool &pool)
      : pool(pool), exits(llvm::from_range, exits),
        holders(getHolders(root, exits)),
        exitTypes(exits.front()->getOperandTypes()) {}

  /// Ends `block` in a wide yield if it ends in a yield or one of the exits.
  void widen(Block &block, TypeRange yieldTypes);
  /// Removes the exits from within the ops of `block`, which is widened.
  void merge(Block &block, TypeRange yieldTypes);
  /// Removes the exits from within `op`, and updates it to its replacement.
  ExitOutcome confine(Operation *&op);

private:
  void appendWideYield(Block &block, Location loc, bool exited,
                       ValueRange values, TypeRange yieldTypes);
  Operation *nestRest(Operation *op, TypeRange yieldTypes);
  Operation *guardRest(Operation *op, TypeRange yieldTypes);
  Operation *join(Operation *op);
  Operation *bundle(Operation *first, Operation *last);
  void bundleLongRuns(Block &block);

  ConstantPool &pool;
  DenseSet<Operation *> exits, holders;
  SmallVector<Type> exitTypes;
};

} // namespace

void ExitMerger::appendWideYield(Block &block, Location loc, bool exited,
                                 ValueRange values, TypeRange yieldTypes) {
  SmallVector<Value> wide = {pool.getBool(exited)};
  if (exited)
    llvm::append_range(wide, values);
  for (Type type : exited ? yieldTypes : TypeRange(exitTypes))
    wide.push_back(pool.getUndef(type));
  if (!exited)
    llvm::append_range(wide, values);
  auto builder = OpBuilder::atBlockEnd(&block);
  YieldOp::create(builder, loc, wide);
}

void ExitMerger::widen(Block &block, TypeRange yieldTypes) {
  Operation *end = &block.back();
  bool exited = exits.erase(end);
  if (!exited && !isa<YieldOp>(end))
    return;
  appendWideYield(block, end->getLoc(), exited, end->getOperands(), yieldTypes);
  end->erase();
}

/// Gives `op` the results of the wide yields that now end its regions, and puts
/// a wide yield of those after it. The last of them replace its old results.
Operation *ExitMerger::join(Operation *op) {
  OpList yields = getYields(op);
  unsigned oldCount = op->getNumResults();
  op = appendResults(op, yields.front()->getOperandTypes());
  auto wide = op->getResults().drop_front(oldCount);
  for (auto [old, result] : llvm::zip(op->getResults().take_front(oldCount),
                                      wide.take_back(oldCount)))
    if (!old.use_empty()) {
      suggestValueName(result, getValueName(old));
      old.replaceAllUsesWith(result);
    }
  BitVector erased(op->getNumResults());
  erased.set(0, oldCount);
  op = eraseResults(op, erased, /*sources=*/{});

  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  YieldOp::create(builder, withoutValueNames(op->getLoc()), op->getResults());
  forwardResults(op, yields);
  return eraseUnusedResults(op, yields);
}

ExitOutcome ExitMerger::confine(Operation *&op) {
  auto yieldTypes = llvm::to_vector(op->getResultTypes());
  for (Region &region : op->getRegions()) {
    widen(region.front(), yieldTypes);
    merge(region.front(), yieldTypes);
  }
  op = join(op);
  Operation *wide = op->getNextNode();
  ExitOutcome outcome = {wide->getOperand(0),
                         wide->getOperands().slice(1, exitTypes.size())};
  wide->erase();
  return outcome;
}

Operation *ExitMerger::guardRest(Operation *op, TypeRange yieldTypes) {
  ExitOutcome outcome = confine(op);
  Block *block = op->getBlock();
  Location loc = withoutValueNames(op->getLoc());
  OpBuilder builder(op->getNextNode());
  auto guard = IfOp::create(builder, loc, TypeRange(), outcome.exited);
  appendWideYield(*guard.getThenBlock(), loc, /*exited=*/true, outcome.values,
                  yieldTypes);
  guard.getElseBlock()->getOperations().splice(
      guard.getElseBlock()->end(), block->getOperations(),
      std::next(guard->getIterator()), block->end());
  join(guard);
  return op;
}

Operation *ExitMerger::nestRest(Operation *op, TypeRange yieldTypes) {
  Block *block = op->getBlock();
  bool copiesRest = getYields(op).size() > 1;
  for (Region &region : op->getRegions()) {
    Block &arm = region.front();
    Operation *end = &arm.back();
    if (!isa<YieldOp>(end)) {
      widen(arm, yieldTypes);
      continue;
    }
    if (copiesRest) {
      IRMapping mapping;
      mapping.map(op->getResults(), end->getOperands());
      arm.push_back(block->back().clone(mapping));
    } else {
      op->replaceAllUsesWith(end->getOperands());
      arm.getOperations().splice(arm.end(), block->getOperations(),
                                 std::next(op->getIterator()), block->end());
    }
    end->erase();
  }
  eraseAfter(op);
  for (Region &region : op->getRegions())
    merge(region.front(), yieldTypes);
  return join(op);
}

/// Whether a branch cannot yield the value of `op`, so that it must be cloned.
static bool isRepeatedOutside(Operation &op) {
  return isa<ConstantOp, NonUniformOp>(op) ||
         (op.getNumResults() == 1 && op.getNumRegions() == 0 &&
          needsOrigin(op.getResult(0).getType()) && isMemoryEffectFree(&op));
}

/// Makes `branch` yield the values of its first arm that later ops use. That
/// arm is always taken, and has no terminator yet.
static Operation *yieldEscaping(IfOp branch) {
  Block &arm = *branch.getThenBlock();
  auto escapes = [&](OpOperand &use) {
    return !arm.findAncestorOpInBlock(*use.getOwner());
  };
  OpBuilder builder(branch);
  SmallVector<Value> escaping;
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(arm))) {
    builder.setInsertionPointAfter(branch);
    for (Value result : op.getResults()) {
      if (llvm::none_of(result.getUses(), escapes))
        continue;
      if (isa<VarOp>(op))
        op.moveBefore(branch);
      else if (isRepeatedOutside(op))
        result.replaceUsesWithIf(builder.clone(op)->getResult(0), escapes);
      else
        escaping.push_back(result);
    }
  }
  builder.setInsertionPointToEnd(&arm);
  YieldOp::create(builder, branch.getLoc(), escaping);
  Operation *wider = appendResults(branch, ValueRange(escaping).getTypes(),
                                   llvm::map_to_vector(escaping, getValueName));
  for (auto [value, result] : llvm::zip(escaping, wider->getResults()))
    value.replaceUsesWithIf(result, escapes);
  return wider;
}

/// Replaces the exits within the ops from `first` to `last` by a single exit
/// after them. Returns the branch that holds it.
Operation *ExitMerger::bundle(Operation *first, Operation *last) {
  OpBuilder builder(first);
  Location loc = withoutValueNames(last->getLoc());
  auto always = IfOp::create(builder, loc, TypeRange(), pool.getBool(true));
  Block &run = *always.getThenBlock();
  run.getOperations().splice(run.end(), first->getBlock()->getOperations(),
                             first->getIterator(),
                             std::next(last->getIterator()));
  builder.setInsertionPointToEnd(always.getElseBlock());
  UnreachableOp::create(builder, loc);
  Operation *whole = yieldEscaping(always);
  ExitOutcome outcome = confine(whole);

  builder.setInsertionPointAfter(whole);
  IfOp guard = createGuard(builder, loc, outcome.exited);
  // Merging replaces it, so any kind of exit will do.
  exits.insert(ReturnOp::create(builder, loc, outcome.values));
  holders.insert(guard);
  replaceWithBlock(whole, run, /*isSource=*/true);
  return guard;
}

void ExitMerger::bundleLongRuns(Block &block) {
  if (holders.size() <= nestedExits)
    return;
  SmallVector<Operation *> branches;
  for (Operation &op : block)
    if (holders.contains(&op))
      branches.push_back(&op);
  while (branches.size() > nestedExits) {
    SmallVector<Operation *> fewer;
    ArrayRef<Operation *> rest = branches;
    for (; rest.size() > nestedExits; rest = rest.drop_front(nestedExits))
      fewer.push_back(bundle(rest.front(), rest[nestedExits - 1]));
    llvm::append_range(fewer, rest);
    branches = std::move(fewer);
  }
}

// Going backwards keeps the code after each branch short, so few ops move.
void ExitMerger::merge(Block &block, TypeRange yieldTypes) {
  bundleLongRuns(block);
  for (Operation *op = &block.back(); op; op = op->getPrevNode()) {
    if (!holders.erase(op))
      continue;
    size_t arms = getYields(op).size();
    bool nests = arms == 1 || op->getNextNode() == &block.back();
    op = nests ? nestRest(op, yieldTypes) : guardRest(op, yieldTypes);
  }
}

SmallVector<Value> slangir::mergeExits(Block &block,
                                       ArrayRef<Operation *> exits,
                                       ConstantPool &pool) {
  ExitMerger merger(block, exits, pool);
  merger.widen(block, {});
  merger.merge(block, {});
  SmallVector<Value> values = block.back().getOperands().drop_front();
  block.back().erase();
  return values;
}

ExitOutcome slangir::confineExits(Operation *op, ArrayRef<Operation *> exits,
                                  ConstantPool &pool) {
  return ExitMerger(*op->getBlock(), exits, pool).confine(op);
}

/// Whether `merge` would need no flag for `block`. `endsAlone` says that only a
/// terminator will follow the ops of `block`.
static bool canNest(Block &block, const DenseSet<Operation *> &holders,
                    bool endsAlone) {
  for (Operation &op : block) {
    if (!holders.contains(&op))
      continue;
    bool isLast = endsAlone && op.getNextNode() == &block.back();
    if (isa<LoopOp>(op) || (getYields(&op).size() != 1 && !isLast))
      return false;
    for (Region &region : op.getRegions())
      if (!canNest(region.front(), holders,
                   isLast || !isa<YieldOp>(getTerminator(region))))
        return false;
  }
  return true;
}

bool slangir::canNestBreaks(LoopOp loop, ArrayRef<Operation *> breaks) {
  // Holders are counted, not breaks, since the arms of a switch do not nest.
  Block &body = *loop.getBody();
  DenseSet<Operation *> holders = getHolders(body, breaks);
  return !breaks.empty() && holders.size() <= nestedBreaks &&
         canNest(body, holders, /*endsAlone=*/true);
}

void slangir::removeOnceLoop(LoopOp loop, ArrayRef<Operation *> breaks) {
  Block &body = *loop.getBody();
  for (auto [argument, init] : llvm::zip(body.getArguments(), loop.getInits()))
    argument.replaceAllUsesWith(init);
  forEachLeavingExit(body, [](LoopExitOpInterface exit, unsigned loops) {
    if (exit.getDepth() > loops)
      exit.setDepth(exit.getDepth() - 1);
  });
  if (!breaks.empty()) {
    ConstantPool pool(body);
    SmallVector<Value> values = mergeExits(body, breaks, pool);
    for (auto [result, value] : llvm::zip(loop.getResults(), values))
      suggestValueName(value, getValueName(result));
    auto builder = OpBuilder::atBlockEnd(&body);
    YieldOp::create(builder, loop.getLoc(), values);
  }
  replaceWithBlock(loop, body, /*isSource=*/!breaks.empty());
}
