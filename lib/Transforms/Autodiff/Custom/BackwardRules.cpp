// Decides what reverse mode may do with the calls of a backward derivative.

#include "BackwardRules.h"

#include "../Analysis/Dataflow.h"
#include "../Types/Signature.h"
#include "Linearity.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// A function that calls `rule` with zero gradients, and returns those that it
/// gives back.
static OwningOpRef<FuncOp> callWithZeros(Context &context, FuncOp primal,
                                         FuncOp rule,
                                         const BackwardSignature &signature) {
  Builder builder(rule.getLoc(), rule.getContext());
  OwningOpRef<FuncOp> trial =
      createScratchFunction(builder, rule, rule.getArgumentTypes());
  Differentials differentials = context.getDifferentials(builder, rule);

  Values arguments;
  for (auto [parameter, argument] :
       llvm::zip(signature, trial->getArguments())) {
    Type type = getTypeAt(primal, parameter.primal);
    if (!parameter.active || context.types.isPointerLike(type))
      arguments.push_back(argument);
    else if (parameter.primal.input)
      arguments.push_back(
          differentials.join({differentials.split(argument, type).primal, {}},
                             argument.getType()));
    else
      arguments.push_back(
          differentials.toDifferential(type, {}, argument.getType()));
  }
  auto call = CallOp::create(builder, rule, arguments);

  Values gradients;
  for (const BackwardParameter &parameter : signature) {
    Type type = getTypeAt(primal, parameter.primal);
    if (!parameter.givesAdjoint() || context.types.isPointerLike(type))
      continue;
    Value pair = call.getResult(parameter.derivative.result.value_or(0));
    if (Value gradient = differentials.split(pair, type).tangent)
      gradients.push_back(gradient);
  }
  finishScratchFunction(builder, gradients);
  return trial;
}

/// Whether `function` does nothing to memory but add floats atomically.
static bool onlyAccumulates(Context &context, FuncOp function,
                            DenseSet<Operation *> &visited) {
  if (!visited.insert(function).second)
    return true;
  if (function.isDeclaration())
    return false;
  WalkResult walk = function.getBody().walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op))
      return WalkResult(
          success(onlyAccumulates(context, context.getCallee(call), visited)));
    auto atomic = dyn_cast<AtomicOp>(op);
    return WalkResult(
        success(atomic ? atomic.getKind() == AtomicKind::Add &&
                             op->use_empty() && isFloatShaped(atomic.getType())
                       : context.effects.getOwnEffects(op).isPure()));
  });
  return !walk.wasInterrupted();
}

static BackwardKind classifyRule(Context &context, FuncOp primal, FuncOp rule) {
  DenseSet<Operation *> visited;
  if (!onlyAccumulates(context, rule, visited))
    return BackwardKind::Any;
  FailureOr<BackwardSignature> signature = matchBackward(primal, rule);
  if (failed(signature))
    return BackwardKind::Any;
  OwningOpRef<FuncOp> trial = callWithZeros(context, primal, rule, *signature);
  openCalls(context, *trial);
  Zeros zeros(*trial, {});
  BackwardKind kind = BackwardKind::Additive;
  trial->getBody().walk([&](Operation *op) {
    if (!isa<ReturnOp, AtomicOp>(op)) {
      if (!context.effects.getOwnEffects(op).isPure())
        kind = BackwardKind::Any;
      return;
    }
    // Simplifying has made a constant of each zero that met no unknown factor.
    for (Value value : op->getOperands())
      if (!zeros.contains(value))
        kind = BackwardKind::Any;
      else if (holdsType(value.getType(), isFloatShaped) && !getConstant(value))
        kind = std::min(kind, BackwardKind::Linear);
  });
  return kind;
}

static BackwardKind classifyAfresh(Context &context, FuncOp primal) {
  if (FuncOp substitute = context.resolve(primal.getPrimalSubstituteAttr()))
    return classifyBackward(context, substitute);
  if (FuncOp rule = context.resolve(primal.getBackwardDerivativeAttr()))
    return rule.getPropagatePassAttr() ? BackwardKind::Any
                                       : classifyRule(context, primal, rule);
  // What autodiff generates is linear if the rules that it calls are.
  BackwardKind kind = BackwardKind::Linear;
  primal.walk([&](CallOp call) {
    if (call.getDerivativeFlow() == DerivativeFlow::Through)
      kind = std::min(kind, classifyBackward(context, context.getCallee(call)));
  });
  return kind;
}

BackwardKind classifyBackward(Context &context, FuncOp primal) {
  if (auto [known, isNew] =
          context.backwardKinds.try_emplace(primal, BackwardKind::Any);
      !isNew)
    return known->second;
  BackwardKind kind = classifyAfresh(context, primal);
  return context.backwardKinds[primal] = kind;
}

} // namespace mlir::slangir::autodiff
