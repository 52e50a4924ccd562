// The simplifier's walk: folding, value numbering and hoisting.

#include "Simplifier.h"

#include "../TypeShapes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

/// Each hoisted value holds a register throughout its loop.
static constexpr unsigned hoistedPerLoop = 96;

Simplifier::Simplifier(FuncOp function, EffectAnalysis &effects)
    : function(function), effects(effects), pool(function.front()),
      builder(function.getContext()) {}

Findings Simplifier::run() {
  openBlocks.insert(&function.front());
  for (Operation *op = pool.getEnd(); op;)
    op = visit(op);
  return findings;
}

void Simplifier::visitBlock(Block &block) {
  size_t outerAssumptions = assumptions.size();
  openBlocks.insert(&block);
  for (Operation *op = &block.front(); op;)
    op = visit(op);
  openBlocks.erase(&block);
  while (assumptions.size() > outerAssumptions)
    assumptions.pop_back();
}

Operation *Simplifier::visit(Operation *op) {
  Operation *next = op->getNextNode();
  if (!next) {
    visitTerminator(op);
    return nullptr;
  }
  if (auto constant = dyn_cast<ConstantOp>(op)) {
    pool.adopt(constant);
    return next;
  }
  if (auto loop = dyn_cast<LoopOp>(op))
    return visitLoop(loop);
  applyAssumptions(op);
  if (auto branch = dyn_cast<IfOp>(op))
    return visitIf(branch);
  if (auto branch = dyn_cast<SwitchOp>(op))
    return visitSwitch(branch);

  findings.variables |= isa<VarOp>(op);
  // Even pure calls are not merged, since their derivatives may have effects.
  if (op->getNumResults() != 1 || isa<CallOp>(op) ||
      !effects.getOwnEffects(op).isPure())
    return next;
  builder.setInsertionPoint(op);
  if (op->use_empty()) {
    op->erase();
  } else if (Value value = simplifyResult(op)) {
    suggestValueName(value, getValueName(op->getResult(0)));
    op->getResult(0).replaceAllUsesWith(value);
    op->erase();
  }
  return next;
}

Value Simplifier::finish(Operation *op) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(op);
  Value value = simplifyResult(op);
  if (!value)
    return op->getResult(0);
  op->erase();
  return value;
}

Value Simplifier::simplifyResult(Operation *op) {
  if (Value value = fold(op))
    return value;
  if (Value value = simplifyArithmetic(op))
    return value;
  if (Value value = simplifyAggregate(op))
    return value;
  // Equal arrays are not merged, so that each can be updated in place.
  if (isa<InsertOp>(op) && holdsArray(op->getResult(0).getType()))
    return {};
  if (Operation *equal = findEqual(op))
    return equal->getResult(0);
  if (auto extract = dyn_cast<ExtractOp>(op))
    moveToDefinition(extract);
  hoist(op);
  return {};
}

Value Simplifier::fold(Operation *op) {
  auto constants = llvm::map_to_vector<4>(op->getOperands(), getConstant);
  SmallVector<OpFoldResult, 1> folded;
  if (failed(op->fold(constants, folded)) || folded.empty())
    return {};
  if (auto value = dyn_cast<Value>(folded.front()))
    return value;
  return pool.get(op->getResult(0).getType(), cast<Attribute>(folded.front()));
}

/// Ignores the order of a commutative op's operands. All 64 bits are kept,
/// because a collision would make the output depend on addresses.
static llvm::hash_code hashOp(Operation *op) {
  uint64_t operands = 0;
  for (Value operand : op->getOperands())
    operands += hash_value(operand);
  if (op->getNumOperands() > 2 || !isa<AddOp, MulOp, AndOp, OrOp, XorOp>(op))
    for (Value operand : op->getOperands())
      operands = operands * 31 + hash_value(operand);
  size_t properties =
      op->getPropertiesStorageSize() > 0 ? size_t(op->hashProperties()) : 0;
  return llvm::hash_combine(op->getName().getAsOpaquePointer(), operands,
                            properties,
                            op->getResult(0).getType().getAsOpaquePointer());
}

static bool areEqual(Operation *lhs, Operation *rhs) {
  if (lhs->getName() != rhs->getName() ||
      lhs->getResult(0).getType() != rhs->getResult(0).getType() ||
      lhs->getRawDictionaryAttrs() != rhs->getRawDictionaryAttrs())
    return false;
  if (lhs->getPropertiesStorageSize() > 0 &&
      !lhs->getName().compareOpProperties(lhs->getPropertiesStorage(),
                                          rhs->getPropertiesStorage()))
    return false;
  return llvm::equal(lhs->getOperands(), rhs->getOperands()) ||
         (lhs->hasTrait<OpTrait::IsCommutative>() &&
          llvm::equal(lhs->getOperands(), llvm::reverse(rhs->getOperands())));
}

Operation *Simplifier::findEqual(Operation *op) {
  Operation *&latest = numbered[hashOp(op)];
  if (latest && openBlocks.contains(latest->getBlock()) && areEqual(latest, op))
    return latest;
  latest = op;
  return nullptr;
}

// Only an op that would run anyway is hoisted. Any other might read out of
// bounds, or give reverse mode an infinity to multiply by zero.
void Simplifier::hoist(Operation *op) {
  for (OpenLoop &loop : llvm::reverse(loops)) {
    if (op->getBlock() != loop.body || !loop.isReached ||
        loop.hoisted == hoistedPerLoop ||
        llvm::any_of(op->getOperands(), [&](Value operand) {
          return operand.getParentBlock() == loop.body;
        }))
      return;
    ++loop.hoisted;
    op->moveBefore(loop.body->getParentOp());
  }
}
