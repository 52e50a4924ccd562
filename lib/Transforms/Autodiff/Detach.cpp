// Inserts a `detach` wherever the source drops a derivative.
//
// Optimization erases variables, fields and calls, and with them what `no_diff`
// said. After this pass a derivative flows wherever floats do, unless it meets
// a `detach`, so differentiating optimized code gives the source's meaning.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Types/TangentTypes.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_DETACHPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {

/// Why a derivative is dropped.
struct Drop {
  /// Null if the source asks for it. Otherwise the name of the plain type that
  /// is to blame, if that is known.
  StringAttr unasked;
};

class Detacher {
public:
  Detacher(FuncOp function, TangentTypes &types, SymbolTable &symbols)
      : function(function), types(types), symbols(symbols),
        builder(function.getLoc(), function.getContext()) {}

  void run();

private:
  /// The frontend checks nothing in a function that is not differentiable.
  /// There, a derivative passes through a type that is not `IDifferentiable`,
  /// and only `no_diff` drops it.
  bool keepsPlainTypes() const {
    return FuncOp(function).getDifferentiability() == Differentiability::None;
  }
  std::optional<Drop> findDropOnPath(Type type, PathRef path) const;
  std::optional<Drop> findDrop(Value ref) const;
  DetachOp detach(Value value, Drop drop);
  void detachUses(Value value, Drop drop);
  void detachContents(Value ref, Drop drop);
  void detachTensor(Value value);
  void visitCall(CallOp call);
  void visitReturn(ReturnOp exit);

  FuncOp function;
  TangentTypes &types;
  SymbolTable &symbols;
  autodiff::Builder builder;
  /// The `no_diff` parameters that are references.
  llvm::MapVector<Value, Drop> noDiffRefs;
};

struct DetachPass : slangir::impl::DetachPassBase<DetachPass> {
  void runOnOperation() override;
};

} // namespace

/// Empty unless `type` is a struct that carries no derivative, or an array of
/// them. After specialization, any type may stand for a plain type parameter.
static StringAttr getPlainName(Type type) {
  type = stripReference(type);
  while (auto array = dyn_cast<ArrayType>(type))
    type = array.getElementType();
  auto record = dyn_cast<StructType>(type);
  return record && llvm::none_of(record.getFields(), hasDerivativeMember)
             ? record.getName()
             : StringAttr::get(type.getContext());
}

/// The drop at a `no_diff` parameter or result.
static Drop getDrop(Type type, DecorationsAttr decorations) {
  if (!decorations.getPlainType())
    return {};
  return {getPlainName(type)};
}

/// The drop at a field on `path` that carries no derivative, if there is one.
std::optional<Drop> Detacher::findDropOnPath(Type type, PathRef path) const {
  std::optional<Drop> drop;
  for (PathStep step : path) {
    auto record = dyn_cast<StructType>(type);
    type = getTypeAtPath(type, step);
    if (!record || hasDerivativeMember(record.getFields()[step.index]))
      continue;
    bool isDifferentiable =
        llvm::any_of(record.getFields(), hasDerivativeMember);
    if (keepsPlainTypes() && !isDifferentiable)
      continue;
    if (record.getFields()[step.index].getDecorations().getNoDiff() ||
        ((isDifferentiable || types.lookup(record)) &&
         !holdsType(type, llvm::IsaPred<StructType>)))
      return Drop();
    if (!drop)
      drop = {getPlainName(isDifferentiable ? type : record)};
  }
  return drop;
}

/// Only variables matter here, since no other memory holds a derivative.
std::optional<Drop> Detacher::findDrop(Value ref) const {
  if (getAddressSpace(ref) != AddressSpace::Function)
    return std::nullopt;
  Path path;
  while (auto access = ref.getDefiningOp<AccessOp>()) {
    llvm::append_range(path, std::exchange(path, access.getPath()));
    ref = access.getBase();
  }
  if (auto variable = ref.getDefiningOp<VarOp>();
      variable && variable.getNoDiff())
    return Drop();
  std::optional<Drop> drop =
      findDropOnPath(stripReference(ref.getType()), path);
  if (noDiffRefs.contains(ref) && (!drop || drop->unasked))
    return noDiffRefs.lookup(ref);
  return drop;
}

DetachOp Detacher::detach(Value value, Drop drop) {
  return DetachOp::create(builder, value, drop.unasked);
}

void Detacher::detachUses(Value value, Drop drop) {
  if (value.use_empty() || !types.get(value.getType()))
    return;
  builder.setInsertionPointAfterValue(value);
  DetachOp detached = detach(value, drop);
  value.replaceAllUsesExcept(detached, detached);
}

void Detacher::detachContents(Value ref, Drop drop) {
  if (getAddressSpace(ref) == AddressSpace::Function &&
      types.get(cast<RefType>(ref.getType()).getValueType()))
    StoreOp::create(builder, detach(LoadOp::create(builder, ref), drop), ref);
}

/// A tensor's derivatives go through its rules and not through its fields, so a
/// field tells the rules to drop them; see stdlib/modules/tensor.slang.
void Detacher::detachTensor(Value value) {
  auto record = dyn_cast<StructType>(value.getType());
  if (!record)
    return;
  for (auto [index, field] : llvm::enumerate(record.getFields())) {
    if (field.getName() != "__isDetached")
      continue;
    builder.setInsertionPointAfterValue(value);
    Value one = createInteger(builder, builder.getLoc(), field.getType(), 1);
    auto detached = InsertOp::create(builder, one, value,
                                     PathStep(static_cast<int64_t>(index)));
    value.replaceAllUsesExcept(detached, detached);
  }
}

