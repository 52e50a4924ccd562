// Gathers a function and its callees into the one body that is differentiated.

#include "Flatten.h"

#include "Emit/ControlFlow.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Types/Signature.h"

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
  LogicalResult expand(PendingCall pending);
  FailureOr<CallOp> callForwardDerivative(CallOp call);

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

LogicalResult Flattener::expand(PendingCall pending) {
  CallOp call = pending.call;
  FuncOp callee = context.getCallee(call);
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
  Checkpointing checkpointing = context.getCheckpointing(call);
  auto mark = CheckpointingAttr::get(loc.getContext(), checkpointing);
  inlineCall(call, callee);

  Block::iterator first =
      before ? std::next(before->getIterator()) : block->begin();
  for (Operation &copy : llvm::make_range(first, after->getIterator()))
    copy.walk([&](Operation *op) {
      if (checkpointing != Checkpointing::Default && !isa<ConstantOp>(op))
        op->setDiscardableAttr(checkpointingAttrName, mark);
      if (auto inner = dyn_cast<CallOp>(op))
        worklist.push_back({inner, pending.within});
    });
  return success();
}

/// Replaces `y = f(x)` with a call of f's forward derivative at a zero tangent
/// that carries the derivative of x. The tangent that comes back is linear in
/// that one, so sweeping back from it transposes the user's code.
FailureOr<CallOp> Flattener::callForwardDerivative(CallOp call) {
  FuncOp callee = context.getCallee(call);
  FuncOp derivative = context.getDerivative(call, Sweep::Forward);
  if (failed(matchForward(callee, derivative)))
    return failure();
  Builder builder(call.getLoc(), call);
  Differentials differentials = context.getDifferentials(builder, derivative);
  auto attach = [&](Value value, Value source) -> Value {
    return AttachTangentOp::create(builder, value, source);
  };
  auto createPlainZero = [&](Type type) {
    return createZero(builder, builder.getLoc(), type);
  };

  Values arguments;
  for (auto [input, pair] :
       llvm::zip(call.getArguments(), derivative.getArgumentTypes())) {
    Type tangent = context.types.get(input.getType());
    if (input.getType() != pair && context.types.isPointerLike(input.getType()))
      return emitError(call.getLoc())
             << "'" << callee.getDisplayName()
             << "' takes a differentiable pointer type, so reverse mode needs "
                "its [BackwardDerivative]";
    Dual dual{input, {}};
    if (tangent) {
      Value zero = createPlainZero(tangent);
      dual = {attach(input, zero), attach(zero, input)};
    }
    arguments.push_back(differentials.join(dual, pair));
  }

  auto replacement = CallOp::create(builder, derivative, arguments);
  for (auto [result, pair] :
       llvm::zip(call.getResults(), replacement.getResults())) {
    auto [value, tangent] = differentials.split(pair, result.getType());
    if (Type type = context.types.get(result.getType()))
      value = attach(value, tangent ? tangent : createPlainZero(type));
    result.replaceAllUsesWith(value);
  }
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
  if (kind == CallKind::Inlined || (kind == CallKind::Outlined && isRoot))
    return expand(pending);
  if (kind != CallKind::Transposed || isReplaced)
    return success();
  FailureOr<CallOp> forward = callForwardDerivative(call);
  return failed(forward) ? failure() : expand({*forward, enterReplacement()});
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
      FuncOp::create(builder, primal.getName(), primal.getFunctionType());
  flat->setValueForm(true);
  Block *body = flat->addEntryBlock();
  builder.setInsertionPointToEnd(body);
  auto root = CallOp::create(builder, primal, body->getArguments());
  ReturnOp::create(builder, root.getResults());

  if (failed(Flattener(context, sweep).run(root)))
    return {};
  simplify(*flat, context.effects);
  if (sweep == Sweep::Reverse) {
    structureControlFlow(*flat, context.effects);
    simplify(*flat, context.effects);
  }
  return flat;
}

} // namespace mlir::slangir::autodiff
