// Pieces of assembly syntax that several ops, types and attributes share.

#include "Syntax.h"

#include "ShaderDialect/Dialect/Attributes.h"
#include "ShaderDialect/Dialect/Path.h"

using namespace mlir;
using namespace mlir::slangir;

ParseResult slangir::parseGenericArgument(AsmParser &parser,
                                          Attribute &argument) {
  int64_t value = 0;
  OptionalParseResult integer = parser.parseOptionalInteger(value);
  if (!integer.has_value())
    return parser.parseAttribute(argument);
  argument = getCompileTimeInteger(parser.getContext(), value);
  return *integer;
}

void slangir::printGenericArgument(AsmPrinter &printer, Attribute argument) {
  auto integer = dyn_cast<IntegerAttr>(argument);
  if (integer && integer.getType().isSignlessInteger(64))
    printer << integer.getInt();
  else
    printer << argument;
}

void slangir::printGenericArgument(AsmPrinter &printer, Operation *,
                                   Attribute argument) {
  printGenericArgument(printer, argument);
}

ParseResult slangir::parseGenericArguments(AsmParser &parser,
                                           ArrayAttr &arguments) {
  SmallVector<Attribute> list;
  if (parser.parseCommaSeparatedList(
          AsmParser::Delimiter::OptionalLessGreater,
          [&] { return parseGenericArgument(parser, list.emplace_back()); }))
    return failure();
  arguments = ArrayAttr::get(parser.getContext(), list);
  return success();
}

void slangir::printGenericArguments(AsmPrinter &printer, ArrayAttr arguments) {
  if (arguments.empty())
    return;
  printer << '<';
  llvm::interleaveComma(arguments, printer, [&](Attribute argument) {
    printGenericArgument(printer, argument);
  });
  printer << '>';
}

void slangir::printGenericArguments(AsmPrinter &printer, Operation *,
                                    ArrayAttr arguments) {
  printGenericArguments(printer, arguments);
}

ParseResult slangir::parseFlag(AsmParser &parser, bool &flag,
                               StringRef keyword) {
  flag = succeeded(parser.parseOptionalKeyword(keyword));
  return success();
}

void slangir::printFlag(AsmPrinter &printer, bool flag, StringRef keyword) {
  if (flag)
    printer << ' ' << keyword;
}

ParseResult
slangir::parsePath(OpAsmParser &parser, DenseI64ArrayAttr &staticPath,
                   SmallVectorImpl<OpAsmParser::UnresolvedOperand> &indices,
                   SmallVectorImpl<Type> &types) {
  SmallVector<int64_t> steps;
  auto parseStep = [&]() -> ParseResult {
    OpAsmParser::UnresolvedOperand index;
    OptionalParseResult operand = parser.parseOptionalOperand(index);
    if (!operand.has_value())
      return parser.parseInteger(steps.emplace_back());
    steps.push_back(PathStep::dynamicIndex);
    indices.push_back(index);
    return failure(*operand || parser.parseColonType(types.emplace_back()));
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseStep))
    return failure();
  staticPath = DenseI64ArrayAttr::get(parser.getContext(), steps);
  return success();
}

void slangir::printPath(OpAsmPrinter &printer, Operation *,
                        ArrayRef<int64_t> staticPath, ValueRange indices,
                        TypeRange) {
  printer << '[';
  llvm::interleaveComma(
      joinPath(staticPath, indices), printer, [&](const PathStep &step) {
        if (step.isDynamic())
          printer << step.value << " : " << step.value.getType();
        else
          printer << step.index;
      });
  printer << ']';
}

ParseResult slangir::parseIntrinsicName(AsmParser &parser,
                                        IntrinsicAttr &intrinsic) {
  SMLoc location = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return failure();
  std::optional<Intrinsic::ID> id = lookupIntrinsic(name);
  if (!id)
    return parser.emitError(location) << "unknown intrinsic '" << name << "'";
  intrinsic = IntrinsicAttr::get(parser.getContext(), *id);
  return success();
}

void slangir::printIntrinsicName(AsmPrinter &printer, Operation *,
                                 IntrinsicAttr intrinsic) {
  printer << getIntrinsicInfo(intrinsic.getValue()).name;
}
