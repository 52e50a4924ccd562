// Defines every derivative that the module declares, innermost first.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "Checkpoint/Checkpoint.h"
#include "Checkpoint/Residuals.h"
#include "Flatten.h"
#include "Forward/DefineForward.h"
#include "Reverse/DefineBackward.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Split/DefineSplit.h"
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
      : context(module), module(module), tapeBudget(tapeBudget) {}

  /// Defines the derivatives that `function` is, or may call. With `mayDefer`,
  /// `function` itself need not be checkpointed.
  LogicalResult defineReachable(FuncOp function, bool mayDefer = false);
  LogicalResult defineContext(ContextDefinitionOp definition);
  /// Turns each derivative that still awaits checkpointing into valid IR, and
  /// returns whether there was one.
  bool finish();

  CheckpointReport report;

private:
  LogicalResult define(FuncOp derivative, FuncOp primal);
  LogicalResult defineSplitPass(FuncOp pass, FuncOp primal);
  OwningOpRef<FuncOp> prepare(FuncOp primal, Sweep sweep);
  LogicalResult checkpoint(FuncOp derivative);

  Context context;
  ModuleOp module;
  uint64_t tapeBudget;
  DenseSet<Operation *> visited;
  /// The backward derivatives that are not checkpointed yet.
  DenseMap<Operation *, Reversal> deferred;
};

struct DifferentiatePass
    : slangir::impl::DifferentiatePassBase<DifferentiatePass> {
  using Base::Base;
  void runOnOperation() override;
};

} // namespace

static Modes getMode(FuncOp derivative) {
  bool isForward =
      derivative.getDerivativeAttr().getMode() == DerivativeMode::Forward;
  return {isForward, !isForward};
}

/// Defines `derivative` as a call of the handwritten rule, if there is one with
/// exactly the same signature.
static bool defineAsCustom(Context &context, FuncOp derivative, FuncOp primal) {
  DerivativeMode mode = derivative.getDerivativeAttr().getMode();
  FuncOp custom = context.resolve(mode == DerivativeMode::Forward
                                      ? primal.getForwardDerivativeAttr()
                                      : primal.getBackwardDerivativeAttr());
  bool isSplit = custom && custom.getPropagatePassAttr();
  if (!custom || isSplit != (mode == DerivativeMode::PrimalPass) ||
      context.isInner() || primal.getPrimalSubstituteAttr() ||
      mode == DerivativeMode::ValueAndBackward ||
      custom.getFunctionType() != derivative.getFunctionType())
    return false;
  autodiff::Builder builder = startBody(derivative);
  auto call = CallOp::create(builder, custom, derivative.getArguments());
  ReturnOp::create(builder, call.getResults());
  return true;
}

/// Flattens `primal`, and defines the derivatives of the callees that stay.
OwningOpRef<FuncOp> Differentiator::prepare(FuncOp primal, Sweep sweep) {
  OwningOpRef<FuncOp> flat = flatten(context, primal, sweep);
  if (!flat)
    return {};
  SetVector<FuncOp> derivatives;
  flat->walk([&](CallOp call) {
    if (context.classify(call, sweep) == CallKind::Outlined)
      derivatives.insert(context.getDerivative(call, sweep));
  });
  for (FuncOp derivative : derivatives)
    if (failed(defineReachable(derivative)))
      return {};
  return flat;
}

LogicalResult Differentiator::defineContext(ContextDefinitionOp definition) {
  llvm::SaveAndRestore outermost(context.outerModes, Modes());
  FuncOp primal = context.resolve(definition.getPrimalAttr());
  auto passes =
      llvm::filter_to_vector(module.getOps<FuncOp>(), [&](FuncOp function) {
        return function.isPendingDerivative() && isSplitPass(function) &&
               function.getDerivativeAttr().getPrimal() ==
                   definition.getPrimalAttr();
      });
  visited.insert_range(passes);
  FuncOp variant = context.nesting.getVariant(primal, {.reverse = true});
  if (failed(defineReachable(variant)))
    return failure();
  OwningOpRef<FuncOp> flat = prepare(variant, Sweep::Reverse);
  return flat ? defineSplit(context, definition, primal, *flat, passes,
                            tapeBudget, report)
              : failure();
}

