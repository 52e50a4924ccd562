// Reports a function that has only a backward derivative, where forward mode
// needs more.

#include "BackwardOnly.h"

#include "../Analysis/Dataflow.h"
#include "../Forward/Rules.h"
#include "LossFlow.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"

namespace mlir::slangir::autodiff {

static bool isTangentWanted(Context &context, const Activity &activity,
                            CallOp source, ValueRange outputs) {
  // Without a result, the call is there to put its derivative in memory.
  if (llvm::none_of(source.getResultTypes(), holdsFloats))
    return true;
  SetVector<Value> reached(llvm::from_range, source.getResults());
  for (size_t next = 0; next != reached.size(); ++next) {
    Value value = reached[next];
    if (!holdsFloats(value.getType()))
      continue;
    if (llvm::is_contained(outputs, value))
      return true;
    for (OpOperand &use : value.getUses()) {
      Operation *user = use.getOwner();
      auto call = dyn_cast<CallOp>(user);
      if (call && activity.isRequired(call))
        return true;
      bool isConstant =
          call &&
          context.classify(call, Sweep::Forward) == CallKind::Constant &&
          !dropsTangent(context, call);
      if (!isConstant && !isa<DetachOp>(user) && !isPiecewiseConstant(user))
        reached.insert_range(getSuccessors(use));
    }
  }
  return false;
}

bool dropsTangent(Context &context, CallOp call) {
  return call.getDerivativeFlow() == DerivativeFlow::Through &&
         context.getCallee(call).getBackwardDerivativeAttr() &&
         !context.getCallee(call).getForwardDerivativeAttr() &&
         context.classify(call, Sweep::Forward) == CallKind::Constant;
}

bool hidesTangent(Context &context, CallOp call) {
  if (!dropsTangent(context, call))
    return false;
  CallGraph graph(context.getCallee(call).getOperation(), context.symbols);
  return llvm::any_of(graph.getDefinitions(), [&](FuncOp function) {
    return function.getForwardDerivativeAttr() &&
           context.nesting.isSource(function) &&
           !context.leavesToOuter(function, Sweep::Forward);
  });
}

void reportBackwardOnly(Context &context, const Activity &activity,
                        ArrayRef<CallOp> calls, ValueRange outputs) {
  for (CallOp call : calls)
    if (isTangentWanted(context, activity, call, outputs))
      emitNumberedWarning(call.getLoc(), lostDerivativeWarning)
          << "'" << context.getCallee(call).getDisplayName()
          << "' has only a backward derivative, so its forward one is zero; "
             "mark it [Differentiable] or give it a [ForwardDerivative]";
}

} // namespace mlir::slangir::autodiff
