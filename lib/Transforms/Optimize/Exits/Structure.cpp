// Removes every early exit, so that reverse mode can run each region backwards.
//
// A break becomes a continue that clears a `running` flag, which the test at
// the top reads. The continues of each loop are then merged into one, and so
// are the returns. Induction variables advance on every path, and so survive.

#include "../TypeShapes.h"
#include "CrossingExits.h"
#include "MergeExits.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

class LoopStructurer {
public:
  LoopStructurer(LoopOp loop, LoopExits exits, ConstantPool &pool,
                 EffectAnalysis &effects)
      : loop(loop), body(*loop.getBody()), exits(std::move(exits)), pool(pool),
        effects(effects), loc(withoutValueNames(loop.getLoc())),
        builder(loop.getContext()) {}

  void run();

private:
  bool isHeaderOp(Operation &op);
  void trimHeader(IfOp branch);
  bool hasPlainHeader(IfOp branch);
  IfOp splitTest(IfOp branch);
  void findTest();
  Value findStep(BlockArgument argument);
  BlockArgument asArgument(Value value);
  BlockArgument carry(Value init, StringAttr name,
                      function_ref<Value(Operation *)> getNext);
  BlockArgument findCarrier(OpResult result, const BitVector &taken);
  BlockArgument addCarrier(OpResult result);
  void addRunningTest(Value running, ValueRange results);
  void replaceBreaks();

  LoopOp loop;
  Block &body;
  /// These breaks do not include the one in `test`.
  LoopExits exits;
  ConstantPool &pool;
  EffectAnalysis &effects;
  Location loc;
  OpBuilder builder;
  /// The test at the top and its break, if the source has a suitable one.
  IfOp test;
  Operation *testBreak = nullptr;
  /// The step of each argument that is an induction.
  llvm::SmallMapVector<unsigned, Value, 2> steps;
};

} // namespace

BlockArgument LoopStructurer::asArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == &body ? argument : nullptr;
}

//===----------------------------------------------------------------------===//
// The test at the top
//===----------------------------------------------------------------------===//

/// Whether `op` cannot fail, whatever its operands are.
static bool isTotal(Operation &op) {
  if (isa<DivOp, RemOp>(op))
    return getConstantInteger(op.getOperand(1)).value_or(0) > 0;
  return isa<CompareOp, AddOp, SubOp, MulOp, NegOp, NotOp, AndOp, OrOp, XorOp,
             ShlOp, ShrOp, CastOp, SelectOp>(op);
}

// After a break the header runs once more, on undefined arguments.
bool LoopStructurer::isHeaderOp(Operation &op) {
  bool varies = false;
  for (Value operand : op.getOperands()) {
    if (asArgument(operand) && !getScalarType(operand.getType()).isInteger())
      return false;
    varies |= operand.getParentBlock() == &body;
  }
  return !isa<CallOp>(op) && effects.getOwnEffects(&op).isPure() &&
         (!varies || exits.breaks.size() == 1 || isTotal(op));
}

/// The break of an `if` that does nothing else, or null.
static BreakOp getLoneBreak(IfOp branch) {
  if (!branch || branch.getNumResults() != 0)
    return nullptr;
  Operation *first = &branch.getThenBlock()->front();
  Operation *second = &branch.getElseBlock()->front();
  if (isa<YieldOp>(second))
    std::swap(first, second);
  return isa<YieldOp>(first) ? dyn_cast<BreakOp>(second) : nullptr;
}

static IfOp getFirstBranch(Block &block) {
  auto first = llvm::find_if(
      block, [](Operation &op) { return op.getNumRegions() > 0; });
  return first == block.end() ? nullptr : dyn_cast<IfOp>(*first);
}

/// Moves the ops before `branch` that it does not depend on to after it.
void LoopStructurer::trimHeader(IfOp branch) {
  auto header =
      llvm::make_range(std::next(branch->getReverseIterator()), body.rend());
  SmallPtrSet<Operation *, 8> needed = {branch, getLoneBreak(branch)};
  for (Operation &op : llvm::make_early_inc_range(header)) {
    if (!effects.getOwnEffects(&op).isPure())
      return;
    if (llvm::any_of(op.getUsers(),
                     [&](Operation *user) { return needed.contains(user); }))
      needed.insert(&op);
    else
      op.moveAfter(branch);
  }
}