void Detacher::visitCall(CallOp call) {
  FuncOp callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
  bool isThrough = call.getDerivativeFlow() == DerivativeFlow::Through;
  bool isSuppressed = call.getDerivativeFlow() == DerivativeFlow::Suppressed;
  auto getBlocked = [&](Value value) {
    return Drop{isSuppressed ? nullptr : getPlainName(value.getType())};
  };
  // Such a call is soon inlined, and what it writes must still say `no_diff`.
  bool takesMemory = llvm::any_of(call.getArguments(), [](Value argument) {
    return isa<RefType>(argument.getType()) &&
           getAddressSpace(argument) != AddressSpace::Function;
  });
  for (auto [operand, parameter] :
       llvm::zip(call->getOpOperands(), callee.getSourceParameters())) {
    Value argument = operand.get();
    builder.setInsertionPoint(call);
    if (!isa<RefType>(argument.getType())) {
      if (isSuppressed && takesMemory && types.get(argument.getType()))
        operand.set(detach(argument, {}));
    } else if (!isThrough) {
      builder.setInsertionPointAfter(call);
      detachContents(argument, getBlocked(argument));
    } else if (std::optional<Drop> drop = findDrop(argument);
               drop && parameter.getDirection() != Direction::Out) {
      detachContents(argument, *drop);
    }
  }
  if (!isThrough)
    for (Value result : call.getResults())
      detachUses(result, getBlocked(result));
}

void Detacher::visitReturn(ReturnOp exit) {
  builder.setInsertionPoint(exit);
  for (auto [ref, drop] : noDiffRefs)
    detachContents(ref, drop);
  for (OpOperand &operand : exit->getOpOperands())
    if (Type type = operand.get().getType();
        function.getNoDiffResult() && types.get(type))
      operand.set(detach(operand.get(),
                         getDrop(type, function.getResultDecorations())));
}

void Detacher::run() {
  SmallVector<Operation *> ops;
  function.walk([&](Operation *op) {
    if (isa<LoadOp, ExtractOp, CallOp, DetachOp, ReturnOp>(op))
      ops.push_back(op);
  });
  for (auto [argument, parameter] :
       llvm::zip(function.getArguments(), function.getSourceParameters())) {
    Drop drop = getDrop(argument.getType(), parameter.getDecorations());
    if (!parameter.getNoDiff() || (keepsPlainTypes() && drop.unasked))
      continue;
    if (isa<RefType>(argument.getType()))
      noDiffRefs.insert({argument, drop});
    else
      detachUses(argument, drop);
    if (!drop.unasked)
      detachTensor(argument);
  }

  for (Operation *op : ops) {
    builder.setLoc(withoutValueNames(op->getLoc()));
    if (auto load = dyn_cast<LoadOp>(op)) {
      if (std::optional<Drop> drop = findDrop(load.getRef()))
        detachUses(load, *drop);
    } else if (auto extract = dyn_cast<ExtractOp>(op)) {
      if (std::optional<Drop> drop = findDropOnPath(
              extract.getAggregate().getType(), extract.getPath()))
        detachUses(extract, *drop);
    } else if (auto call = dyn_cast<CallOp>(op)) {
      visitCall(call);
    } else if (auto asked = dyn_cast<DetachOp>(op)) {
      if (!asked.getUnasked())
        detachTensor(asked);
    } else {
      visitReturn(cast<ReturnOp>(op));
    }
  }
}

/// The differentiable functions, and any other that a derivative may enter by
/// way of a `functype` or a `[MaybeDifferentiable]` requirement, or be lost in.
static SmallVector<FuncOp> findDifferentiated(ModuleOp module,
                                              SymbolTable &symbols) {
  SmallVector<Operation *> roots;
  for (FuncOp function : module.getOps<FuncOp>())
    if (function.getDifferentiability() != Differentiability::None &&
        function.getDifferentiability() != Differentiability::Assumed)
      roots.push_back(function);
  auto mayEnter = [&](CallOp call) {
    return call.getDerivativeFlow() != DerivativeFlow::Suppressed &&
           call.lookupCallee(symbols).getDifferentiability() ==
               Differentiability::None;
  };
  return CallGraph(roots, symbols, CallGraph::Follow::Calls, mayEnter)
      .getDefinitions();
}

void DetachPass::runOnOperation() {
  ModuleOp module = getOperation();
  auto functions = module.getOps<FuncOp>();
  if (llvm::none_of(functions,
                    [](FuncOp function) {
                      return static_cast<bool>(function.getDerivativeAttr());
                    }) &&
      module.getOps<ContextDefinitionOp>().empty())
    return markAllAnalysesPreserved();

  TangentTypes types(module);
  SymbolTable symbols(module);
  for (FuncOp function : findDifferentiated(module, symbols)) {
    if (function.getValueForm()) {
      function.emitError("slangir-detach must run before slangir-promote");
      return signalPassFailure();
    }
    Detacher(function, types, symbols).run();
  }
}
