// Functions, calls and global variables.

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"

#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Dialect/GenericOps.h"
#include "Syntax.h"
#include "Verification.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace mlir::slangir;

static LogicalResult verifyUpgraded(Operation *op, Attribute decorations) {
  if (isa_and_present<DictionaryAttr>(decorations))
    return op->emitOpError(
        "has a dictionary of decorations, which only format 1 allows; "
        "slangir::parseModule upgrades that format");
  return success();
}

//===----------------------------------------------------------------------===//
// FuncOp
//===----------------------------------------------------------------------===//

void FuncOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                   FunctionType type) {
  auto &properties = state.getOrAddProperties<Properties>();
  if (!name.empty())
    properties.sym_name = builder.getStringAttr(name);
  properties.function_type = TypeAttr::get(type);
  state.addRegion();
}

StringRef FuncOp::getDisplayName() {
  return getSourceName().value_or(getSymName().value_or(""));
}

SmallVector<ParameterAttr> FuncOp::getSourceParameters() {
  if (ArrayAttr parameters = getParametersAttr())
    return llvm::to_vector(parameters.getAsRange<ParameterAttr>());
  auto unnamed = ParameterAttr::get(getContext(), StringAttr::get(getContext()),
                                    Direction::In,
                                    /*noDiff=*/false, /*decorations=*/nullptr);
  return SmallVector<ParameterAttr>(getNumArguments(), unnamed);
}

