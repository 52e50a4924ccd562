// Reports where a differentiable function loses a derivative unasked.
//
// One sweep finds the values that carry a derivative. If one enters a function
// that is not differentiable, a second finds whether anything wants the
// derivative of what comes out: a comparison or an index does not. The same
// goes for one that enters a value of a plain type, which has no differential.

#include "DerivativeTaint.h"

#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"

#include "llvm/ADT/MapVector.h"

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
  /// The ops that put a derivative into a plain type, and one such type.
  llvm::MapVector<Operation *, Type> absorbers;

private:
  void visitTaintedStore(StoreOp store) override {
    if (scope.classify(store.getRef()) == Place::Loses)
      lossyStores.insert(store);
  }

  void findAbsorber(Operation *op, TypeRange types) {
    for (Type type : types)
      if (scope.isPlain(type))
        absorbers.try_emplace(op, stripReference(type));
  }

  void findAbsorber(const CallSite &call, bool hasTaintedInput) {
    if (hasTaintedInput)
      findAbsorber(call.op, call.op->getResultTypes());
    for (auto [index, argument] : llvm::enumerate(call.arguments))
      if (call.hasPlainType(index) && isTainted(argument))
        findAbsorber(call.op, FuncOp(call.callee).getArgumentTypes()[index]);
      else if (hasTaintedInput && isa<RefType>(argument.getType()))
        findAbsorber(call.op, argument.getType());
  }

  bool visitComputation(Operation *op, bool hasTaintedOperand) override {
    if (hasTaintedOperand)
      findAbsorber(op, op->getResultTypes());
    return hasTaintedOperand;
  }

  bool visitCall(const CallSite &call, bool hasTaintedInput) override {
    if (call.flow == DerivativeFlow::Unavailable && hasTaintedInput)
      blockingCalls.insert(call.op);
    if (call.flow != DerivativeFlow::Suppressed)
      findAbsorber(call, hasTaintedInput);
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

/// Tainted values come from some ops that have blocked a derivative.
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

  bool visitComputation(Operation *op, bool hasTaintedOperand) override {
    return hasTaintedOperand || sources.contains(op);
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

/// slangc's number for a derivative that a call blocks.
static constexpr unsigned lostDerivativeWarning = 41022;

/// Visits those of `ops` whose blocked derivative is wanted, for as long as
/// `visit` says so. Halving finds these few without a sweep for each harmless
/// one.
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
  return !scope.dropsResult(call.callee) &&
         llvm::any_of(call.op->getResultTypes(),
                      [&](Type type) { return scope.isDifferentiable(type); });
}

/// Reports a call that blocks a derivative; succeeds if it only warns.
static LogicalResult reportBlocked(const DerivativeScope &scope,
                                   const CallSite &call) {
  FuncOp callee = call.callee;
  bool isForwardOnly =
      callee && callee.getDifferentiability() == Differentiability::Forward;
  bool isError = givesResult(scope, call);
  // slangc accepts the loss through an `out` parameter, so shaders rely on it.
  InFlightDiagnostic diagnostic =
      isError ? emitError(call.op->getLoc())
              : emitNumberedWarning(call.op->getLoc(), lostDerivativeWarning);
  diagnostic
      << "a derivative cannot pass through '" << call.getName()
      << "', which is not " << (isForwardOnly ? "backward " : "")
      << "differentiable; mark it [Differentiable], or the call 'no_diff'";
  return failure(isError);
}

/// The language defines these derivatives to be zero, and shaders rely on that.
static void
warnOfPlainTypes(const DerivativeScope &scope,
                 const llvm::MapVector<Operation *, Type> &absorbers) {
  unsigned reported = 0;
  forEachDemanded(
      scope.withPlainTypes(), llvm::to_vector(absorbers.keys()),
      [&](Operation *op) {
        emitNumberedWarning(op->getLoc(), lostDerivativeWarning)
            << "a derivative is lost in this '"
            << getDisplayName(absorbers.lookup(op))
            << "', which is not IDifferentiable; use 'detach' or 'no_diff' if "
               "that is meant";
        return ++reported < shader::limits::errors;
      });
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

  unsigned reported = 0;
  forEachDemanded(
      scope, carriers.blockingCalls.getArrayRef(), [&](Operation *call) {
        isValid &= succeeded(reportBlocked(scope, *scope.getCall(call)));
        return ++reported <= shader::limits::errors || isValid;
      });
  warnOfPlainTypes(scope, carriers.absorbers);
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
