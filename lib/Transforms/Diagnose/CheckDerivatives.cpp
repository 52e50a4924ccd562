// Reports where a differentiable function loses a derivative unasked.
//
// One sweep finds the values that carry a derivative. If one enters a function
// that is not differentiable, a second finds whether anything wants the
// derivative of what comes out: a comparison or an index does not.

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

namespace {
/// Tainted values carry a derivative.
class Carriers : public DerivativeTaint {
public:
  explicit Carriers(const DerivativeScope &scope) : DerivativeTaint(scope) {
    FuncOp function = scope.function;
    for (auto [argument, parameter] :
         llvm::zip(function.getArguments(), scope.parameters))
      if (!parameter.getNoDiff() && parameter.getDirection() != Direction::Out)
        taint(argument);
    run(function);
  }

  llvm::SetVector<Operation *> lossyStores, lossyOutputs, blockingCalls;

private:
  void visitTaintedStore(StoreOp store) override {
    if (scope.classify(store.getRef()) == Place::Loses)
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
          parameter.getDirection() != Direction::Ref &&
          scope.classify(argument) == Place::Loses)
        lossyOutputs.insert(call.op);
    }
    // A load with a custom derivative is where derivatives come from.
    return hasTaintedInput ||
           (!takesDerivative && hasCustomDerivative(call.callee));
  }
};

/// Tainted values come from some calls that have blocked a derivative.
class Demand : public DerivativeTaint {
public:
  Demand(const DerivativeScope &scope, ArrayRef<Operation *> calls)
      : DerivativeTaint(scope), calls(llvm::from_range, calls) {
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
    return hasTaintedInput || calls.contains(call.op);
  }

  void visitReturn(ReturnOp op) override {
    FuncOp function = scope.function;
    for (Value value : op.getValues())
      isDemanded |= !function.getNoDiffResult() && isTainted(value);
    for (Value argument : function.getArguments())
      isDemanded |= isa<RefType>(argument.getType()) && isTainted(argument);
  }

  DenseSet<Operation *> calls;
};
} // namespace

/// Reports a call that blocks a derivative; succeeds if it only warns.
static LogicalResult reportBlocked(const DerivativeScope &scope,
                                   const CallSite &call) {
  FuncOp callee = call.callee;
  bool isForwardOnly =
      callee && callee.getDifferentiability() == Differentiability::Forward;
  bool givesResult = !(callee && callee.getNoDiffResult()) &&
                     llvm::any_of(call.op->getResultTypes(), [&](Type type) {
                       return scope.isDifferentiable(type);
                     });
  // slangc accepts the loss through an `out` parameter, so shaders rely on it.
  InFlightDiagnostic diagnostic =
      givesResult ? emitError(call.op->getLoc())
                  : emitNumberedWarning(call.op->getLoc(), 41022);
  diagnostic
      << "a derivative cannot pass through '" << call.getName()
      << "', which is not " << (isForwardOnly ? "backward " : "")
      << "differentiable; mark it [Differentiable], or the call 'no_diff'";
  return failure(givesResult);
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
  bool isValid = carriers.lossyStores.empty() && carriers.lossyOutputs.empty();

  ArrayRef<Operation *> calls = carriers.blockingCalls.getArrayRef();
  // Halving finds the few faulty calls without a sweep for each harmless one.
  unsigned reported = 0;
  auto search = [&](auto &self, ArrayRef<Operation *> some) -> void {
    if (some.empty() || (!isValid && reported > shader::limits::errors) ||
        !Demand(scope, some).isDemanded)
      return;
    if (some.size() > 1) {
      self(self, some.take_front(some.size() / 2));
      self(self, some.drop_front(some.size() / 2));
      return;
    }
    ++reported;
    isValid &= succeeded(reportBlocked(scope, *scope.getCall(some.front())));
  };
  search(search, calls);
  return success(isValid);
}

/// Whether autodiff may look into the body of `function`.
static bool isDifferentiated(FuncOp function) {
  Differentiability modes = function.getDifferentiability();
  return (modes == Differentiability::Forward ||
          modes == Differentiability::Both) &&
         !hasCustomDerivative(function) &&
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
