// Finds the values that may be infinite although the inputs are ordinary.

#include "Infinities.h"

#include "Dataflow.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

static bool hasGrowth(Operation *op, IntrinsicGrowth growth) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic && intrinsic.getInfo().growth == growth;
}

static bool hasPole(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getInfo().hasPole;
  return isa<DivOp>(op) && !getConstant(op->getOperand(1));
}

/// Whether an infinity at `use` can make the user's result infinite.
static bool passesInfinity(OpOperand &use) {
  Operation *op = use.getOwner();
  return !(isa<DivOp>(op) && use.getOperandNumber() == 1) &&
         !hasGrowth(op, IntrinsicGrowth::Bounded);
}

static DenseSet<Value> findDependents(Values worklist) {
  DenseSet<Value> reached(worklist.begin(), worklist.end());
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      if (passesInfinity(use))
        for (Value next : getSuccessors(use))
          if (!getScalarType(next.getType()).isInteger() &&
              reached.insert(next).second)
            worklist.push_back(next);
  return reached;
}

static bool isExponential(Operation *op) {
  return hasGrowth(op, IntrinsicGrowth::Exponential);
}

/// Looks no deeper than the callee's own body.
static bool mayCallExponential(CallOp call, const Context &context) {
  return containsOp(context.getCallee(call), [](Operation *op) {
    return isa<CallOp>(op) || isExponential(op);
  });
}

Infinities::Infinities(const Context &context, Block &body, bool inArguments) {
  Values exponentials;
  Values poles;
  if (inArguments)
    llvm::append_range(exponentials, body.getArguments());
  body.walk([&](Operation *op) {
    auto call = dyn_cast<CallOp>(op);
    if (call ? mayCallExponential(call, context) : isExponential(op))
      llvm::append_range(exponentials, op->getResults());
    else if (hasPole(op))
      poles.push_back(op->getResult(0));
  });
  overflowing = findDependents(std::move(exponentials));
  quotients = findDependents(std::move(poles));
}

} // namespace mlir::slangir::autodiff