LogicalResult Differentiator::defineSplitPass(FuncOp pass, FuncOp primal) {
  if (context.isInner())
    return emitError(primal.getLoc())
           << "'__apply' of '" << primal.getDisplayName()
           << "' cannot be used under another derivative; use 'bwd_diff' there";
  for (auto definition : module.getOps<ContextDefinitionOp>())
    if (definition.getPrimalAttr() == pass.getDerivativeAttr().getPrimal())
      return defineContext(definition);
  return defineAsCustom(context, pass, primal) ? success()
                                               : reportMismatch(primal, pass);
}

LogicalResult Differentiator::define(FuncOp derivative, FuncOp primal) {
  if (isSplitPass(derivative))
    return defineSplitPass(derivative, primal);
  if (defineAsCustom(context, derivative, primal))
    return success();
  bool isForward = getMode(derivative).forward;
  OwningOpRef<FuncOp> flat =
      prepare(primal, isForward ? Sweep::Forward : Sweep::Reverse);
  if (!flat)
    return failure();
  if (isForward)
    return defineForward(context, derivative, *flat);
  FailureOr<Reversal> reversal =
      defineBackward(context, derivative, primal, *flat);
  if (succeeded(reversal))
    deferred[derivative] = std::move(*reversal);
  return reversal;
}

LogicalResult Differentiator::checkpoint(FuncOp derivative) {
  auto found = deferred.find(derivative);
  if (found == deferred.end())
    return success();
  Reversal reversal = std::move(found->second);
  deferred.erase(found);
  FailureOr<Checkpoints> checkpoints =
      placeCheckpoints(context, reversal, tapeBudget);
  if (succeeded(checkpoints) && !context.nesting.getOuterModes(derivative))
    report.add(context.resolve(derivative.getDerivativeAttr().getPrimal()),
               std::move(*checkpoints));
  context.effects.invalidate(derivative);
  return checkpoints;
}

bool Differentiator::finish() {
  context.eraseUndefined();
  for (const Reversal &reversal : llvm::make_second_range(deferred))
    saveResiduals(reversal);
  return !deferred.empty();
}

LogicalResult Differentiator::defineReachable(FuncOp function, bool mayDefer) {
  if (!function)
    return success();
  if (!visited.insert(function).second)
    return mayDefer ? success() : checkpoint(function);
  if (!function.getValueForm())
    return function.emitError("autodiff needs functions in value form; run "
                              "slangir-promote first");
  if (function.isPendingDerivative()) {
    FuncOp primal = context.resolve(function.getDerivativeAttr().getPrimal());
    if (!primal)
      return function.emitError("the primal of this derivative is no function");
    Modes outer = context.nesting.getOuterModes(function);
    primal = context.nesting.getVariant(primal, outer | getMode(function));
    llvm::SaveAndRestore within(context.outerModes, outer);
    if (failed(defineReachable(primal)) || failed(define(function, primal)) ||
        (!mayDefer && failed(checkpoint(function))))
      return failure();
    context.effects.invalidate(function);
    // A variant's body calls rules, and those may call further derivatives.
    if (!outer)
      return success();
    context.nesting.redirectCalls(function, outer);
  }

  SetVector<FuncOp> reached;
  function.walk([&](CallOp call) { reached.insert(context.getCallee(call)); });
  for (Attribute rule :
       {function.getPrimalSubstituteAttr(), function.getForwardDerivativeAttr(),
        function.getBackwardDerivativeAttr(),
        function.getPropagatePassAttr()}) {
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
  auto pending = llvm::filter_to_vector(
      module.getOps<FuncOp>(), std::mem_fn(&FuncOp::isPendingDerivative));
  auto getDefinitions = [&] { return module.getOps<ContextDefinitionOp>(); };
  if (!awaitsAutodiff(module)) {
    if (reportCheckpoints)
      CheckpointReport().emitNone(module.getLoc());
    return;
  }

  Differentiator differentiator(module, tapeBudget);
  // Contexts come first, so that no other body has one of unknown size in it.
  while (!getDefinitions().empty())
    if (failed(differentiator.defineContext(*getDefinitions().begin())))
      return signalPassFailure();
  for (FuncOp derivative : pending)
    if (failed(differentiator.defineReachable(derivative, deferCheckpoints)))
      return signalPassFailure();
  bool isAnyDeferred = differentiator.finish();
  if (reportCheckpoints && !differentiator.report.emit() && !isAnyDeferred)
    differentiator.report.emitNone(module.getLoc());
}
