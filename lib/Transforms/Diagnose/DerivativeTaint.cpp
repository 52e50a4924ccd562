// Follows derivatives forward through one function, before specialization.

#include "DerivativeTaint.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/GenericOps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;

ParameterAttr CallSite::getParameter(size_t index) const {
  ArrayAttr parameters = callee ? FuncOp(callee).getParametersAttr() : nullptr;
  if (!parameters || index >= parameters.size())
    return {};
  return cast<ParameterAttr>(parameters[index]);
}

bool CallSite::isNoDiff(size_t index) const {
  ParameterAttr parameter = getParameter(index);
  return parameter && parameter.getNoDiff();
}

bool CallSite::hasPlainType(size_t index) const {
  ParameterAttr parameter = getParameter(index);
  return parameter && parameter.getDecorations().getPlainType();
}

bool CallSite::dropsResult() const {
  return callee && FuncOp(callee).getNoDiffResult();
}

StringRef CallSite::getName() const {
  if (callee && !FuncOp(callee).getDisplayName().empty())
    return FuncOp(callee).getDisplayName();
  if (auto lookup = op->getOperand(0).getDefiningOp<LookupWitnessOp>())
    return lookup.getKey();
  return "this function";
}

//===----------------------------------------------------------------------===//
// DerivativeScope
//===----------------------------------------------------------------------===//

DerivativeScope::DerivativeScope(FuncOp function, SymbolTable &symbols)
    : function(function), parameters(function.getSourceParameters()),
      symbols(symbols) {
  function.walk([&](DifferentiableTypeAnnotationOp annotation) {
    if (!annotation.getPointer())
      annotated.insert(annotation.getType());
  });
}

/// Whether `matches` holds for `type`, or for an element if it is a reference,
/// an array or a pack.
static bool anyElement(Type type, function_ref<bool(Type)> matches) {
  type = stripReference(type);
  if (auto array = dyn_cast<ArrayType>(type))
    return anyElement(array.getElementType(), matches);
  if (auto pack = dyn_cast<PackType>(type))
    return llvm::any_of(pack.getTypes(),
                        [&](Type part) { return anyElement(part, matches); });
  return matches(type);
}

bool DerivativeScope::hasDifferential(Type type) const {
  return anyElement(type, [&](Type element) {
    return isFloatShaped(element) || annotated.contains(element) ||
           annotated.contains(getScalarType(element));
  });
}

bool DerivativeScope::isDifferentiable(Type type) const {
  return hasDifferential(type) || anyElement(type, [](Type element) {
           auto record = dyn_cast<StructType>(element);
           return record &&
                  llvm::any_of(record.getFields(), hasDerivativeMember);
         });
}

bool DerivativeScope::dropsArgument(const CallSite &call, size_t index) const {
  if (!call.hasPlainType(index))
    return call.isNoDiff(index);
  // Passing a derivative to a generic that is not differentiable counts as
  // blocking it, whatever the generic's constraints are.
  bool isBlocked = call.flow == DerivativeFlow::Unavailable &&
                   hasDifferential(call.arguments[index].getType());
  return !isBlocked;
}

/// Whether a derivative passes between a `whole` and its part at `path`.
static bool isDifferentiablePath(Type whole, ArrayRef<int64_t> path) {
  for (int64_t index : path) {
    auto record = dyn_cast_if_present<StructType>(whole);
    if (record && !hasDerivativeMember(record.getFields()[index]))
      return false;
    whole = whole ? getElementTypeAt(whole, index) : Type();
  }
  return true;
}

DerivativeScope::Place DerivativeScope::classify(Value ref) const {
  bool isDifferentiablePart = true;
  while (auto access = ref.getDefiningOp<AccessOp>()) {
    isDifferentiablePart &= isDifferentiablePath(
        access.getBase().getType().getValueType(), access.getStaticPath());
    ref = access.getBase();
  }
  auto var = ref.getDefiningOp<VarOp>();
  if ((var && var.getNoDiff()) || ref.getDefiningOp<AssumeTypeOp>())
    return Place::Detaches;
  auto argument = dyn_cast<BlockArgument>(ref);
  bool isDifferentiableRoot =
      var || (argument && !parameters[argument.getArgNumber()].getNoDiff());
  return isDifferentiableRoot && isDifferentiablePart ? Place::Holds
                                                      : Place::Loses;
}