bool FuncOp::hasDerivativeRules() {
  return hasCustomRule() || getDerivativeAttr() ||
         getCheckpointing() != Checkpointing::Default ||
         getDifferentiability() == Differentiability::Assumed;
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &result) {
  auto &properties = result.getOrAddProperties<Properties>();
  (void)parser.parseOptionalSymbolName(properties.sym_name);

  SmallVector<OpAsmParser::Argument> arguments;
  SmallVector<Type> resultTypes;
  SmallVector<DictionaryAttr> resultAttrs;
  bool isVariadic = false;
  if (function_interface_impl::parseFunctionSignatureWithArguments(
          parser, /*allowVariadic=*/false, arguments, isVariadic, resultTypes,
          resultAttrs) ||
      parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
      failed(verifyInherentAttrs(result.name, result.attributes, [&] {
        return parser.emitError(parser.getNameLoc());
      })))
    return failure();
  auto inputs = llvm::map_to_vector(
      arguments, [](const OpAsmParser::Argument &input) { return input.type; });
  properties.function_type =
      TypeAttr::get(parser.getBuilder().getFunctionType(inputs, resultTypes));

  call_interface_impl::addArgAndResultAttrs(
      parser.getBuilder(), result, arguments, resultAttrs,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
  OptionalParseResult body =
      parser.parseOptionalRegion(*result.addRegion(), arguments);
  return body.has_value() ? *body : ParseResult(success());
}

void FuncOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  if (std::optional<StringRef> name = getSymName())
    printer.printSymbolName(*name);
  function_interface_impl::printFunctionSignature(
      printer, *this, getArgumentTypes(), /*isVariadic=*/false,
      getResultTypes());
  function_interface_impl::printFunctionAttributes(printer, *this,
                                                   {getFunctionTypeAttrName(),
                                                    getArgAttrsAttrName(),
                                                    getResAttrsAttrName()});
  if (isDeclaration())
    return;
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

LogicalResult FuncOp::readProperties(DialectBytecodeReader &reader,
                                     OperationState &state) {
  return readNamedProperties(reader, state);
}

void FuncOp::writeProperties(DialectBytecodeWriter &writer) {
  writeNamedProperties(writer, *this);
}

static LogicalResult verifyEntryPoint(FuncOp function) {
  EntryPointAttr modes = function.getEntryPoint();
  if (!modes)
    return success();
  if (!function.getStage())
    return function.emitOpError("has execution modes, but no stage");
  const StageInfo &stage = getStageInfo(*function.getStage());
  if (!stage.hasWorkgroup &&
      (!modes.getNumthreads().empty() ||
       modes.getDerivativeGroup() != DerivativeGroup::Default))
    return function.emitOpError("describes a workgroup, but is a ")
           << stage.name << " shader";
  return success();
}

/// Checks that each `out` and `inout` parameter has its result, at the end.
static LogicalResult verifyValueForm(FuncOp function) {
  ArrayRef<Type> inputs = function.getArgumentTypes();
  ArrayRef<Type> results = function.getResultTypes();
  SmallVector<ParameterAttr> parameters = function.getSourceParameters();
  for (ParameterAttr parameter : llvm::reverse(parameters)) {
    Type input = parameter.getDirection() == Direction::Out
                     ? Type()
                     : inputs.consume_back();
    if (parameter.isCopiedOut() &&
        (results.empty() || (results.consume_back() != input && input)))
      return function.emitOpError("has no result for its parameter ")
             << parameter.getName();
  }
  return success();
}

LogicalResult FuncOp::verify() {
  if (failed(verifyDefinition(*this, getSymNameAttr())) ||
      failed(verifyUpgraded(*this, getDecorationsAttr())) ||
      failed(verifyUpgraded(*this, getResultDecorationsAttr())) ||
      failed(verifyEntryPoint(*this)))
    return failure();
  if (!isValueType(getFunctionType()))
    return emitOpError("must take values or references, and give values");
  SmallVector<ParameterAttr> parameters = getSourceParameters();
  if (getValueForm())
    llvm::erase_if(parameters, [](ParameterAttr parameter) {
      return parameter.getDirection() == Direction::Out;
    });
  if (parameters.size() != getNumArguments())
    return emitOpError("has parameters that do not match its inputs");
  if (getValueForm())
    return verifyValueForm(*this);
  for (auto [parameter, type] : llvm::zip(parameters, getArgumentTypes()))
    if (parameter.isCopiedOut() && !isa<RefType>(type))
      return emitOpError("must take a reference for its parameter ")
             << parameter.getName();
  return success();
}

//===----------------------------------------------------------------------===//
// CallOp
//===----------------------------------------------------------------------===//

void CallOp::build(OpBuilder &builder, OperationState &state, FuncOp callee,
                   ValueRange arguments) {
  build(builder, state, callee.getResultTypes(),
        FlatSymbolRefAttr::get(callee.getSymNameAttr()), arguments,
        DerivativeFlowAttr());
}

FuncOp CallOp::lookupCallee(const SymbolTable &symbols) {
  return symbols.lookup<FuncOp>(getCalleeAttr().getAttr());
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError("calls ") << getCalleeAttr() << ", which is no function";
  if (callee.getArgumentTypes() != getArguments().getTypes() ||
      callee.getResultTypes() != getResultTypes())
    return emitOpError("does not match the callee's type ")
           << callee.getFunctionType();
  return success();
}

//===----------------------------------------------------------------------===//
// Globals
//===----------------------------------------------------------------------===//

LogicalResult GlobalOp::verify() {
  if (getDerivation(*this) && !Derivation::of(*this))
    return emitOpError("must apply one operation to numbers and to earlier "
                       "specialization constants");
  return failure(failed(verifyDefinition(*this, getSymNameAttr())) ||
                 failed(verifyUpgraded(*this, getDecorationsAttr())));
}

void GlobalOp::editDecorations(function_ref<void(Decorations &)> edit) {
  Decorations values = getDecorations().getValues();
  edit(values);
  setDecorationsAttr(DecorationsAttr::get(getContext(), values));
}

void GlobalRefOp::build(OpBuilder &builder, OperationState &state,
                        GlobalOp global) {
  build(builder, state, RefType::get(global.getType()),
        FlatSymbolRefAttr::get(global.getSymNameAttr()), global.getSpaceAttr(),
        /*arguments=*/nullptr);
}

LogicalResult GlobalRefOp::verifySymbolUses(SymbolTableCollection &symbols) {
  Operation *symbol = symbols.lookupNearestSymbolFrom(*this, getGlobalAttr());
  if (isa_and_present<GenericOp>(symbol) && getArguments())
    return success();
  auto global = dyn_cast_if_present<GlobalOp>(symbol);
  if (!global)
    return emitOpError("names ") << getGlobalAttr() << ", which is no global";
  if (global.getSpace() != getSpace() ||
      global.getType() != getType().getValueType())
    return emitOpError("does not match the global's address space and type");
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/StructureOps.cpp.inc"

void SlangIRDialect::registerStructureOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/StructureOps.cpp.inc"
      >();
}
