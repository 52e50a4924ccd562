// Edits the results of `if`, `switch` and `loop`, and the values that loops
// carry.

#include "ShaderDialect/Transforms/Optimize/Regions.h"

#include "ConstantPool.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "TypeShapes.h"

using namespace mlir;
using namespace mlir::slangir;

//===----------------------------------------------------------------------===//
// Exits
//===----------------------------------------------------------------------===//

ExitMap::ExitMap(FuncOp function) {
  function.walk([&](Block *block) { add(&block->back()); });
}

void ExitMap::add(Operation *terminator) {
  if (auto exit = dyn_cast<BreakOp>(terminator))
    exits[exit.getTarget().getBody()].breaks.push_back(exit);
  else if (auto next = dyn_cast<ContinueOp>(terminator))
    exits[next.getTarget().getBody()].continues.push_back(next);
}

OpList ExitMap::getSources(Operation *op) const {
  auto loop = dyn_cast<LoopOp>(op);
  return loop ? get(loop).breaks : getYields(op);
}

OpList slangir::getYields(Operation *op) {
  OpList yields;
  for (Region &region : op->getRegions())
    if (isa<YieldOp>(getTerminator(region)))
      yields.push_back(getTerminator(region));
  return yields;
}

static void
visitLeavingExits(Block &block, unsigned loops,
                  function_ref<void(LoopExitOpInterface, unsigned)> visit) {
  for (Operation &op : block)
    for (Region &region : op.getRegions())
      visitLeavingExits(region.front(), loops + isa<LoopOp>(op), visit);
  auto exit = dyn_cast<LoopExitOpInterface>(block.back());
  if (exit && exit.getDepth() >= loops)
    visit(exit, loops);
}

