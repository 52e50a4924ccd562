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
    SmallString<24> text;
    real.getValue().toString(text, /*FormatPrecision=*/0,
                             /*FormatMaxPadding=*/6);
    if (!real.getValue().isFinite())
      printer << (real.getValue().isNaN()        ? "nan"
                  : real.getValue().isNegative() ? "neg_inf"
                                                 : "inf");
    else
      printer << text << (text.str().contains('.') ? "" : ".0");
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
  StringRef text(begin, std::strspn(begin, "+-.0123456789eE"));
  value = builder.getStringAttr(text);
  (void)parser.parseOptionalMinus();
  double real = 0;
  APInt integer;
  return text.contains('.') ? parser.parseFloat(real)
                            : parser.parseInteger(integer);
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
  if (auto real = dyn_cast<FloatType>(type)) {
    APFloat value(real.getFloatSemantics());
    auto status = value.convertFromString(text == "neg_inf" ? "-inf" : text,
                                          APFloat::rmNearestTiesToEven);
    if (errorToBool(status.takeError()))
      return {};
    return FloatAttr::get(type, value);
  }
  if (type.isSignlessInteger(1) && (text == "true" || text == "false"))
    return BoolAttr::get(context, text == "true");
  bool negative = text.consume_front("-");
  APInt value;
  if (!isa<IntegerType>(type) || text.getAsInteger(10, value))
    return {};
  value = value.zextOrTrunc(type.getIntOrFloatBitWidth());
  return IntegerAttr::get(type, negative ? -value : value);
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  SMLoc location = parser.getCurrentLocation();
  Attribute untyped;
  Type type;
  if (parseUntypedConstant(parser, untyped) ||
      parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseColonType(type))
    return failure();
  Attribute value = applyType(untyped, type);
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

bool slangir::isConstantOfType(Attribute value, Type type) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return cast<TypedAttr>(value).getType() == type;
  if (isa<ZeroAttr>(value))
    return !type.isIntOrFloat();
  auto elements = dyn_cast<ArrayAttr>(value);
  if (!elements)
    return isa<UndefAttr>(value);
  return getElementCount(type) == static_cast<int64_t>(elements.size()) &&
         llvm::all_of(llvm::enumerate(elements), [&](auto element) {
           return isConstantOfType(element.value(),
                                   getElementTypeAt(type, element.index()));
         });
}

LogicalResult ConstantOp::verify() {
  if (!isConstantOfType(getValue(), getType()))
    return emitOpError("holds no constant of type ") << getType();
  return success();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }
