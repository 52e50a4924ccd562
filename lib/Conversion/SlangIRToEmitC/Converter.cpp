// The pass that converts to EmitC, and its walk over globals and functions.

#include "Converter.h"
#include "Sinking.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace mlir::slangir {
#define GEN_PASS_DEF_CONVERTTOEMITCPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using emitsl::EmitSLDialect;
using shader::Target;

Converter::Converter(ModuleOp input, Block &output, Target target)
    : input(input), output(output), target(target), symbols(input),
      b(input.getLoc(), input.getContext()), names(target),
      spelling(target, names, input.getContext(), output) {}

Value Converter::refuse(Operation *op, const Twine &message) {
  emitError(op->getLoc(), message);
  failedAnOp = true;
  return op->getNumResults() ? literal(op->getResult(0).getType(), "0")
                             : Value();
}

/// Both languages need a function's definition before its calls.
LogicalResult Converter::orderFunctions(SmallVectorImpl<FuncOp> &order) {
  // A function is pushed to be opened, and once more to be closed.
  SmallVector<std::pair<FuncOp, bool>> worklist;
  DenseMap<Operation *, bool> isClosed;
  for (FuncOp function : input.getOps<FuncOp>())
    worklist.emplace_back(function, false);
  std::reverse(worklist.begin(), worklist.end());
  while (!worklist.empty()) {
    auto [function, closes] = worklist.pop_back_val();
    if (closes) {
      isClosed[function] = true;
      order.push_back(function);
      continue;
    }
    auto [known, isNew] = isClosed.try_emplace(function, false);
    if (!isNew && !known->second)
      return emitError(function.getLoc(), "'")
             << function.getDisplayName() << "' calls itself";
    if (!isNew)
      continue;
    worklist.emplace_back(function, true);
    size_t first = worklist.size();
    function.walk([&](CallOp call) {
      worklist.emplace_back(
          symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr()), false);
    });
    std::reverse(worklist.begin() + first, worklist.end());
  }
  return success();
}

void Converter::addParameters(FuncOp function, Operation *converted) {
  auto op = llvm::cast<emitc::FuncOp>(converted);
  SmallVector<ParameterAttr> sources = function.getSourceParameters();
  SmallVector<Attribute> declarators;
  for (auto [index, argument] : llvm::enumerate(function.getArguments())) {
    locals[argument] = op.getArgument(index);
    ParameterAttr source =
        sources.size() == function.getNumArguments() ? sources[index] : nullptr;
    StringRef name = source ? source.getName().getValue() : "";
    if (StringAttr given = getValueName(argument); given && name.empty())
      name = given;
    if (const Variable *variable = variables->get(argument))
      declared[variable] = locals[argument];

    Words qualifiers;
    Decorations decorations =
        source && function.getStage() ? source.getDecorations() : nullptr;
    if (auto location = decorations.getInteger(decoration::location))
      qualifiers.push_back("[[vk::location(" + llvm::itostr(*location) + ")]]");
    spelling.addInterpolation(qualifiers, decorations);
    if (isa<RefType>(argument.getType()))
      qualifiers.push_back(
          source && source.getDirection() == Direction::Out ? "out" : "inout");
    Attribute declarator = spelling.getDeclarator(
        qualifiers, emitsl::getSpelling(op.getArgumentTypes()[index]),
        names.addLocal(name.empty() ? "arg" : name),
        decorations.getString(decoration::semantic));
    declarators.push_back(b.getDictionaryAttr(
        b.getNamedAttr(EmitSLDialect::declaratorAttrName, declarator)));
  }
  if (!declarators.empty())
    op.setArgAttrsAttr(b.getArrayAttr(declarators));
}

/// Ends the body with `emitc.return`, as both languages want a last `return`.
void Converter::finishFunction(FuncOp function) {
  Block *body = b.getBlock();
  Value result;
  auto last = dyn_cast_if_present<emitsl::JumpOp>(
      body->empty() ? nullptr : &body->back());
  if (last && last.getKeyword() == "return") {
    b.setLoc(last.getLoc());
    result = last.getValue();
    last.erase();
  } else if (function.getNumResults()) {
    Type type = function.getResultTypes().front();
    result = literal(
        type, spelling.getConstantExpression(getZeroConstant(type), type));
  }
  emitc::ReturnOp::create(b, result);
}

void Converter::convertFunction(FuncOp function, EffectAnalysis &effects) {
  sinkOps(function, symbols);
  folding.emplace(function, target, effects);
  variables.emplace(function, *folding);
  declared.clear();
  locals.clear();
  names.restartNumbers();
  Names::Scope scope(names);

  auto convertType = [&](Type type) -> Type {
    auto ref = dyn_cast<RefType>(type);
    return ref ? emitc::PointerType::get(getType(ref.getValueType()))
               : getType(type);
  };
  auto type = b.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), convertType),
      llvm::map_to_vector(function.getResultTypes(), convertType));
  // It joins the module last, after the types that its body declares.
  b.clearInsertionPoint();
  auto converted = emitc::FuncOp::create(
      b, function.getLoc(), functionNames[function.getSymNameAttr()], type);
  b.setInsertionPointToEnd(converted.addEntryBlock());
  addParameters(function, converted);
  if (isHLSL() && function.getNumResults()) {
    Type result = function.getResultTypes().front();
    Decorations decorations =
        function.getStage() ? function.getResultDecorationsAttr() : nullptr;
    converted->setAttr(EmitSLDialect::declaratorAttrName,
                       spelling.getDeclarator(
                           {},
                           isa<ArrayType>(result) ? spelling.getAlias(result)
                                                  : spelling.getType(result),
                           converted.getName(),
                           decorations.getString(decoration::semantic)));
  }
  convertStatements(function.front().begin(), function.front().end());
  finishFunction(function);
  output.push_back(converted);
}

