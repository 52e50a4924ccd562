// Makes a `detach` of every place where the source drops a derivative.
//
// Optimization erases variables, fields and calls, and with them what `no_diff`
// said. After this pass a derivative flows wherever floats do, unless it meets
// a `detach`, so differentiating optimized code gives the source's meaning.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Types/TangentTypes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_DETACHPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {

class Detacher {
public:
  Detacher(FuncOp function, TangentTypes &types, SymbolTable &symbols)
      : function(function), types(types), symbols(symbols),
        builder(function.getLoc(), function.getContext()) {}

  void run();

private:
  /// No loss was reported in a function that is not differentiable, so there
  /// only `no_diff` drops a derivative, and a plain type does not.
  bool keepsPlainTypes() const {
    return FuncOp(function).getDifferentiability() == Differentiability::None;
  }
  bool crossesNoDiffField(Type type, PathRef path) const;
  bool isNoDiff(Value ref) const;
  void detachUses(Value value);
  void detachContents(Value ref);
  void visitCall(CallOp call);
  void visitReturn(ReturnOp exit);

  FuncOp function;
  TangentTypes &types;
  SymbolTable &symbols;
  autodiff::Builder builder;
  /// The `no_diff` parameters that are references.
  SetVector<Value> noDiffRefs;
};

struct DetachPass : slangir::impl::DetachPassBase<DetachPass> {
  void runOnOperation() override;
};

} // namespace

/// Whether `path` passes a field that carries no derivative.
bool Detacher::crossesNoDiffField(Type type, PathRef path) const {
  for (PathStep step : path) {
    auto record = dyn_cast<StructType>(type);
    if (record && !hasDerivativeMember(record.getFields()[step.index]) &&
        (!keepsPlainTypes() ||
         llvm::any_of(record.getFields(), hasDerivativeMember)))
      return true;
    type = getTypeAtPath(type, step);
  }
  return false;
}

/// Other memory than variables never holds a derivative in the first place.
bool Detacher::isNoDiff(Value ref) const {
  if (getAddressSpace(ref) != AddressSpace::Function)
    return false;
  while (auto access = ref.getDefiningOp<AccessOp>()) {
    ref = access.getBase();
    if (crossesNoDiffField(access.getBase().getType().getValueType(),
                           access.getPath()))
      return true;
  }
  auto variable = ref.getDefiningOp<VarOp>();
  return variable ? variable.getNoDiff() : noDiffRefs.contains(ref);
}

void Detacher::detachUses(Value value) {
  if (value.use_empty() || !types.get(value.getType()))
    return;
  builder.setInsertionPointAfterValue(value);
  auto detached = DetachOp::create(builder, value);
  value.replaceAllUsesExcept(detached, detached);
}

void Detacher::detachContents(Value ref) {
  if (getAddressSpace(ref) == AddressSpace::Function &&
      types.get(cast<RefType>(ref.getType()).getValueType()))
    StoreOp::create(
        builder, DetachOp::create(builder, LoadOp::create(builder, ref)), ref);
}

void Detacher::visitCall(CallOp call) {
  FuncOp callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
  bool isThrough = call.getDerivativeFlow() == DerivativeFlow::Through;
  for (auto [argument, parameter] :
       llvm::zip(call.getArguments(), callee.getSourceParameters())) {
    if (!isa<RefType>(argument.getType()))
      continue;
    if (!isThrough) {
      builder.setInsertionPointAfter(call);
      detachContents(argument);
    } else if (parameter.getDirection() != Direction::Out &&
               isNoDiff(argument)) {
      builder.setInsertionPoint(call);
      detachContents(argument);
    }
  }
  if (!isThrough)
    for (Value result : call.getResults())
      detachUses(result);
}

void Detacher::visitReturn(ReturnOp exit) {
  builder.setInsertionPoint(exit);
  for (Value ref : noDiffRefs)
    detachContents(ref);
  for (OpOperand &operand : exit->getOpOperands())
    if (function.getNoDiffResult() && types.get(operand.get().getType()))
      operand.set(DetachOp::create(builder, operand.get()));
}

void Detacher::run() {
  SmallVector<Operation *> ops;
  function.walk([&](Operation *op) {
    if (isa<LoadOp, ExtractOp, CallOp, ReturnOp>(op))
      ops.push_back(op);
  });
  for (auto [argument, parameter] :
       llvm::zip(function.getArguments(), function.getSourceParameters())) {
    if (!parameter.getNoDiff() ||
        (keepsPlainTypes() &&
         hasDecoration(parameter.getDecorations(), decoration::plainType)))
      continue;
    if (isa<RefType>(argument.getType()))
      noDiffRefs.insert(argument);
    else
      detachUses(argument);
  }

  for (Operation *op : ops) {
    builder.setLoc(withoutValueNames(op->getLoc()));
    if (auto load = dyn_cast<LoadOp>(op)) {
      if (isNoDiff(load.getRef()))
        detachUses(load);
    } else if (auto extract = dyn_cast<ExtractOp>(op)) {
      if (crossesNoDiffField(extract.getAggregate().getType(),
                             extract.getPath()))
        detachUses(extract);
    } else if (auto call = dyn_cast<CallOp>(op)) {
      visitCall(call);
    } else {
      visitReturn(cast<ReturnOp>(op));
    }
  }
}

/// The differentiable functions, and any other that a derivative may enter by
/// way of a `functype` or a `[MaybeDifferentiable]` requirement.
static SetVector<FuncOp> findDifferentiated(ModuleOp module,
                                            SymbolTable &symbols) {
  SetVector<FuncOp> functions;
  for (FuncOp function : module.getOps<FuncOp>())
    if (function.getDifferentiability() != Differentiability::None &&
        function.getDifferentiability() != Differentiability::Assumed)
      functions.insert(function);
  for (size_t next = 0; next != functions.size(); ++next)
    FuncOp(functions[next]).walk([&](CallOp call) {
      auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
      if (call.getDerivativeFlow() == DerivativeFlow::Through &&
          callee.getDifferentiability() == Differentiability::None)
        functions.insert(callee);
    });
  return functions;
}

void DetachPass::runOnOperation() {
  ModuleOp module = getOperation();
  auto functions = module.getOps<FuncOp>();
  if (llvm::none_of(functions, [](FuncOp function) {
        return static_cast<bool>(function.getDerivativeAttr());
      }))
    return markAllAnalysesPreserved();

  TangentTypes types(module);
  SymbolTable symbols(module);
  for (FuncOp function : findDifferentiated(module, symbols)) {
    if (function.isDeclaration())
      continue;
    if (function.getValueForm()) {
      function.emitError("slangir-detach must run before slangir-promote");
      return signalPassFailure();
    }
    Detacher(function, types, symbols).run();
  }
}
