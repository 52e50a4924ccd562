// What can be proven of how a handwritten rule uses its derivatives.

#include "Linearity.h"

#include "../Analysis/Dataflow.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

namespace mlir::slangir::autodiff {

/// Past this many ops, a rule's remaining calls stay, and nothing is proven of
/// what passes through them.
static constexpr uint64_t largestOpenRule = 20000;

OwningOpRef<FuncOp> createScratchFunction(Builder &builder, FuncOp namesake,
                                          TypeRange inputs) {
  builder.clearInsertionPoint();
  OwningOpRef<FuncOp> function = FuncOp::create(
      builder, namesake.getName(), builder.getFunctionType(inputs, {}));
  function->setValueForm(true);
  builder.setInsertionPointToEnd(function->addEntryBlock());
  return function;
}

void finishScratchFunction(Builder &builder, ValueRange results) {
  auto function =
      cast<FuncOp>(ReturnOp::create(builder, results)->getParentOp());
  function.setFunctionType(
      builder.getFunctionType(function.getArgumentTypes(), results.getTypes()));
}

SetVector<FuncOp> openCalls(Context &context, FuncOp function) {
  SetVector<FuncOp> opened;
  SmallVector<CallOp> calls;
  function.walk([&](CallOp call) { calls.push_back(call); });
  for (uint64_t size = 0; !calls.empty() && size < largestOpenRule;) {
    CallOp call = calls.pop_back_val();
    FuncOp callee = context.getCallee(call);
    if (callee.isDeclaration() || callee.hasCustomRule() ||
        callee.getDifferentiability() == Differentiability::Assumed)
      continue;
    callee.walk([&](Operation *) { ++size; });
    inlineCall(call, callee, &calls);
    opened.insert(callee);
  }
  simplify(function, context.effects);
  return opened;
}

static bool hasFloats(Value value) {
  return holdsType(value.getType(), isFloatShaped);
}

/// Whether the user only passes the operand on, to a result or an argument.
static bool isPassedOn(OpOperand &use) {
  return isa<LoopOp, ExitOpInterface>(use.getOwner());
}

bool Zeros::givesZero(Operation *op) const {
  auto isZero = [&](Value value) { return contains(value); };
  if (isa<ConstantOp>(op))
    return isConstantOf(op->getResult(0), &APFloat::isZero);
  switch (isa<DetachOp>(op) ? Linearity::Linear : getLinearity(op)) {
  case Linearity::None:
    return op->getNumRegions() > 0;
  case Linearity::Linear:
    return llvm::all_of(op->getOperands(), isZero);
  case Linearity::Bilinear:
    return llvm::any_of(op->getOperands(), isZero);
  case Linearity::LinearInFirst:
    return isZero(op->getOperand(0));
  }
  llvm_unreachable("unknown linearity");
}

// The analysis is optimistic: each value counts as zero until shown otherwise,
// so a loop that sums zeros gives a zero.
Zeros::Zeros(FuncOp function, ValueRange zeros) {
  Values worklist;
  auto exclude = [&](ValueRange values) {
    for (Value value : values)
      if (hasFloats(value) && others.insert(value).second)
        worklist.push_back(value);
  };
  for (Value argument : function.getArguments())
    if (!llvm::is_contained(zeros, argument))
      exclude(argument);
  function.getBody().walk([&](Operation *op) {
    if (!givesZero(op))
      exclude(op->getResults());
  });
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      if (isPassedOn(use) || !givesZero(use.getOwner()))
        exclude(getSuccessors(use));
}

TangentFlow::TangentFlow(Context &context, ValueRange tangents)
    : dependents(tangents.begin(), tangents.end()) {
  Values worklist = tangents;
  auto visit = [&](OpOperand &use) {
    Operation *op = use.getOwner();
    for (Value next : getSuccessors(use)) {
      isLinear &= hasFloats(next);
      if (dependents.insert(next).second)
        worklist.push_back(next);
    }
    if (isPassedOn(use))
      return;
    if (Effects own = context.effects.getOwnEffects(op);
        own.writes || own.convergent)
      effects.insert(op);
    if (isa<StoreOp>(op) || (isa<AtomicOp>(op) && op->use_empty()))
      return;
    Linearity linearity = getLinearity(op);
    bool isFirst = use.getOperandNumber() == 0;
    if (linearity == Linearity::Bilinear)
      isLinear &= !dependents.contains(op->getOperand(isFirst ? 1 : 0));
    else
      isLinear &= linearity == Linearity::Linear ||
                  (linearity == Linearity::LinearInFirst && isFirst);
  };
  while (!worklist.empty())
    llvm::for_each(worklist.pop_back_val().getUses(), visit);
}

} // namespace mlir::slangir::autodiff