static bool isOnlyRead(Value ref) {
  return llvm::all_of(ref.getUsers(), [](Operation *user) {
    auto access = dyn_cast<AccessOp>(user);
    return access ? isOnlyRead(access) : isa<LoadOp>(user);
  });
}

/// Returns the globals in the order of their declarations.
SmallVector<GlobalOp> Converter::nameGlobals() {
  // Resources come first, so that they keep the names that hosts look for.
  std::multimap<std::pair<bool, unsigned>, GlobalOp> sorted;
  for (GlobalOp op : input.getOps<GlobalOp>()) {
    bool isResource = op.getSpace() == AddressSpace::Uniform;
    auto source = op.getLoc()->findInstanceOf<FileLineColLoc>();
    sorted.emplace(
        std::pair(!isResource, isResource && source ? source.getLine() : 0),
        op);
  }
  auto globalOps = llvm::to_vector(llvm::make_second_range(sorted));
  for (GlobalOp op : globalOps)
    globals[op.getSymNameAttr()].name =
        Decorations(op.getDecorationsAttr()).has(decoration::builtin)
            ? op.getSourceName()
            : names.addGlobal(op.getSourceName());
  input.walk([&](GlobalRefOp op) {
    if (op.getSpace() == AddressSpace::Private && !isOnlyRead(op))
      globals[op.getGlobalAttr().getAttr()].isWritten = true;
  });
  return globalOps;
}

LogicalResult Converter::run() {
  SmallVector<FuncOp> functions;
  if (failed(orderFunctions(functions)))
    return failure();
  auto entries = llvm::filter_to_vector(
      functions, [](FuncOp op) { return op.getStage().has_value(); });
  if (!isHLSL() && entries.size() > 1)
    return emitError(entries[1].getLoc(),
                     "a GLSL file holds one entry point; pick one with -entry");
  for (FuncOp entry : entries)
    functionNames[entry.getSymNameAttr()] =
        !isHLSL() || entry.getDisplayName() == "main"
            ? "main"
            : names.addGlobal(entry.getDisplayName());

  FuncOp firstEntry = entries.empty() ? nullptr : entries.front();
  if (isHLSL())
    addHLSLHeader();
  else if (firstEntry)
    declareGLSLEntryPoint(firstEntry);
  SmallVector<GlobalOp> globalOps = nameGlobals();
  for (FuncOp function : functions)
    if (!function.getStage())
      functionNames[function.getSymNameAttr()] =
          names.addGlobal(function.getDisplayName());

  auto checkTypes = [&](Operation *op) -> LogicalResult {
    if (Type type = spelling.getMissingType())
      return emitError(op->getLoc(), "HLSL has no type '")
             << getDisplayName(type) << "'";
    return success();
  };
  // A specialization constant precedes the arrays that it sizes.
  SetVector<GlobalOp> ordered;
  for (GlobalOp op : globalOps)
    if (op.getSpace() == AddressSpace::SpecializationConstant)
      ordered.insert(op);
  ordered.insert_range(globalOps);
  for (GlobalOp op : ordered) {
    isHLSL() ? declareForHLSL(op) : declareForGLSL(op, firstEntry);
    if (failed(checkTypes(op)))
      return failure();
  }
  EffectAnalysis effects(symbols);
  for (FuncOp function : functions) {
    convertFunction(function, effects);
    if (function.getStage())
      output.back().setAttr(
          EmitSLDialect::attributesAttrName,
          isHLSL() ? getHLSLAttributes(function, entries.size() == 1)
                   : getGLSLAttributes(function));
    if (failed(checkTypes(function)))
      return failure();
  }
  if (!isHLSL())
    addGLSLHeader();
  return failure(failedAnOp);
}

namespace {

struct ConvertToEmitCPass
    : slangir::impl::ConvertToEmitCPassBase<ConvertToEmitCPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    emitsl::registerDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Block output;
    if (failed(verifyLegalForm(module, target)) ||
        failed(Converter(module, output, target).run()))
      return signalPassFailure();
    module.getBody()->clear();
    module.getBody()->getOperations().splice(module.getBody()->end(),
                                             output.getOperations());
    Builder builder(module);
    module->setDiscardableAttrs(builder.getNamedAttr(
        EmitSLDialect::languageAttrName,
        builder.getStringAttr(target == Target::HLSL ? "hlsl" : "glsl")));
  }
};

} // namespace
