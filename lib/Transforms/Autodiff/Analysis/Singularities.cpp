// Finds the values that may be NaN or infinite for ordinary inputs.

#include "Singularities.h"

#include "Dataflow.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

static bool hasRestrictedDomain(Operation *op) {
  if (isa<DivOp, RemOp>(op))
    return !getConstant(op->getOperand(1));
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         llvm::is_contained({"asin", "acos", "acosh", "atanh", "log", "log2",
                             "pow", "sqrt", "rsqrt", "normalize"},
                            intrinsic.getIntrinsicName());
}

DenseSet<Value> findSingularValues(Block &body) {
  DenseSet<Value> singular;
  Values worklist;
  auto mark = [&](Value value) {
    if (value && !getScalarType(value.getType()).isInteger() &&
        singular.insert(value).second)
      worklist.push_back(value);
  };
  body.walk([&](Operation *op) {
    if (hasRestrictedDomain(op))
      mark(op->getResult(0));
  });
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      for (Value successor : getSuccessors(use))
        mark(successor);
  return singular;
}

} // namespace mlir::slangir::autodiff
