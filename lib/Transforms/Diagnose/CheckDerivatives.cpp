// Reports where a differentiable function loses a derivative by accident.
//
// A first analysis finds the values that carry a derivative. If one is passed
// to a function that is not differentiable, a second finds whether the
// derivative of the result is needed; it is not for a comparison or an index.
// slangc refuses these losses too, and `slangir-check-losses` finds the rest.

#include "DerivativeTaint.h"

#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKDERIVATIVESPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;
using Place = DerivativeScope::Place;

static bool hasCustomDerivative(FuncOp function) {
  return function && (function.getForwardDerivativeAttr() ||
                      function.getBackwardDerivativeAttr());
}

/// Such a function is not marked differentiable, so slangc accepts its losses.
static bool hasImpliedDerivative(FuncOp function) {
  return function && function.getDecorations().getImpliedDerivative();
}

namespace {
/// Tainted values carry a derivative.
class Carriers : public DerivativeTaint {
public:
  explicit Carriers(const DerivativeScope &scope) : DerivativeTaint(scope) {
    FuncOp function = scope.function;
    for (auto [argument, parameter] :
         llvm::zip(function.getArguments(), scope.parameters))
      if (!parameter.getNoDiff() &&
          parameter.getDirection() != Direction::Out &&
          scope.hasDifferential(argument.getType()))
        taint(argument);
    run(function);
  }

  llvm::SetVector<Operation *> lossyStores, lossyOutputs, blockingCalls;

private:
  bool loses(Value ref) const {
    return scope.hasDifferential(ref.getType()) &&
           scope.classify(ref) == Place::Loses;
  }

  void visitTaintedStore(StoreOp store) override {
    if (loses(store.getRef()))
      lossyStores.insert(store);
  }

  bool visitCall(const CallSite &call, bool hasTaintedInput) override {
    if (call.flow == DerivativeFlow::Unavailable && hasTaintedInput)
      blockingCalls.insert(call.op);
    if (call.flow != DerivativeFlow::Through)
      return false;
    bool takesDerivative = false;
    for (auto [index, argument] : llvm::enumerate(call.arguments)) {
      if (call.isNoDiff(index) || !scope.isDifferentiable(argument.getType()))
        continue;
      takesDerivative = true;
      ParameterAttr parameter = call.getParameter(index);
      if (parameter && isa<RefType>(argument.getType()) &&
          parameter.getDirection() != Direction::Ref && loses(argument) &&
          !hasImpliedDerivative(call.callee))
        lossyOutputs.insert(call.op);
    }
    // A custom derivative with no differentiable input creates a derivative.
    return hasTaintedInput ||
           (!takesDerivative && hasCustomDerivative(call.callee));
  }
};

/// Tainted values depend on `sources`, the calls that blocked a derivative.
class Demand : public DerivativeTaint {
public:
  Demand(const DerivativeScope &scope, ArrayRef<Operation *> sources)
      : DerivativeTaint(scope), sources(llvm::from_range, sources) {
    run(scope.function);
  }

  bool isDemanded = false;

private:
  void visitTaintedStore(StoreOp) override {}

  bool visitCall(const CallSite &call, bool hasTaintedInput) override {
    if (call.flow == DerivativeFlow::Suppressed)
      return false;
    // Such a call may pass the derivative on through memory.
    isDemanded |= hasTaintedInput && call.flow == DerivativeFlow::Through &&
                  llvm::none_of(call.op->getResultTypes(),
                                [&](Type type) {
                                  return scope.isDifferentiable(type);
                                }) &&
                  hasCustomDerivative(call.callee);
    return hasTaintedInput || sources.contains(call.op);
  }

  void visitReturn(ReturnOp op) override {
    FuncOp function = scope.function;
    for (Value value : op.getValues())
      isDemanded |= !function.getNoDiffResult() && isTainted(value);
    for (Value argument : function.getArguments())
      isDemanded |= isa<RefType>(argument.getType()) && isTainted(argument);
  }

  DenseSet<Operation *> sources;
};
} // namespace

/// Visits those of `ops` whose blocked derivative is needed, until `visit`
/// returns false. Bisection avoids running the analysis once for every op.
static bool forEachDemanded(const DerivativeScope &scope,
                            ArrayRef<Operation *> ops,
                            function_ref<bool(Operation *)> visit) {
  if (ops.empty() || !Demand(scope, ops).isDemanded)
    return true;
  if (ops.size() == 1)
    return visit(ops.front());
  return forEachDemanded(scope, ops.take_front(ops.size() / 2), visit) &&
         forEachDemanded(scope, ops.drop_front(ops.size() / 2), visit);
}

static bool givesResult(const DerivativeScope &scope, const CallSite &call) {
  return !call.dropsResult() &&
         llvm::any_of(call.op->getResultTypes(),
                      [&](Type type) { return scope.hasDifferential(type); });
}

static void reportBlocked(const CallSite &call) {
  FuncOp callee = call.callee;
  bool isForwardOnly =
      callee && callee.getDifferentiability() == Differentiability::Forward;
  emitError(call.op->getLoc())
      << "a derivative cannot pass through '" << call.getName()
      << "', which is not " << (isForwardOnly ? "backward " : "")
      << "differentiable; mark it [Differentiable], or the call 'no_diff'";
}

static LogicalResult check(FuncOp function, SymbolTable &symbols) {
  DerivativeScope scope(function, symbols);
  Carriers carriers(scope);
  for (Operation *store : carriers.lossyStores)
    emitError(store->getLoc())
        << "this assignment loses a derivative, since its target cannot hold "
           "one; use 'detach' if that is meant";
  for (Operation *call : carriers.lossyOutputs)
    emitError(call->getLoc())
        << "'" << scope.getCall(call)->getName()
        << "' writes a derivative to an argument that cannot hold one; pass a "
           "local variable instead";

  // slangc accepts a loss through an `out` parameter.
  auto calls = llvm::filter_to_vector(carriers.blockingCalls, [&](auto *op) {
    return givesResult(scope, *scope.getCall(op));
  });
  unsigned reported = 0;
  forEachDemanded(scope, calls, [&](Operation *op) {
    reportBlocked(*scope.getCall(op));
    return ++reported <= shader::limits::errors;
  });
  return success(reported == 0 && carriers.lossyStores.empty() &&
                 carriers.lossyOutputs.empty());
}

/// Whether autodiff may look into the body of `function`.
static bool isDifferentiated(FuncOp function) {
  Differentiability modes = function.getDifferentiability();
  return (modes == Differentiability::Forward ||
          modes == Differentiability::Both) &&
         !hasCustomDerivative(function) && !hasImpliedDerivative(function) &&
         !function.getPrimalSubstituteAttr() && !function.getValueForm();
}

namespace {
struct CheckDerivatives
    : slangir::impl::CheckDerivativesPassBase<CheckDerivatives> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    auto functions = llvm::filter_to_vector(getDefinedFunctions(getOperation()),
                                            isDifferentiated);
    if (functions.empty())
      return;
    SymbolTable symbols(getOperation());
    for (FuncOp function : functions)
      if (failed(check(function, symbols)))
        signalPassFailure();
  }
};
} // namespace
