// The syntax and the verifiers of the decorations.

#include "Format/Format1.h"
#include "Records.h"

using namespace mlir;
using namespace mlir::slangir;

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

Attribute IntegerExprAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  Attribute value;
  if (parseGenericArgument(parser, value))
    return {};
  if (isa<IntegerExprAttr>(value))
    return value;
  parser.emitError(loc) << "expected a compile-time integer, but got " << value;
  return {};
}

Attribute StageAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseLess() || parser.parseKeyword(&name) || parser.parseGreater())
    return {};
  const StageInfo *info = shader::lookupStage(name);
  if (info && info->isSupported())
    return get(parser.getContext(), info->stage);
  parser.emitError(loc) << "expected " << shader::listStages();
  return {};
}

void StageAttr::print(AsmPrinter &printer) const {
  printer << '<' << getStageInfo(getValue()).name << '>';
}

template <typename Record>
ParseResult slangir::parseDecorations(AsmParser &parser, Record &decorations) {
  typename Record::Values values;
  if (succeeded(parser.parseOptionalLess())
          ? parseMembers(parser, values)
          : format1::parseOptionalDecorations(parser, values))
    return failure();
  decorations = Record::get(parser.getContext(), values);
  return success();
}

template <typename Record>
void slangir::printDecorations(AsmPrinter &printer, Record decorations) {
  if (!decorations)
    return;
  printer << ' ';
  decorations.print(printer);
}

template ParseResult slangir::parseDecorations(AsmParser &, DecorationsAttr &);
template ParseResult slangir::parseDecorations(AsmParser &,
                                               StructDecorationsAttr &);
template void slangir::printDecorations(AsmPrinter &, DecorationsAttr);
template void slangir::printDecorations(AsmPrinter &, StructDecorationsAttr);

//===----------------------------------------------------------------------===//
// Verifiers. A compile-time integer can take any value, so the passes that read
// one check its range.
//===----------------------------------------------------------------------===//

LogicalResult BindingAttr::verify(ErrorEmitter emitError,
                                  const Values &values) {
  if (values.registerClass && !values.registerIndex)
    return emitError() << "a register needs an index";
  for (std::optional<int64_t> number :
       {values.registerIndex, values.registerSpace, values.samplerIndex})
    if (number.value_or(0) < 0)
      return emitError() << "a register or a space cannot be negative";
  return success();
}

LogicalResult VaryingAttr::verify(ErrorEmitter emitError,
                                  const Values &values) {
  if (!values.builtin.empty() && values.location)
    return emitError() << "a built-in variable has no location";
  if (values.perVertex && values.interpolation != Interpolation::None)
    return emitError() << "a per-vertex input is not interpolated";
  return success();
}

LogicalResult MemoryLayoutAttr::verify(ErrorEmitter emitError,
                                       const Values &values) {
  auto isNegative = [](int64_t stride) { return stride < 0; };
  if (isNegative(values.matrixStride.value_or(0)) ||
      llvm::any_of(values.arrayStrides, isNegative))
    return emitError() << "a stride cannot be negative";
  return success();
}

LogicalResult EntryPointAttr::verify(ErrorEmitter emitError,
                                     const Values &values) {
  if (!values.numthreads.empty() && values.numthreads.size() != 3)
    return emitError() << "'numthreads' needs three sizes";
  return success();
}

LogicalResult RequireAttr::verify(ErrorEmitter emitError,
                                  ArrayRef<ArrayAttr> alternatives) {
  for (ArrayAttr names : alternatives)
    if (!llvm::all_of(names, llvm::IsaPred<StringAttr>))
      return emitError() << "expected capability names, but got " << names;
  return success();
}
