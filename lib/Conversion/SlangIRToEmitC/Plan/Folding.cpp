// Decides which ops of a function become statements, and which are folded into
// the expression that uses them. The walk goes backwards, so that an op's uses
// are placed before the op is.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Folding.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// The operators and calls in one statement, beyond which it is hard to read.
static constexpr unsigned largestStatement = 10;

Folding::Folding(FuncOp function, const Language &language,
                 EffectAnalysis &effects)
    : language(language), effects(effects) {
  number(function.front());
  decide(function.front());
  for (auto &[value, list] : uses)
    llvm::sort(list, [](const Use &lhs, const Use &rhs) {
      return lhs.position < rhs.position;
    });
}

std::pair<Value, int64_t> to_emitc::getComponent(Value value) {
  auto op = value.getDefiningOp<ExtractOp>();
  if (!op || getValueName(value) || !op.getIndices().empty() ||
      !isa<VecType>(op.getAggregate().getType()) ||
      op.getStaticPath().size() != 1 ||
      op.getStaticPath()[0] >= getElementCount(op.getAggregate().getType()))
    return {};
  return {op.getAggregate(), op.getStaticPath()[0]};
}

void Folding::number(Block &block) {
  for (Operation &op : block) {
    unsigned first = writes.size();
    writes.push_back(writes.back() + effects.getOwnEffects(&op).writes);
    for (Region &region : op.getRegions())
      number(region.front());
    spans[&op] = {first, static_cast<unsigned>(writes.size() - 1)};
  }
  exits.add(&block.back());
}

bool Folding::isUsedOnce(Value value) const {
  auto found = uses.find(value);
  if (found == uses.end() || found->second.size() != 1)
    return false;
  const Use &use = found->second.front();
  return isa<IfOp, ReturnOp>(use.statement) ||
         (isa<StoreOp>(use.statement) && !isList(use.user));
}

bool Folding::canSpeculate(Block &block) const {
  return llvm::none_of(block, [&](Operation &op) {
    return isa<CallOp>(op) || effects.getOwnEffects(&op).convergent;
  });
}

//===----------------------------------------------------------------------===//
// Counters
//===----------------------------------------------------------------------===//

static std::optional<Folding::Counter> matchStep(BlockArgument variable,
                                                 Value next) {
  Operation *op = next.getDefiningOp();
  if (!isa_and_present<AddOp, SubOp>(op) || op->getOperand(0) != variable ||
      isPrecise(op))
    return std::nullopt;
  Value step = op->getOperand(1);
  if (!getConstant(step) &&
      variable.getParentRegion()->isAncestor(step.getParentRegion()))
    return std::nullopt;
  return Folding::Counter{variable, step, isa<SubOp>(op)};
}

void Folding::findCounter(LoopOp loop) {
  OpList nexts = exits.get(loop).continues;
  for (BlockArgument variable : loop.getBody()->getArguments()) {
    if (nexts.empty() || !variable.getType().isIntOrFloat() ||
        llvm::none_of(variable.getUsers(), llvm::IsaPred<CompareOp>))
      continue;
    auto match = [&](Operation *next) {
      return matchStep(variable, next->getOperand(variable.getArgNumber()));
    };
    std::optional<Counter> counter = match(nexts.front());
    if (!counter || !llvm::all_of(nexts, [&](Operation *next) {
          std::optional<Counter> other = match(next);
          return other && other->step == counter->step &&
                 other->countsDown == counter->countsDown;
        }))
      continue;
    counters[loop] = *counter;
    // The step runs after the whole body.
    Operation *end = &loop.getBody()->back();
    for (Value value : {Value(variable), counter->step})
      uses[value].push_back({end, end, nullptr, spans[end].last, false});
    return;
  }
}

std::optional<Folding::Counter> Folding::getCounter(LoopOp loop) const {
  auto found = counters.find(loop);
  return found == counters.end() ? std::nullopt : std::optional(found->second);
}

//===----------------------------------------------------------------------===//
// Decisions
//===----------------------------------------------------------------------===//

bool Folding::isList(Operation *op) const {
  if (!language.traits.initializesWithBraces || op->getNumResults() != 1 ||
      !isa<ArrayType, StructType>(op->getResult(0).getType()))
    return false;
  // A whole constant buffer is read field by field.
  if (auto load = dyn_cast<LoadOp>(op))
    if (auto place = load.getRef().getDefiningOp<BufferRefOp>())
      return !place.getIndex();
  return isa<ConstructOp, SplatOp>(op);
}

static bool isFixedPlace(Value ref) {
  while (auto access = ref.getDefiningOp<AccessOp>()) {
    if (!access.getIndices().empty())
      return false;
    ref = access.getBase();
  }
  auto element = ref.getDefiningOp<BufferRefOp>();
  return !element || !element.getIndex();
}

/// Whether `op` is so cheap that a person would write it out at each use.
bool Folding::isRepeatable(Operation *op) const {
  if (op->getNumResults() != 1 || isa<VarOp>(op))
    return false;
  Value result = op->getResult(0);
  if (isa<ConstantOp, NonUniformOp>(op) || isa<RefType>(result.getType()) ||
      isResource(result.getType()))
    return true;
  if (getValueName(result) || isList(op))
    return false;
  if (auto load = dyn_cast<LoadOp>(op))
    return isReadOnly(load.getRef()) && isFixedPlace(load.getRef()) &&
           !isa<StructType>(load.getType());
  if (auto extract = dyn_cast<ExtractOp>(op))
    return extract.getIndices().empty();
  return isa<SwizzleOp>(op) ||
         (isa<SplatOp>(op) && isa<VecType>(result.getType()));
}

