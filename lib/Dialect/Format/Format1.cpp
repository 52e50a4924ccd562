// The upgrade from format 1 to format 2. `upgrade` lists the changes.
//
// The module is not verified yet, so any attribute of an op may be missing.

#include "Format1.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

/// The attributes that an op had in format 1, in the order that bytecode has
/// them, which is alphabetical. A `?` marks an optional one.
static StringRef getPropertyList(StringRef opName) {
  return llvm::StringSwitch<StringRef>(opName)
      .Case("emitsl.declare", "name")
      .Case("slangir.func",
            "arg_attrs? backward_derivative? checkpointing? decorations? "
            "derivative? differentiability? exported? forward_derivative? "
            "function_type inlining? no_diff_result? parameters? "
            "primal_substitute? res_attrs? result_decorations? source_name? "
            "stage? sym_name? target? value_form? variant_of?")
      .Default("");
}

LogicalResult format1::readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
  SmallVector<StringRef> names;
  llvm::SplitString(getPropertyList(state.name.getStringRef()), names);
  for (StringRef name : names) {
    Attribute value;
    if (failed(name.consume_back("?") ? reader.readOptionalAttribute(value)
                                      : reader.readAttribute(value)))
      return failure();
    if (value)
      state.addAttribute(name, value);
  }
  return success();
}

/// Gives `function` a body that is an error wherever a call of it stays. The
/// specializer would report a false assertion even in code that nothing calls,
/// so the assertion is in a second function, and fails once that is inlined.
static void defineAsMissing(FuncOp function) {
  ImplicitLocOpBuilder b(function.getLoc(), function);
  StringRef name = *function.getSymName();
  auto check = FuncOp::create(b, (name + ".check").str(),
                              b.getFunctionType(b.getI1Type(), {}));
  check.setInlining(Inlining::Always);
  b.setInsertionPointToStart(check.addEntryBlock());
  StaticAssertOp::create(
      b, check.getArgument(0),
      ("the stored IR lacks '" + name + "'; import the source again").str());
  ReturnOp::create(b, ValueRange());

  b.setInsertionPointToStart(function.addEntryBlock());
  Value never = ConstantOp::create(b, b.getI1Type(), b.getBoolAttr(false));
  CallOp::create(b, check, never);
  ReturnOp::create(b, createUndef(b, b.getLoc(), function.getResultTypes()[0]));
}

/// Release 0.1.0 dropped `dzero` and `dadd` when it specialized a module twice.
/// 0.1.1 passed such IR on, and some of its passes added bare declarations.
static void defineLostWitnesses(ModuleOp module) {
  auto types = llvm::to_vector(module.getOps<DifferentiableTypeOp>());
  if (types.empty())
    return;
  DenseMap<Attribute, Operation *> symbols;
  for (Operation &op : *module.getBody())
    if (Attribute name = op.getAttr(SymbolTable::getSymbolAttrName()))
      symbols[name] = &op;
  for (DifferentiableTypeOp op : types) {
    if (!op.getDifferentialAttr())
      continue;
    for (auto [name, type] : op.getFunctions()) {
      OpBuilder builder(op);
      Operation *&symbol = symbols[name.getAttr()];
      if (!symbol)
        symbol = FuncOp::create(builder, op.getLoc(), name.getValue(), type);
      auto function = dyn_cast<FuncOp>(symbol);
      if (function && function->getNumRegions() == 1 &&
          function.isDeclaration() && !function.getSourceName() &&
          function.getFunctionTypeAttr() == TypeAttr::get(type))
        defineAsMissing(function);
    }
  }
}

/// The logarithm's argument, for the inverse hyperbolic function `op`.
static Value getLogArgument(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Value x = op->getOperand(0);
  Type type = x.getType();
  Value one = createSplatConstant(b, b.getLoc(), type, 1);
  auto root = [&](Value value) -> Value {
    return IntrinsicOp::create(b, type, Intrinsic::sqrt, value).getResult(0);
  };
  if (op.getIntrinsic() == Intrinsic::atanh) {
    Value sum = AddOp::create(b, one, x);
    return root(DivOp::create(b, sum, SubOp::create(b, one, x)));
  }
  Value square = MulOp::create(b, x, x);
  if (op.getIntrinsic() == Intrinsic::acosh)
    return AddOp::create(b, x, root(SubOp::create(b, square, one)));
  Value size = IntrinsicOp::create(b, type, Intrinsic::abs, x).getResult(0);
  return AddOp::create(b, size, root(AddOp::create(b, square, one)));
}

/// HLSL has no `asinh`, `acosh` or `atanh`. The conversion to EmitC spelled
/// them as formulas, so legal IR still held them.
static void expandInverseHyperbolics(ModuleOp module) {
  module.walk([](IntrinsicOp op) {
    if (!op.getIntrinsicAttr() || op->getNumOperands() != 1 ||
        op->getOperandTypes() != op->getResultTypes() ||
        !isFloatShaped(op->getOperandTypes().front()) ||
        !llvm::is_contained(
            {Intrinsic::asinh, Intrinsic::acosh, Intrinsic::atanh},
            op.getIntrinsic()))
      return;
    ImplicitLocOpBuilder b(op.getLoc(), op);
    auto apply = [&](Intrinsic::ID intrinsic, Value x) -> Value {
      return IntrinsicOp::create(b, x.getType(), intrinsic, x).getResult(0);
    };
    Value result = apply(Intrinsic::log, getLogArgument(b, op));
    if (op.getIntrinsic() == Intrinsic::asinh)
      result =
          MulOp::create(b, apply(Intrinsic::sign, op->getOperand(0)), result);
    op.getResult(0).replaceAllUsesWith(result);
    op.erase();
  });
}

/// The target was an entry of the layout options, so only a module that was
/// being legalized had one.
static LogicalResult moveTarget(ModuleOp module) {
  constexpr StringLiteral layoutAttrName = "slangir.layout";
  NamedAttrList layout(module->getAttrOfType<DictionaryAttr>(layoutAttrName));
  auto target = dyn_cast_if_present<StringAttr>(layout.erase("target"));
  if (!target)
    return success();
  module->setAttr(layoutAttrName, layout.getDictionary(module.getContext()));
  if (target == "hlsl")
    expandInverseHyperbolics(module);
  return selectTarget(module, target);
}

/// No phase was recorded, and each pipeline ran from the start. That still
/// works, except on a module whose derivatives are already defined.
static void inferPhase(ModuleOp module) {
  auto derivatives =
      llvm::filter_to_vector(module.getOps<FuncOp>(), [](FuncOp function) {
        return function.getDerivativeAttr() && function->getNumRegions() == 1;
      });
  if (!module->hasAttr(phaseAttrName) && !derivatives.empty() &&
      llvm::none_of(derivatives, [](FuncOp function) {
        return function.isDeclaration() || !function.getValueForm();
      }))
    setPhase(module, Phase::Differentiated);
}

LogicalResult format1::upgrade(ModuleOp module) {
  if (module
          .walk(
              [](Operation *op) { return WalkResult(upgradeDecorations(op)); })
          .wasInterrupted())
    return failure();
  defineLostWitnesses(module);
  inferPhase(module);
  return moveTarget(module);
}