void slangir::forEachLeavingExit(
    Block &block, function_ref<void(LoopExitOpInterface, unsigned)> visit) {
  visitLeavingExits(block, 0, visit);
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

/// Moves the regions of `op` to a new op that has its `kept` results first.
static Operation *rebuild(Operation *op, ValueRange kept, TypeRange addedTypes,
                          ArrayRef<StringAttr> addedNames) {
  auto types = llvm::to_vector(kept.getTypes());
  llvm::append_range(types, addedTypes);
  auto names = llvm::map_to_vector(kept, getValueName);
  llvm::append_range(names, addedNames);
  names.resize(types.size());

  Operation *rebuilt = Operation::create(
      withValueNames(op->getLoc(), names), op->getName(), types,
      op->getOperands(), op->getRawDictionaryAttrs(),
      op->getPropertiesStorage(), /*successors=*/{}, op->getNumRegions());
  op->getBlock()->getOperations().insert(op->getIterator(), rebuilt);
  for (auto [from, to] : llvm::zip(op->getRegions(), rebuilt->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(kept, rebuilt->getResults()))
    from.replaceAllUsesWith(to);
  op->dropAllUses();
  op->erase();
  return rebuilt;
}

Operation *slangir::appendResults(Operation *op, TypeRange types,
                                  ArrayRef<StringAttr> names) {
  return types.empty() ? op : rebuild(op, op->getResults(), types, names);
}

Operation *slangir::eraseResults(Operation *op, const BitVector &erased,
                                 ArrayRef<Operation *> sources) {
  if (erased.none())
    return op;
  for (Operation *source : sources)
    source->eraseOperands(erased);
  SmallVector<Value> kept;
  for (OpResult result : op->getResults())
    if (!erased[result.getResultNumber()])
      kept.push_back(result);
  return rebuild(op, kept, {}, {});
}

Operation *slangir::eraseUnusedResults(Operation *op,
                                       ArrayRef<Operation *> sources) {
  BitVector unused(op->getNumResults());
  for (OpResult result : op->getResults())
    unused[result.getResultNumber()] = result.use_empty();
  return eraseResults(op, unused, sources);
}

/// The value from outside the op that all sources pass for `result`, or null.
static Value getCommonValue(OpResult result, ArrayRef<Operation *> sources) {
  Value common;
  for (Operation *source : sources) {
    Value given = source->getOperand(result.getResultNumber());
    if (given == common || isUndef(given))
      continue;
    if (common || !isDefinedOutside(given, result.getOwner(), source))
      return {};
    common = given;
  }
  Value undef = sources[0]->getOperand(result.getResultNumber());
  if (!common && isDefinedOutside(undef, result.getOwner(), sources[0]))
    return undef;
  return common;
}

/// Replaces `other` with `result` if each source passes the same value for
/// both, or `undef` for one. An array that one path yields and another returns
/// then needs only one variable.
static bool shareResult(OpResult result, OpResult other,
                        ArrayRef<Operation *> sources) {
  unsigned first = result.getResultNumber();
  unsigned second = other.getResultNumber();
  if (result.getType() != other.getType() ||
      !llvm::all_of(sources, [&](Operation *source) {
        Value lhs = source->getOperand(first);
        Value rhs = source->getOperand(second);
        return lhs == rhs || isUndef(lhs) || isUndef(rhs);
      }))
    return false;
  for (Operation *source : sources)
    if (isUndef(source->getOperand(first)))
      source->setOperand(first, source->getOperand(second));
  other.replaceAllUsesWith(result);
  return true;
}

static void shareArrayResults(Operation *op, ArrayRef<Operation *> sources) {
  constexpr size_t candidates = 32;
  SmallVector<OpResult> arrays;
  for (OpResult result : op->getResults()) {
    auto isGiven = [&](Operation *source) {
      return !isUndef(source->getOperand(result.getResultNumber()));
    };
    if (result.use_empty() || !holdsArray(result.getType()) ||
        llvm::none_of(sources, isGiven))
      continue;
    if (llvm::none_of(ArrayRef(arrays).take_back(candidates),
                      [&](OpResult earlier) {
                        return shareResult(earlier, result, sources);
                      }))
      arrays.push_back(result);
  }
}

void slangir::forwardResults(Operation *op, ArrayRef<Operation *> sources) {
  if (sources.empty())
    return;
  shareArrayResults(op, sources);
  llvm::SmallDenseMap<llvm::hash_code, OpResult> earlier;
  for (OpResult result : op->getResults()) {
    if (result.use_empty())
      continue;
    if (Value common = getCommonValue(result, sources)) {
      result.replaceAllUsesWith(common);
      continue;
    }
    llvm::hash_code given = 0;
    for (Operation *source : sources)
      given = hash_combine(given, source->getOperand(result.getResultNumber()));
    auto [first, isNew] = earlier.try_emplace(given, result);
    if (!isNew)
      shareResult(first->second, result, sources);
  }
}

//===----------------------------------------------------------------------===//
// Carried values
//===----------------------------------------------------------------------===//

BlockArgument slangir::appendCarried(LoopOp loop, Value init, StringAttr name) {
  appendOperands(loop, init);
  return loop.getBody()->addArgument(init.getType(),
                                     withValueNames(loop.getLoc(), name));
}

void slangir::eraseCarried(LoopOp loop, const BitVector &erased,
                           ArrayRef<Operation *> continues) {
  if (erased.none())
    return;
  for (Operation *next : continues)
    next->eraseOperands(erased);
  loop->eraseOperands(erased);
  for (unsigned index : erased.set_bits())
    loop.getBody()->getArgument(index).dropAllUses();
  loop.getBody()->eraseArguments(erased);
}

void slangir::appendOperands(Operation *op, ValueRange values) {
  op->insertOperands(op->getNumOperands(), values);
}

bool slangir::isDefinedOutside(Value value, Operation *op, Operation *user) {
  Block *home = value.getParentBlock();
  for (; user != op; user = user->getParentOp())
    if (user->getBlock() == home)
      return false;
  return true;
}

bool slangir::hasOuterExit(Operation *op) {
  return containsOp<ExitOpInterface>(op, [&](ExitOpInterface exit) {
    return exit.getTarget()->isProperAncestor(op);
  });
}
