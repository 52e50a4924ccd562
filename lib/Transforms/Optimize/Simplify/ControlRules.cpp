// The simplifier's rules for branches and loops.

#include "../TypeShapes.h"
#include "LoopEvaluator.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Simplifier.h"

using namespace mlir;
using namespace mlir::slangir;

/// The most ops to speculate, and the most selects to add, to remove a branch.
static constexpr unsigned speculatedOps = 4;

/// Replaces `op` with `block`, and returns the first op that stands there.
static Operation *inlineBlock(Operation *op, Block &block) {
  bool yields = isa<YieldOp>(block.back());
  Operation *first = &block.front();
  if (yields && first == &block.back())
    first = op->getNextNode();
  replaceWithBlock(op, block, yields);
  return first;
}

//===----------------------------------------------------------------------===//
// Assumptions
//===----------------------------------------------------------------------===//

void Simplifier::assume(Value condition, bool truth) {
  if (getConstant(condition) || !assumptions.insert({condition, truth}).second)
    return;
  if (auto inverse = condition.getDefiningOp<NotOp>())
    assumptions.insert({inverse.getInput(), !truth});
}

void Simplifier::applyAssumptions(Operation *op) {
  if (assumptions.empty() || !isa<IfOp, SelectOp, AndOp, OrOp, NotOp>(op))
    return;
  for (OpOperand &operand : op->getOpOperands())
    if (auto *known = assumptions.find(operand.get());
        known != assumptions.end())
      operand.set(pool.getBool(known->second));
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

/// The arm that falls through while the other exits, or null if both yield.
static Block *getOnwardArm(IfOp op) {
  Operation *thenEnd = getTerminator(op.getThenRegion());
  Operation *elseEnd = getTerminator(op.getElseRegion());
  if (isa<YieldOp>(thenEnd))
    return isa<YieldOp>(elseEnd) ? nullptr : op.getThenBlock();
  bool prefersThen = isa<ContinueOp>(thenEnd) && !isa<YieldOp>(elseEnd);
  return prefersThen ? op.getThenBlock() : op.getElseBlock();
}

static bool isGuard(IfOp op, Block &onward) {
  return op.getNumResults() == 0 && isa<YieldOp>(onward.front());
}

/// Moves the ops of `onward` after `op`, which then only guards an exit.
static IfOp makeGuard(IfOp op, Block &onward) {
  Block *outer = op->getBlock();
  Operation *end = &onward.back();
  if (isa<YieldOp>(end)) {
    op->replaceAllUsesWith(end->getOperands());
    end->erase();
  } else {
    eraseAfter(op);
  }
  outer->getOperations().splice(std::next(op->getIterator()),
                                onward.getOperations());
  auto builder = OpBuilder::atBlockEnd(&onward);
  YieldOp::create(builder, withoutValueNames(op.getLoc()));
  return cast<IfOp>(eraseUnusedResults(op, /*sources=*/{}));
}

void Simplifier::visitArms(IfOp op) {
  size_t outerAssumptions = assumptions.size();
  for (Block *arm : {op.getThenBlock(), op.getElseBlock()}) {
    assume(op.getCondition(), arm == op.getThenBlock());
    visitBlock(*arm);
    while (assumptions.size() > outerAssumptions)
      assumptions.pop_back();
  }
}

Operation *Simplifier::visitIf(IfOp op) {
  if (std::optional<int64_t> truth = getConstantInteger(op.getCondition()))
    return inlineBlock(op, op.getTakenRegion(*truth).front());
  Block *onward = getOnwardArm(op);
  if (onward && !isGuard(op, *onward))
    op = makeGuard(op, *onward);

  bool isPassed = false;
  if (onward && !loops.empty() && loops.back().isReached &&
      loops.back().body == op->getBlock())
    isPassed =
        LoopEvaluator(cast<LoopOp>(op->getParentOp())).evaluateCondition(op) ==
        (onward == op.getThenBlock());
  visitArms(op);
  if (isPassed)
    loops.back().isReached = true;

  OpList yields = getYields(op);
  if (yields.size() == 1) {
    Block *arm = yields.front()->getBlock();
    findings.unfinished |= !isGuard(op, *arm);
    assume(op.getCondition(), arm == op.getThenBlock());
  }
  Operation *next = finishRegions(op, yields);
  if (yields.size() == 2 && convertToSelects(op))
    op.erase();
  return next;
}

/// Whether `op` is cheap and safe to speculate. A product that feeds a float is
/// not: reverse mode could meet an infinite factor that the branch avoided.
static bool isCheap(Operation &op, bool givesFloats) {
  if (auto extract = dyn_cast<ExtractOp>(op))
    return extract.getIndices().empty() &&
           !holdsArray(extract.getAggregate().getType());
  if (auto product = dyn_cast<MulOp>(op))
    return !givesFloats || getConstant(product.getRhs());
  return isa<AddOp, SubOp, NegOp, CompareOp, NotOp, AndOp, OrOp, XorOp, ShlOp,
             ShrOp, CastOp, SplatOp, SwizzleOp>(op);
}

static bool isWorthSelects(IfOp op) {
  unsigned selects = 0;
  bool givesFloats = false;
  for (Value result : op.getResults()) {
    if (result.use_empty())
      continue;
    Type type = result.getType();
    if ((!type.isIntOrFloat() && !isa<VecType>(type)) ||
        ++selects > speculatedOps)
      return false;
    givesFloats |= isFloatShaped(type);
  }
  unsigned count = 0;
  for (Region &arm : op->getRegions())
    for (Operation &inner : arm.front().without_terminator())
      if (!isCheap(inner, givesFloats) || ++count > speculatedOps)
        return false;
  return true;
}

bool Simplifier::convertToSelects(IfOp op) {
  if (!isWorthSelects(op))
    return false;
  for (Region &arm : op->getRegions())
    op->getBlock()->getOperations().splice(
        op->getIterator(), arm.front().getOperations(), arm.front().begin(),
        getTerminator(arm)->getIterator());
  builder.setInsertionPoint(op);
  for (auto [result, lhs, rhs] :
       llvm::zip(op.getResults(), op.getThenBlock()->back().getOperands(),
                 op.getElseBlock()->back().getOperands())) {
    if (result.use_empty())
      continue;
    Value select = make<SelectOp>(withoutValueNames(op.getLoc()),
                                  op.getCondition(), lhs, rhs);
    suggestValueName(select, getValueName(result));
    result.replaceAllUsesWith(select);
  }
  return true;
}

Operation *Simplifier::visitSwitch(SwitchOp op) {
  std::optional<int64_t> selector = getConstantInteger(op.getSelector());
  if (selector || op.getLabels().empty())
    return inlineBlock(op, op.getTakenRegion(selector.value_or(0)).front());
  for (Region &region : op.getCases())
    visitBlock(region.front());
  return finishRegions(op, getYields(op));
}

static bool maySplit(Type type) { return isa<StructType, ArrayType>(type); }

Operation *Simplifier::finishRegions(Operation *op,
                                     ArrayRef<Operation *> sources) {
  if (sources.empty() && !isa<UnreachableOp>(op->getNextNode())) {
    eraseAfter(op);
    builder.setInsertionPointAfter(op);
    UnreachableOp::create(builder, withoutValueNames(op->getLoc()));
  }
  forwardResults(op, sources);
  findings.aggregates |= llvm::any_of(op->getResults(), [](Value result) {
    return !result.use_empty() && maySplit(result.getType());
  });
  return op->getNextNode();
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

void Simplifier::visitTerminator(Operation *op) {
  if (isa<YieldOp>(op))
    return;
  MutableArrayRef<OpenLoop> left = loops;
  if (auto exit = dyn_cast<LoopExitOpInterface>(op)) {
    left = left.take_back(exit.getDepth() + 1);
    LoopExits &exits = left.front().exits;
    (isa<BreakOp>(op) ? exits.breaks : exits.continues).push_back(op);
    for (OpenLoop &crossed : left.drop_front())
      crossed.crossing.push_back(exit);
  }
  for (OpenLoop &loop : left)
    loop.isReached = false;
}

/// The value of `argument` if it is the same in every iteration, or null.
static Value getInvariant(LoopOp loop, BlockArgument argument,
                          ArrayRef<Operation *> continues) {
  Value init = loop.getInits()[argument.getArgNumber()];
  bool isInvariant = llvm::all_of(continues, [&](Operation *next) {
    Value given = next->getOperand(argument.getArgNumber());
    return given == argument || given == init || isUndef(given);
  });
  return isInvariant ? init : Value();
}

void Simplifier::replaceInvariantArguments(LoopOp op,
                                           ArrayRef<Operation *> continues) {
  for (BlockArgument argument : op.getBody()->getArguments()) {
    if (argument.use_empty())
      continue;
    Value invariant = getInvariant(op, argument, continues);
    if (!invariant) {
      findings.aggregates |= maySplit(argument.getType());
      continue;
    }
    findings.unfinished |=
        !llvm::all_of(argument.getUsers(), llvm::IsaPred<LoopExitOpInterface>);
    argument.replaceAllUsesWith(invariant);
  }
}

/// Merges the arguments that have the same initial value, and that `next` sets
/// to the same value or advances by the same constant.
static bool mergeEqualArguments(LoopOp loop, Operation *next) {
  llvm::SmallDenseMap<std::tuple<Value, Value, unsigned>, Value> earlier;
  bool changed = false;
  for (auto [argument, init, given] :
       llvm::zip(loop.getBody()->getArguments(), loop.getInits(),
                 next->getOperands())) {
    if (argument.use_empty())
      continue;
    auto sum = given.getDefiningOp<AddOp>();
    bool counts = sum && sum.getLhs() == argument && getConstant(sum.getRhs());
    auto [first, isNew] = earlier.try_emplace(
        {init, counts ? sum.getRhs() : given, counts}, argument);
    if (!isNew)
      argument.replaceAllUsesWith(first->second);
    changed |= !isNew;
  }
  return changed;
}

Operation *Simplifier::visitLoop(LoopOp op) {
  Block &body = *op.getBody();
  loops.push_back({.body = &body, .isReached = isa<ContinueOp>(body.back())});
  visitBlock(body);
  OpenLoop loop = loops.pop_back_val();
  const auto &[breaks, continues] = loop.exits;
  replaceInvariantArguments(op, continues);
  if (continues.size() == 1)
    findings.unfinished |= mergeEqualArguments(op, continues.front());

  bool endsInBreak = llvm::is_contained(breaks, &body.back());
  if (!continues.empty() || breaks.size() > endsInBreak) {
    findings.onceLoops |= continues.empty();
    findings.forcedLoops |= op.getUnrolling() == Unrolling::Force;
    findings.shortLoops |= op.getUnrolling() == Unrolling::Hint;
    return finishRegions(op, breaks);
  }
  for (LoopExitOpInterface exit : loop.crossing)
    exit.setDepth(exit.getDepth() - 1);
  Operation *next = endsInBreak ? op->getNextNode() : nullptr;
  replaceWithBlock(op, body, endsInBreak);
  return next;
}