std::optional<CallSite> DerivativeScope::getCall(Operation *op) const {
  auto lookup = [&](FlatSymbolRefAttr name) {
    return getDefinition<FuncOp>(symbols.lookup(name.getAttr()));
  };
  CallSite site{op};
  if (auto call = dyn_cast<CallOp>(op)) {
    site = {op, call.getArguments(), call.getDerivativeFlow(),
            lookup(call.getCalleeAttr())};
  } else if (auto indirect = dyn_cast<CallIndirectOp>(op)) {
    auto generic = indirect.getCallee().getDefiningOp<SpecializeOp>();
    site = {op, indirect.getArguments(), indirect.getDerivativeFlow(),
            generic ? lookup(generic.getCalleeAttr()) : nullptr};
  } else {
    return std::nullopt;
  }
  // Reverse mode can transpose a custom forward derivative.
  if (site.flow == DerivativeFlow::Through && site.callee &&
      FuncOp(function).getDifferentiability() == Differentiability::Both &&
      site.callee.getDifferentiability() == Differentiability::Forward &&
      !site.callee.hasDerivativeRules())
    site.flow = DerivativeFlow::Unavailable;
  return site;
}

//===----------------------------------------------------------------------===//
// DerivativeTaint
//===----------------------------------------------------------------------===//

using Place = DerivativeScope::Place;

bool DerivativeTaint::isTainted(Value value) const {
  if (!isa<RefType>(value.getType()))
    return tainted.contains(value);
  return test(getRootRef(value)) && scope.classify(value) == Place::Holds;
}

void DerivativeTaint::taint(Value value) {
  if (!scope.isDifferentiable(value.getType()))
    return;
  if (isa<RefType>(value.getType()))
    set(getRootRef(value));
  else
    tainted.insert(value);
}

void DerivativeTaint::write(Value ref, bool isTainted) {
  if (isTainted && scope.classify(ref) == Place::Holds)
    taint(ref);
  else if (ref == getRootRef(ref))
    set(ref, false);
}

void DerivativeTaint::passThrough(const CallSite &call) {
  auto isOut = [&](size_t index) {
    ParameterAttr parameter = call.getParameter(index);
    return parameter && parameter.getDirection() == Direction::Out;
  };
  bool hasTaintedInput = false;
  for (auto [index, argument] : llvm::enumerate(call.arguments))
    hasTaintedInput |= !isOut(index) && !scope.dropsArgument(call, index) &&
                       isTainted(argument);
  bool taintsOutputs = visitCall(call, hasTaintedInput);
  if (taintsOutputs && !call.dropsResult())
    for (Value result : call.op->getResults())
      taint(result);
  for (auto [index, argument] : llvm::enumerate(call.arguments))
    if (isa<RefType>(argument.getType()))
      write(argument, taintsOutputs && !scope.dropsArgument(call, index));
}

void DerivativeTaint::visit(Operation *op) {
  if (isa<AccessOp, DetachOp, AtomicOp, CreateExistentialOp>(op))
    return;
  if (auto bitcast = dyn_cast<BitcastOp>(op); bitcast && !bitcast.keepsFloats())
    return;
  if (auto var = dyn_cast<VarOp>(op))
    return set(var, false);
  if (auto exit = dyn_cast<ReturnOp>(op))
    return visitReturn(exit);
  if (auto store = dyn_cast<StoreOp>(op)) {
    if (isTainted(store.getValue()))
      visitTaintedStore(store);
    return write(store.getRef(), isTainted(store.getValue()));
  }
  if (std::optional<CallSite> call = scope.getCall(op))
    return passThrough(*call);
  if (auto exit = dyn_cast<ExitOpInterface>(op)) {
    for (auto [value, result] :
         llvm::zip(op->getOperands(), exit.getDestinations()))
      if (isTainted(value))
        taint(result);
    return;
  }

  auto extract = dyn_cast<ExtractOp>(op);
  if (extract && !isDifferentiablePath(extract.getAggregate().getType(),
                                       extract.getStaticPath()))
    return;
  if (llvm::any_of(op->getOperands(),
                   [&](Value operand) { return isTainted(operand); }))
    for (Value result : op->getResults())
      if (!isa<RefType>(result.getType()))
        taint(result);
}
