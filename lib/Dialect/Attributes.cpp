// slangir's enumerations and attributes.

#include "ShaderDialect/Dialect/Attributes.h"

#include "Records.h"
#include "Syntax.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

#include "ShaderDialect/Dialect/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/Attributes.cpp.inc"

void SlangIRDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "ShaderDialect/Dialect/Attributes.cpp.inc"
      >();
}

IntegerExprAttr IntegerExprAttr::get(MLIRContext *context, int64_t value) {
  return llvm::cast<IntegerExprAttr>(getCompileTimeInteger(context, value));
}

std::optional<int64_t> IntegerExprAttr::getKnown() const {
  auto known = dyn_cast_if_present<IntegerAttr>(*this);
  return known ? std::optional(known.getInt()) : std::nullopt;
}

Attribute IntrinsicAttr::parse(AsmParser &parser, Type) {
  IntrinsicAttr intrinsic;
  if (parser.parseLess() || parseIntrinsicName(parser, intrinsic) ||
      parser.parseGreater())
    return {};
  return intrinsic;
}

void IntrinsicAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printIntrinsicName(printer, nullptr, *this);
  printer << '>';
}
