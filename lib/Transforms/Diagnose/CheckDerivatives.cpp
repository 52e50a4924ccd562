// Reports where a differentiable function loses a derivative unasked.
//
// One sweep finds the values that carry a derivative. If one enters a function
// that is not differentiable, a second finds whether anything wants the
// derivative of what comes out: a comparison or an index does not. The same
// goes for one that enters a value of a plain type, which has no differential.

#include "DerivativeTaint.h"

#include "ShaderDialect/Dialect/Decorations.h"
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

/// Such a function promised nothing, so it may write to memory as any does that
/// is not differentiable, and its other losses are warnings.
static bool hasImpliedDerivative(FuncOp function) {
  return function && hasDecoration(function.getDecorationsAttr(),
                                   decoration::impliedDerivative);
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
  /// The ops that put a derivative into a plain type, and one such type.
  llvm::MapVector<Operation *, Type> absorbers;
  /// Those that write a container with no differential where it cannot hold a
  /// derivative, and its type.
  llvm::MapVector<Operation *, Type> absorbingWrites;

private:
  bool loses(Value ref) const {
    return scope.classify(ref) == Place::Loses &&
           (!hasImpliedDerivative(scope.function) ||
            getRootRef(ref).getDefiningOp<VarOp>());
  }

  void visitTaintedStore(StoreOp store) override {
    if (!loses(store.getRef()))
      return;
    Type type = store.getValue().getType();
    if (scope.hasDifferential(type))
      lossyStores.insert(store);
    else
      absorbingWrites.try_emplace(store, type);
  }

  void findAbsorber(Operation *op, TypeRange types) {
    for (Type type : types)
      if (scope.isPlain(type))
        absorbers.try_emplace(op, stripReference(type));
  }

  void findAbsorber(const CallSite &call, bool hasTaintedInput) {
    FuncOp callee = call.callee;
    if (hasTaintedInput) {
      findAbsorber(call.op, call.op->getResultTypes());
      if (call.hasPlainResult())
        absorbers.try_emplace(call.op, callee.getResultTypes().front());
    }
    for (auto [index, argument] : llvm::enumerate(call.arguments)) {
      bool isAbsorbing =
          call.hasPlainType(index) && scope.dropsArgument(call, index);
      bool isWritten = hasTaintedInput && isa<RefType>(argument.getType());
      if (isAbsorbing && (isWritten || isTainted(argument)))
        absorbers.try_emplace(call.op,
                              stripReference(callee.getArgumentTypes()[index]));
      else if (isWritten)
        findAbsorber(call.op, argument.getType());
    }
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
      if (!parameter || !isa<RefType>(argument.getType()) ||
          parameter.getDirection() == Direction::Ref || !loses(argument) ||
          hasImpliedDerivative(call.callee))
        continue;
      if (scope.hasDifferential(argument.getType()))
        lossyOutputs.insert(call.op);
      else if (hasTaintedInput)
        absorbingWrites.try_emplace(call.op,
                                    stripReference(argument.getType()));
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
  return !scope.dropsResult(call) &&
         llvm::any_of(call.op->getResultTypes(),
                      [&](Type type) { return scope.hasDifferential(type); });
}

static InFlightDiagnostic reportLoss(Operation *op, bool isError) {
  return isError ? emitError(op->getLoc())
                 : emitNumberedWarning(op->getLoc(), lostDerivativeWarning);
}

static void reportBlocked(const CallSite &call, bool isError) {
  FuncOp callee = call.callee;
  bool isForwardOnly =
      callee && callee.getDifferentiability() == Differentiability::Forward;
  reportLoss(call.op, isError)
      << "a derivative cannot pass through '" << call.getName()
      << "', which is not " << (isForwardOnly ? "backward " : "")
      << "differentiable; mark it [Differentiable], or the call 'no_diff'";
}

/// The language defines these derivatives to be zero, and shaders rely on that.
static void warnOfPlainTypes(const DerivativeScope &scope,
                             const Carriers &carriers) {
  unsigned reported = 0;
  auto warn = [&](Operation *op, Type type) {
    reportLoss(op, /*isError=*/false)
        << "a derivative is lost in this '" << getDisplayName(type)
        << "', which is not IDifferentiable; use 'detach' or 'no_diff' if "
           "that is meant";
    return ++reported < shader::limits::errors;
  };
  for (auto [op, type] : carriers.absorbingWrites)
    if (!warn(op, type))
      return;
  forEachDemanded(
      scope.withPlainTypes(), llvm::to_vector(carriers.absorbers.keys()),
      [&](Operation *op) { return warn(op, carriers.absorbers.lookup(op)); });
}

static LogicalResult check(FuncOp function, SymbolTable &symbols) {
  DerivativeScope scope(function, symbols);
  Carriers carriers(scope);
  bool isStrict = !hasImpliedDerivative(function);
  for (Operation *store : carriers.lossyStores)
    reportLoss(store, isStrict)
        << "this assignment loses a derivative, since its target cannot hold "
           "one; use 'detach' if that is meant";
  for (Operation *call : carriers.lossyOutputs)
    reportLoss(call, isStrict)
        << "'" << scope.getCall(call)->getName()
        << "' writes a derivative to an argument that cannot hold one; pass a "
           "local variable instead";
  bool isValid = !isStrict || (carriers.lossyStores.empty() &&
                               carriers.lossyOutputs.empty());

  unsigned reported = 0;
  forEachDemanded(scope, carriers.blockingCalls.getArrayRef(),
                  [&](Operation *op) {
                    CallSite call = *scope.getCall(op);
                    // slangc accepts the loss through an `out` parameter, so
                    // shaders rely on it.
                    bool isError = isStrict && givesResult(scope, call);
                    reportBlocked(call, isError);
                    isValid &= !isError;
                    return ++reported <= shader::limits::errors || isValid;
                  });
  warnOfPlainTypes(scope, carriers);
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
