// Evaluates the values in a loop, given constants for its arguments.

#include "LoopEvaluator.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

/// Bounds the search, so that one query cannot walk the whole function.
static constexpr unsigned maxDepth = 32;

LoopEvaluator::LoopEvaluator(LoopOp loop)
    : body(loop.getBody()),
      arguments(llvm::map_to_vector(loop.getInits(), getConstant)) {}

void LoopEvaluator::setArguments(ArrayRef<Attribute> values) {
  arguments.assign(values.begin(), values.end());
  known.clear();
}

std::optional<bool> LoopEvaluator::evaluateCondition(IfOp branch) {
  if (auto truth =
          dyn_cast_if_present<BoolAttr>(evaluate(branch.getCondition())))
    return truth.getValue();
  return std::nullopt;
}

Attribute LoopEvaluator::evaluateArgument(BlockArgument argument) {
  if (argument.getOwner() == body)
    return arguments[argument.getArgNumber()];
  auto loop = dyn_cast<LoopOp>(argument.getOwner()->getParentOp());
  return loop && firstIterations
             ? evaluate(loop.getInits()[argument.getArgNumber()])
             : Attribute();
}

Attribute LoopEvaluator::evaluateBranch(IfOp branch, unsigned result,
                                        unsigned depth) {
  auto truth =
      dyn_cast_if_present<BoolAttr>(evaluate(branch.getCondition(), depth));
  Attribute common;
  for (Operation *yield : getYields(branch)) {
    bool isThen = yield->getBlock() == branch.getThenBlock();
    if (truth && truth.getValue() != isThen)
      continue;
    Attribute given = evaluate(yield->getOperand(result), depth);
    if (!given || (common && common != given))
      return {};
    common = given;
  }
  return common;
}

/// Whether `op` is known only once all its operands are.
static bool needsAllOperands(Operation *op) {
  return !isa<AndOp, OrOp, SelectOp>(op) ||
         !op->getOperand(0).getType().isInteger(1);
}

Attribute LoopEvaluator::evaluateOp(Operation *op, unsigned depth) {
  bool needsAll = needsAllOperands(op);
  SmallVector<Attribute, 4> operands;
  for (Value operand : op->getOperands()) {
    operands.push_back(evaluate(operand, depth));
    if (needsAll && !operands.back())
      return {};
  }
  SmallVector<OpFoldResult, 1> folded;
  if (failed(op->fold(operands, folded)) || folded.empty())
    return {};
  if (auto value = dyn_cast<Value>(folded.front()))
    return evaluate(value, depth);
  return cast<Attribute>(folded.front());
}

Attribute LoopEvaluator::evaluate(Value value, unsigned depth) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return evaluateArgument(argument);
  if (Attribute constant = getConstant(value))
    return constant;
  if (auto found = known.find(value); found != known.end())
    return found->second;

  auto result = cast<OpResult>(value);
  Operation *op = result.getOwner();
  Attribute constant;
  if (depth == maxDepth)
    return {};
  if (auto branch = dyn_cast<IfOp>(op))
    constant = evaluateBranch(branch, result.getResultNumber(), depth + 1);
  else if (op->getNumRegions() == 0 && op->getNumResults() == 1)
    constant = evaluateOp(op, depth + 1);
  return known[value] = constant;
}

bool LoopEvaluator::mayEverKnow(Value value, unsigned depth,
                                DenseMap<Value, bool> &seen) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() == 0)
    return evaluate(value) != nullptr;
  if (depth == maxDepth || isa<IfOp>(op))
    return true;
  if (auto found = seen.find(value); found != seen.end())
    return found->second;
  auto mayKnow = [&](Value operand) {
    return mayEverKnow(operand, depth + 1, seen);
  };
  bool may = needsAllOperands(op) ? llvm::all_of(op->getOperands(), mayKnow)
                                  : llvm::any_of(op->getOperands(), mayKnow);
  return seen[value] = may;
}

bool LoopEvaluator::mayEverKnow(ValueRange values) {
  DenseMap<Value, bool> seen;
  return llvm::any_of(values,
                      [&](Value value) { return mayEverKnow(value, 0, seen); });
}
