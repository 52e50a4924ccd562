// The syntax and verifier of `slangir.constant`.
//
// The syntax leaves out the types of the scalars, so a constant is parsed as
// text first, and gets its types once the op's is known.

#include "ShaderDialect/Dialect/ArithmeticOps.h"
#include "ShaderDialect/Dialect/Constants.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

#include <cstring>

using namespace mlir;
using namespace mlir::slangir;

static void printFloat(OpAsmPrinter &printer, const APFloat &value) {
  SmallString<24> text;
  if (value.isFinite()) {
    value.toString(text, /*FormatPrecision=*/0, /*FormatMaxPadding=*/6);
    if (!text.str().contains('.'))
      text += ".0";
  } else if (value.isInfinity()) {
    text = value.isNegative() ? "neg_inf" : "inf";
  } else if (value.bitwiseIsEqual(APFloat::getNaN(value.getSemantics()))) {
    text = "nan";
  } else {
    value.bitcastToAPInt().toString(text, /*Radix=*/16, /*Signed=*/false,
                                    /*formatAsCLiteral=*/true);
  }
  printer << text;
}

static void printConstant(OpAsmPrinter &printer, Attribute value) {
  if (auto elements = dyn_cast<ArrayAttr>(value)) {
    printer << '[';
    llvm::interleaveComma(elements, printer, [&](Attribute element) {
      printConstant(printer, element);
    });
    printer << ']';
  } else if (isa<ZeroAttr, UndefAttr>(value)) {
    printer << (isa<ZeroAttr>(value) ? "zero" : "undef");
  } else if (auto real = dyn_cast<FloatAttr>(value)) {
    printFloat(printer, real.getValue());
  } else {
    printer.printAttributeWithoutType(value);
  }
}

/// Parses a number, a keyword or a list, none of which has a type yet.
static ParseResult parseUntypedConstant(OpAsmParser &parser, Attribute &value) {
  Builder &builder = parser.getBuilder();
  if (succeeded(parser.parseOptionalLSquare())) {
    SmallVector<Attribute> elements;
    if (parser.parseCommaSeparatedList([&] {
          return parseUntypedConstant(parser, elements.emplace_back());
        }))
      return failure();
    value = builder.getArrayAttr(elements);
    return parser.parseRSquare();
  }
  StringRef keyword;
  if (succeeded(parser.parseOptionalKeyword(&keyword))) {
    value = builder.getStringAttr(keyword);
    return success();
  }
  // The text is kept, so that it is rounded once, to the final type.
  const char *begin = parser.getCurrentLocation().getPointer();
  StringRef text(begin, std::strspn(begin, "+-.0123456789ABCDEFabcdefx"));
  value = builder.getStringAttr(text);
  (void)parser.parseOptionalMinus();
  double real = 0;
  APInt integer;
  return text.contains('.') ? parser.parseFloat(real)
                            : parser.parseInteger(integer);
}

static Attribute readFloat(StringRef text, FloatType type) {
  APFloat value(type.getFloatSemantics());
  if (APInt bits; text.consume_front("0x")) {
    if (text.getAsInteger(16, bits) || !bits.isIntN(type.getWidth()))
      return {};
    return FloatAttr::get(
        type, APFloat(value.getSemantics(), bits.zextOrTrunc(type.getWidth())));
  }
  auto status = value.convertFromString(text == "neg_inf" ? "-inf" : text,
                                        APFloat::rmNearestTiesToEven);
  return errorToBool(status.takeError()) ? Attribute()
                                         : FloatAttr::get(type, value);
}

static Attribute readInteger(StringRef text, IntegerType type) {
  if (type.isSignlessInteger(1) && (text == "true" || text == "false"))
    return BoolAttr::get(type.getContext(), text == "true");
  bool negative = text.consume_front("-");
  APInt value;
  if (text.getAsInteger(text.starts_with("0x") ? 0 : 10, value) ||
      !value.isIntN(type.getWidth()))
    return {};
  value = value.zextOrTrunc(type.getWidth());
  return IntegerAttr::get(type, negative ? -value : value);
}

/// The constant of `type` that `untyped` spells, or null.
static Attribute applyType(Attribute untyped, Type type) {
  MLIRContext *context = type.getContext();
  if (auto list = dyn_cast<ArrayAttr>(untyped)) {
    if (getElementCount(type) != static_cast<int64_t>(list.size()))
      return {};
    SmallVector<Attribute> elements;
    for (auto [index, element] : llvm::enumerate(list))
      elements.push_back(applyType(element, getElementTypeAt(type, index)));
    if (llvm::is_contained(elements, Attribute()))
      return {};
    return getAggregateConstant(context, elements);
  }

  StringRef text = cast<StringAttr>(untyped);
  if (text == "zero")
    return getZeroConstant(type);
  if (text == "undef")
    return UndefAttr::get(context);
  if (auto real = dyn_cast<FloatType>(type))
    return readFloat(text, real);
  auto integer = dyn_cast<IntegerType>(type);
  return integer ? readInteger(text, integer) : Attribute();
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  SMLoc location = parser.getCurrentLocation();
  Attribute untyped;
  Type type;
  if (parseUntypedConstant(parser, untyped) ||
      parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseColonType(type))
    return failure();
  Attribute value = isValueType(type) ? applyType(untyped, type) : Attribute();
  if (!value)
    return parser.emitError(location) << "expected a constant of type " << type;
  result.getOrAddProperties<Properties>().value = value;
  result.addTypes(type);
  return success();
}

void ConstantOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printConstant(printer, getValue());
  printer.printOptionalAttrDict((*this)->getAttrs(), {getValueAttrName()});
  printer << " : " << getType();
}

LogicalResult ConstantOp::verify() {
  if (!isConstantOfType(getValue(), getType()))
    return emitOpError("holds no constant of type ") << getType();
  return success();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }
