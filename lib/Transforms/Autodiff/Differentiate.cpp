// Defines every derivative that the module declares, innermost first.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "Checkpoint/Report.h"
#include "Flatten.h"
#include "Forward/DefineForward.h"
#include "Reverse/DefineBackward.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Types/Signature.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_DIFFERENTIATEPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {

class Differentiator {
public:
  Differentiator(ModuleOp module, uint64_t tapeBudget)
      : context(module), tapeBudget(tapeBudget) {}

  /// Defines the derivatives that `function` is, or may call.
  LogicalResult defineReachable(FuncOp function);

  CheckpointReport report;
  Context context;

private:
  LogicalResult define(FuncOp derivative, FuncOp primal);
  LogicalResult defineOutlined(FuncOp flat, Sweep sweep);

  uint64_t tapeBudget;
  DenseSet<Operation *> visited;
};

struct DifferentiatePass
    : slangir::impl::DifferentiatePassBase<DifferentiatePass> {
  using Base::Base;
  void runOnOperation() override;
};

} // namespace

static bool isPending(FuncOp function) {
  return function.isDeclaration() && function.getDerivativeAttr();
}

static Modes getMode(FuncOp derivative) {
  bool isForward =
      derivative.getDerivativeAttr().getMode() == DerivativeMode::Forward;
  return {isForward, !isForward};
}

/// Makes `derivative` a call of the user's own, if that has its very signature.
static bool defineAsCustom(Context &context, FuncOp derivative, FuncOp primal) {
  DerivativeMode mode = derivative.getDerivativeAttr().getMode();
  FuncOp custom = context.resolve(mode == DerivativeMode::Forward
                                      ? primal.getForwardDerivativeAttr()
                                      : primal.getBackwardDerivativeAttr());
  if (!custom || context.isInner() || primal.getPrimalSubstituteAttr() ||
      mode == DerivativeMode::ValueAndBackward ||
      custom.getFunctionType() != derivative.getFunctionType())
    return false;
  autodiff::Builder builder = startBody(derivative);
  auto call = CallOp::create(builder, custom, derivative.getArguments());
  ReturnOp::create(builder, call.getResults());
  return true;
}

LogicalResult Differentiator::defineOutlined(FuncOp flat, Sweep sweep) {
  SetVector<FuncOp> derivatives;
  flat.walk([&](CallOp call) {
    if (context.classify(call, sweep) == CallKind::Outlined)
      derivatives.insert(context.getDerivative(call, sweep));
  });
  return success(llvm::all_of(derivatives, [&](FuncOp derivative) {
    return succeeded(defineReachable(derivative));
  }));
}

LogicalResult Differentiator::define(FuncOp derivative, FuncOp primal) {
  if (defineAsCustom(context, derivative, primal))
    return success();
  bool isForward = getMode(derivative).forward;
  Sweep sweep = isForward ? Sweep::Forward : Sweep::Reverse;
  OwningOpRef<FuncOp> flat = flatten(context, primal, sweep);
  if (!flat || failed(defineOutlined(*flat, sweep)))
    return failure();
  if (isForward)
    return defineForward(context, derivative, *flat);

  FailureOr<Checkpoints> checkpoints =
      defineBackward(context, derivative, primal, *flat, tapeBudget);
  if (failed(checkpoints))
    return failure();
  if (!context.isInner())
    report.add(primal, std::move(*checkpoints));
  return success();
}

LogicalResult Differentiator::defineReachable(FuncOp function) {
  if (!function || !visited.insert(function).second)
    return success();
  if (!function.getValueForm())
    return function.emitError("autodiff needs functions in value form; run "
                              "slangir-promote first");
  if (isPending(function)) {
    FuncOp primal = context.resolve(function.getDerivativeAttr().getPrimal());
    if (!primal)
      return function.emitError("the primal of this derivative is no function");
    Modes outer = context.nesting.getOuterModes(function);
    primal = context.nesting.getVariant(primal, outer | getMode(function));
    llvm::SaveAndRestore within(context.outerModes, outer);
    if (failed(defineReachable(primal)) || failed(define(function, primal)))
      return failure();
    context.effects.invalidate(function);
    // The rules that it calls may call derivatives in their turn.
    if (!outer)
      return success();
    context.nesting.redirectCalls(function, outer);
  }

  SetVector<FuncOp> reached;
  function.walk([&](CallOp call) { reached.insert(context.getCallee(call)); });
  for (Attribute rule :
       {function.getPrimalSubstituteAttr(), function.getForwardDerivativeAttr(),
        function.getBackwardDerivativeAttr()}) {
    if (rule && !context.resolve(rule))
      return function.emitError() << rule << " is no function";
    if (rule)
      reached.insert(context.resolve(rule));
  }
  for (FuncOp callee : reached)
    if (failed(defineReachable(callee)))
      return failure();
  return success();
}

void DifferentiatePass::runOnOperation() {
  ModuleOp module = getOperation();
  auto pending = llvm::filter_to_vector(module.getOps<FuncOp>(), isPending);
  CheckpointReport report;
  if (!pending.empty()) {
    Differentiator differentiator(module, tapeBudget);
    for (FuncOp derivative : pending)
      if (failed(differentiator.defineReachable(derivative)))
        return signalPassFailure();
    report = std::move(differentiator.report);
    differentiator.context.eraseUndefined();
    module.getBody()->walk([](Operation *op) {
      if (!isa<FuncOp>(op))
        op->removeDiscardableAttr(checkpointingAttrName);
    });
  }
  if (reportCheckpoints)
    report.emit(module.getLoc());
}