bool LoopStructurer::hasPlainHeader(IfOp branch) {
  return llvm::all_of(llvm::make_range(body.begin(), branch->getIterator()),
                      [&](Operation &op) { return isHeaderOp(op); });
}

/// Makes `i < n && error > limit` two tests, so that the first bounds the loop.
IfOp LoopStructurer::splitTest(IfOp branch) {
  auto both = branch.getCondition().getDefiningOp<AndOp>();
  if (!both || !isa<BreakOp>(branch.getElseBlock()->front()))
    return branch;
  builder.setInsertionPoint(branch);
  auto early = cast<IfOp>(builder.clone(*branch));
  early.getConditionMutable().set(both.getLhs());
  exits.breaks.push_back(&early.getElseBlock()->front());
  trimHeader(early);
  return early;
}

void LoopStructurer::findTest() {
  IfOp branch = getFirstBranch(body);
  BreakOp exit = getLoneBreak(branch);
  if (!exit || !llvm::all_of(exit.getValues(), [&](Value value) {
        return asArgument(value) || value.getParentBlock() != &body;
      }))
    return;
  trimHeader(branch);
  if (!hasPlainHeader(branch))
    branch = splitTest(branch);
  if (!hasPlainHeader(branch))
    return;
  exit = getLoneBreak(branch);
  test = branch;
  testBreak = exit;
  llvm::erase(exits.breaks, testBreak);
  if (exit->getBlock() == test.getElseBlock())
    return;
  builder.setInsertionPoint(test);
  test.getConditionMutable().set(
      NotOp::create(builder, loc, test.getCondition()));
  test.getElseBlock()->front().moveBefore(exit);
  exit->moveBefore(test.getElseBlock(), test.getElseBlock()->end());
}

void LoopStructurer::addRunningTest(Value running, ValueRange results) {
  if (test) {
    builder.setInsertionPoint(test);
    test.getConditionMutable().set(
        AndOp::create(builder, loc, running, test.getCondition()));
    testBreak->setOperands(results);
    return;
  }
  builder.setInsertionPointToStart(&body);
  test = createLoopTest(builder, loc, running, results);
}

//===----------------------------------------------------------------------===//
// Carried values
//===----------------------------------------------------------------------===//

/// What every continue adds to `argument`, or null.
Value LoopStructurer::findStep(BlockArgument argument) {
  if (!isa<IntegerType>(argument.getType()))
    return {};
  Value common;
  for (Operation *next : exits.continues) {
    Operation *sum = next->getOperand(argument.getArgNumber()).getDefiningOp();
    if (!isa_and_present<AddOp, SubOp>(sum) || sum->getOperand(0) != argument)
      return {};
    Value step = sum->getOperand(1);
    if (isa<SubOp>(sum)) {
      auto amount = dyn_cast_if_present<IntegerAttr>(getConstant(step));
      if (!amount)
        return {};
      step = pool.get(step.getType(),
                      IntegerAttr::get(step.getType(), -amount.getValue()));
    }
    if (!isDefinedOutside(step, loop, next) || (common && common != step))
      return {};
    common = step;
  }
  return common;
}

BlockArgument LoopStructurer::carry(Value init, StringAttr name,
                                    function_ref<Value(Operation *)> getNext) {
  for (Operation *next : exits.continues)
    appendOperands(next, getNext(next));
  return appendCarried(loop, init, name);
}

/// An argument that can take `result` from the breaks to the test, or null.
BlockArgument LoopStructurer::findCarrier(OpResult result,
                                          const BitVector &taken) {
  auto isFree = [&](BlockArgument argument) {
    return argument && argument.getArgNumber() < taken.size() &&
           !taken[argument.getArgNumber()] &&
           argument.getType() == result.getType();
  };
  if (test) {
    BlockArgument given =
        asArgument(testBreak->getOperand(result.getResultNumber()));
    return isFree(given) ? given : nullptr;
  }
  // Any argument would work, but reusing the variable's own saves a register.
  if (exits.breaks.empty())
    return nullptr;
  Value given = exits.breaks.back()->getOperand(result.getResultNumber());
  StringAttr name = getValueName(result);
  BlockArgument sameType;
  for (BlockArgument argument :
       llvm::make_filter_range(body.getArguments(), isFree)) {
    if (given == argument ||
        given == exits.continues.back()->getOperand(argument.getArgNumber()) ||
        (name && name == getValueName(argument)))
      return argument;
    if (!sameType)
      sameType = argument;
  }
  return holdsArray(result.getType()) ? sameType : nullptr;
}

