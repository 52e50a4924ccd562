// Converts a function: its signature here, and its body by the plan that
// `Folding` and `Variables` make.

#include "Plan/Sinking.h"
#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;
using emitsl::EmitSLDialect;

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
    Attribute declarator = language->declareParameter(
        argument, names.addLocal(name.empty() ? "arg" : name), source);
    declarators.push_back(b.getDictionaryAttr(
        b.getNamedAttr(EmitSLDialect::declaratorAttrName, declarator)));
  }
  if (!declarators.empty())
    op.setArgAttrsAttr(b.getArrayAttr(declarators));
}

/// Ends the body with `emitc.return`, since the languages want a `return` at
/// the end.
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
    result = b.literal(
        type, spelling.getConstantExpression(getZeroConstant(type), type));
  }
  emitc::ReturnOp::create(b, result);
}

static void markIfImmutable(Value place) {
  if (auto op = place.getDefiningOp<emitsl::DeclareOp>())
    op.setImmutable(op.getInitializer() &&
                    llvm::all_of(op->getUsers(), llvm::IsaPred<emitc::LoadOp>));
}

void Converter::convertFunction(FuncOp function, EffectAnalysis &effects) {
  sinkOps(function, symbols);
  folding.emplace(function, *language, effects);
  variables.emplace(function, *folding);
  declared.clear();
  locals.clear();
  names.restartNumbers();
  Names::Scope scope(names);

  auto convertParameter = [&](Type type) -> Type {
    auto ref = dyn_cast<RefType>(type);
    return ref ? emitc::PointerType::get(b.convertType(ref.getValueType()))
               : b.convertType(type);
  };
  auto type = b.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), convertParameter),
      llvm::map_to_vector(function.getResultTypes(), convertParameter));
  // It joins the module last, after the types that its body declares.
  b.clearInsertionPoint();
  auto converted = emitc::FuncOp::create(
      b, function.getLoc(), functionNames[function.getSymNameAttr()], type);
  b.setInsertionPointToEnd(converted.addEntryBlock());
  addParameters(function, converted);
  language->declareFunction(function, converted);
  checkSpelledTypes(function);
  convertStatements(function.front().begin(), function.front().end());
  finishFunction(function);
  llvm::for_each(llvm::make_second_range(declared), markIfImmutable);
  output.push_back(converted);
}
