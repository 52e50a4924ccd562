// Gathers a function and its callees into the one body that is differentiated.

#include "Flatten.h"

#include "Custom/ForwardRules.h"
#include "Custom/Linearity.h"
#include "Emit/ControlFlow.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Split/HandwrittenPasses.h"

#include <deque>

namespace mlir::slangir::autodiff {
namespace {

/// A function whose call was replaced by its substitute or its forward
/// derivative. Either may call the function itself, and that call must stay.
struct Replacement {
  FuncOp function;
  const Replacement *outer;
};

struct PendingCall {
  CallOp call;
  const Replacement *within;
};

class Flattener {
public:
  Flattener(Context &context, Sweep sweep) : context(context), sweep(sweep) {}

  LogicalResult run(CallOp root);

private:
  LogicalResult visit(PendingCall pending, bool isRoot);
  LogicalResult expand(PendingCall pending, FuncOp callee,
                       Checkpointing checkpointing);
  CallOp callLinearRule(CallOp call, FuncOp rule);

  Context &context;
  Sweep sweep;
  SmallVector<PendingCall> worklist;
  std::deque<Replacement> replacements;
  uint64_t size = 0;
};

} // namespace

static bool isBeingReplaced(FuncOp function, const Replacement *within) {
  for (; within; within = within->outer)
    if (within->function == function)
      return true;
  return false;
}

LogicalResult Flattener::expand(PendingCall pending, FuncOp callee,
                                Checkpointing checkpointing) {
  CallOp call = pending.call;
  if (callee.isDeclaration())
    return emitError(call.getLoc())
           << "cannot differentiate '" << callee.getDisplayName() << "', "
           << (callee.getDerivativeAttr() ? "which is defined by itself"
                                          : "which has no body");

  Location loc = call.getLoc();
  callee.getBody().walk([&](Operation *) { ++size; });
  if (size > shader::limits::functionOperations)
    return emitError(loc) << "differentiating this call takes more than "
                          << shader::limits::functionOperations
                          << " operations";

  Block *block = call->getBlock();
  Operation *before = call->getPrevNode();
  Operation *after = call->getNextNode();
  auto mark = CheckpointingAttr::get(loc.getContext(), checkpointing);
  inlineCall(call, callee);

  Block::iterator first =
      before ? std::next(before->getIterator()) : block->begin();
  for (Operation &copy : llvm::make_range(first, after->getIterator()))
    copy.walk([&](Operation *op) {
      if (sweep == Sweep::Reverse && checkpointing != Checkpointing::Default &&
          !isa<ConstantOp>(op))
        op->setDiscardableAttr(checkpointingAttrName, mark);
      if (auto inner = dyn_cast<CallOp>(op))
        worklist.push_back({inner, pending.within});
    });
  return success();
}

/// Replaces `y = f(x)` with a call of the linear form of f's JVP rule. The
/// tangent argument has the value zero, but its own derivative is that of x,
/// and y takes its derivative from the tangent result. Differentiating this
/// call in reverse therefore transposes the rule.
CallOp Flattener::callLinearRule(CallOp call, FuncOp rule) {
  Builder builder(call.getLoc(), call);
  auto attach = [&](Value value, Value source) -> Value {
    return AttachTangentOp::create(builder, value, source);
  };
  Values arguments = call.getArguments();
  for (auto [index, input] : llvm::enumerate(call.getArguments()))
    if (Type tangent = context.types.get(input.getType())) {
      Value zero = createZero(builder, builder.getLoc(), tangent);
      arguments[index] = attach(input, zero);
      arguments.push_back(attach(zero, input));
    }

  auto replacement = CallOp::create(builder, rule, arguments);
  unsigned nextTangent = call.getNumResults();
  for (auto [result, value] :
       llvm::zip(call.getResults(), replacement.getResults()))
    result.replaceAllUsesWith(
        context.types.get(result.getType())
            ? attach(value, replacement.getResult(nextTangent++))
            : value);
  call.erase();
  return replacement;
}

LogicalResult Flattener::visit(PendingCall pending, bool isRoot) {
  CallOp call = pending.call;
  if (call.getDerivativeFlow() != DerivativeFlow::Through)
    return success();
  FuncOp callee = context.getCallee(call);
  auto enterReplacement = [&] {
    return &replacements.emplace_back(Replacement{callee, pending.within});
  };
  bool isReplaced = isBeingReplaced(callee, pending.within);

  if (FuncOp substitute = context.resolve(callee.getPrimalSubstituteAttr());
      substitute && !isReplaced) {
    call.setCallee(substitute.getName());
    return visit({call, enterReplacement()}, isRoot);
  }
  CallKind kind = context.classify(call, sweep);
  Checkpointing checkpointing = context.getCheckpointing(call);
  if (kind == CallKind::Inlined || (kind == CallKind::Outlined && isRoot))
    return expand(pending, callee, checkpointing);
  if (kind == CallKind::Custom && sweep == Sweep::Reverse &&
      context.getDerivative(call, sweep).getPropagatePassAttr())
    return callPrimalPass(context, call);
  if (kind != CallKind::Transposed || isReplaced)
    return success();
  FuncOp rule = getLinearRule(context, call);
  return rule ? expand({callLinearRule(call, rule), enterReplacement()}, rule,
                       checkpointing)
              : failure();
}

LogicalResult Flattener::run(CallOp root) {
  if (failed(visit({root, nullptr}, /*isRoot=*/true)))
    return failure();
  while (!worklist.empty())
    if (failed(visit(worklist.pop_back_val(), /*isRoot=*/false)))
      return failure();
  return success();
}

OwningOpRef<FuncOp> flatten(Context &context, FuncOp primal, Sweep sweep) {
  Builder builder(primal.getLoc(), primal.getContext());
  OwningOpRef<FuncOp> flat =
      createScratchFunction(builder, primal, primal.getArgumentTypes());
  auto root = CallOp::create(builder, primal, flat->getArguments());
  finishScratchFunction(builder, root.getResults());

  if (failed(Flattener(context, sweep).run(root)))
    return {};
  simplify(*flat, context.effects);
  if (sweep == Sweep::Reverse) {
    if (failed(verifyStoredTangents(context, *flat)))
      return {};
    structureControlFlow(*flat, context.effects);
    simplify(*flat, context.effects);
  }
  return flat;
}

} // namespace mlir::slangir::autodiff