/// Adds an argument that holds what the test's break would pass for `result`.
BlockArgument LoopStructurer::addCarrier(OpResult result) {
  Value given = test ? testBreak->getOperand(result.getResultNumber())
                     : pool.getUndef(result.getType());
  BlockArgument mirrored = asArgument(given);
  auto follow = [&](Operation *op) {
    return mirrored ? op->getOperand(mirrored.getArgNumber()) : given;
  };
  return carry(follow(loop), getValueName(result), follow);
}

void LoopStructurer::replaceBreaks() {
  BitVector taken(body.getNumArguments());
  for (unsigned induction : llvm::make_first_range(steps))
    taken.set(induction);
  SmallVector<Value> carriers;
  for (OpResult result : loop.getResults()) {
    BlockArgument carrier = findCarrier(result, taken);
    if (carrier)
      taken.set(carrier.getArgNumber());
    carriers.push_back(carrier ? carrier : addCarrier(result));
  }
  Value yes = pool.getBool(true);
  addRunningTest(carry(yes, builder.getStringAttr("running"),
                       [&](Operation *) { return yes; }),
                 carriers);

  for (Operation *exit : exits.breaks) {
    auto values = llvm::map_to_vector(body.getArgumentTypes(), [&](Type type) {
      return pool.getUndef(type);
    });
    for (auto [carrier, value] : llvm::zip(carriers, exit->getOperands()))
      values[cast<BlockArgument>(carrier).getArgNumber()] = value;
    values.back() = pool.getBool(false);
    builder.setInsertionPoint(exit);
    exits.continues.push_back(
        ContinueOp::create(builder, exit->getLoc(), values));
    exit->erase();
  }
}

void LoopStructurer::run() {
  findTest();
  for (BlockArgument argument : body.getArguments())
    if (Value step = findStep(argument))
      steps[argument.getArgNumber()] = step;
  if (!test || !exits.breaks.empty())
    replaceBreaks();

  // Inductions are advanced after merging, so no branch has to yield them.
  for (Operation *next : exits.continues)
    for (auto [index, step] : steps)
      next->setOperand(index, pool.getUndef(step.getType()));
  SmallVector<Value> values = mergeExits(body, exits.continues, pool);
  builder.setInsertionPointToEnd(&body);
  for (auto [index, step] : steps)
    values[index] = AddOp::create(builder, loc, body.getArgument(index), step);
  ContinueOp::create(builder, loc, values);
}

//===----------------------------------------------------------------------===//
// The function
//===----------------------------------------------------------------------===//

/// Replaces each remaining `unreachable` with a yield or a return of `undef`.
static void replaceUnreachable(FuncOp function, ConstantPool &pool) {
  function.walk([&](UnreachableOp end) {
    Operation *parent = end->getParentOp();
    bool isBody = parent == function;
    auto values =
        llvm::map_to_vector(isBody ? TypeRange(function.getResultTypes())
                                   : TypeRange(parent->getResultTypes()),
                            [&](Type type) { return pool.getUndef(type); });
    OpBuilder builder(end);
    if (isBody)
      ReturnOp::create(builder, end.getLoc(), values);
    else
      YieldOp::create(builder, end.getLoc(), values);
    end.erase();
  });
}

void slangir::structureControlFlow(FuncOp function, EffectAnalysis &effects) {
  ConstantPool pool(function.front());
  lowerCrossingExits(function, pool, /*returns=*/true);
  ExitMap exits(function);
  SmallVector<LoopOp> loops;
  function.walk([&](LoopOp loop) { loops.push_back(loop); });
  for (LoopOp loop : loops) {
    LoopExits own = exits.get(loop);
    if (own.continues.empty())
      removeOnceLoop(loop, own.breaks);
    else
      LoopStructurer(loop, std::move(own), pool, effects).run();
  }

  OpList returns;
  function.walk([&](ReturnOp exit) { returns.push_back(exit); });
  if (!returns.empty()) {
    Location loc = returns.back()->getLoc();
    SmallVector<Value> values = mergeExits(function.front(), returns, pool);
    auto builder = OpBuilder::atBlockEnd(&function.front());
    ReturnOp::create(builder, loc, values);
  }
  replaceUnreachable(function, pool);
}