bool Folding::needsStatement(Operation *op) const {
  return op->getNumRegions() > 0 || op->getNumResults() != 1 ||
         isa<VarOp, InsertOp>(op) || language.needsStatement(op);
}

/// Whether `value`, which only `user` uses, should stay a variable.
static bool isSourceVariable(Value value, Operation *user) {
  StringAttr name = getValueName(value);
  if (!name || user->hasTrait<OpTrait::IsTerminator>() || isa<LoopOp>(user))
    return false;
  // The steps of a lowered op all have its name.
  return user->getNumResults() != 1 ||
         getValueName(user->getResult(0)) != name ||
         user->getResult(0).getType() == value.getType();
}

bool Folding::canFold(Operation *op, const Use &use) {
  if (use.statement->getBlock() != op->getBlock())
    return false;
  // Only a variable can be `precise`, and it covers all of its expression.
  if (isPrecise(op) && !isPrecise(use.statement))
    return false;
  if (isList(op) && !isa<StoreOp>(use.user) &&
      !(isList(use.user) && isa<ConstructOp>(use.user)))
    return false;
  if (isSourceVariable(op->getResult(0), use.user))
    return false;
  Effects own = effects.getOwnEffects(op);
  if ((own.convergent && use.conditional) ||
      (own.reads && writes[use.position - 1] != writes[spans[op].first]))
    return false;
  return isa<LoadOp>(op) || ++sizes[use.root] < largestStatement;
}

bool Folding::isNeeded(OpOperand &operand) const {
  Operation *op = operand.getOwner();
  if (auto next = dyn_cast<ContinueOp>(op)) {
    std::optional<Counter> counter = getCounter(next.getTarget());
    return !counter ||
           counter->variable.getArgNumber() != operand.getOperandNumber();
  }
  unsigned number = operand.getOperandNumber();
  if (isa<ConstructOp>(op) && isa<VecType>(op->getResult(0).getType())) {
    Value vector = getComponent(operand.get()).first;
    return !vector || number == 0 ||
           vector != getComponent(op->getOperand(number - 1)).first;
  }
  Value result = isa<ExitOpInterface>(op) ? getDestination(operand) : Value();
  return !result || isUsed(result);
}

static bool isConditional(OpOperand &operand) {
  return operand.getOperandNumber() > 0 &&
         isa<SelectOp, AndOp, OrOp>(operand.getOwner()) &&
         operand.getOwner()->getOperand(0).getType().isInteger(1);
}

void Folding::addUses(Operation *op, ArrayRef<Use> evaluations) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (operand.get().getDefiningOp<ConstantOp>() || !isNeeded(operand))
      continue;
    SmallVector<Use, 1> &list = uses[operand.get()];
    for (Use use : evaluations) {
      use.user = op;
      // Each of these assigns or lists its operands apart from one another.
      if (isa<LoopOp, YieldOp, BreakOp, ContinueOp>(op) ||
          (isa<ConstructOp>(op) && !isa<VecType>(op->getResult(0).getType())))
        use.root = &operand;
      else if (!use.root)
        use.root = &op->getOpOperand(0);
      use.conditional |= isConditional(operand);
      bool isRepeated = isa<SplatOp>(op)
                            ? isa<ArrayType>(op->getResult(0).getType())
                            : language.repeatsOperand(operand);
      list.append(isRepeated ? 2 : 1, use);
    }
  }
}

void Folding::decide(Operation *op) {
  if (auto loop = dyn_cast<LoopOp>(op))
    findCounter(loop);
  for (Region &region : op->getRegions())
    decide(region.front());

  bool isRemovable = op->getNumRegions() == 0 && op->getNumResults() > 0 &&
                     effects.getOwnEffects(op).isRemovable();
  if (isRemovable && llvm::none_of(op->getResults(), [&](Value result) {
        return isUsed(result);
      }))
    return;
  if (isRemovable && !needsStatement(op)) {
    // A copy, since adding uses may move the map's entries.
    SmallVector<Use, 1> list = uses.lookup(op->getResult(0));
    if (isRepeatable(op) || (list.size() == 1 && canFold(op, list.front())))
      return addUses(op, list);
  }
  statements.insert(op);
  addUses(op, Use{op, op, nullptr, spans[op].first, false});
}

void Folding::decide(Block &block) {
  for (Operation &op : llvm::reverse(block))
    if (!isa<ConstantOp>(op))
      decide(&op);
}

//===----------------------------------------------------------------------===//
// Liveness
//===----------------------------------------------------------------------===//

bool Folding::isUsedBetween(Value value, unsigned after, unsigned last) const {
  auto found = uses.find(value);
  if (found == uses.end())
    return false;
  const Use *next = llvm::partition_point(
      found->second, [&](const Use &use) { return use.position <= after; });
  return next != found->second.end() && next->position <= last;
}

bool Folding::isUsedWithin(Value value, Operation *op) const {
  Span span = spans.lookup(op);
  return isUsedBetween(value, span.first, span.last);
}

bool Folding::isLiveAfter(Value value, Operation *op) const {
  while (true) {
    Block *block = op->getBlock();
    if (isUsedBetween(value, spans.lookup(op).last,
                      spans.lookup(&block->back()).last))
      return true;
    if (block == value.getParentBlock())
      return false;
    op = block->getParentOp();
    // The next iteration may read it.
    if (!isa<ConditionalOpInterface>(op))
      return true;
  }
}
