// Builds the ops of an expression from values that are already converted.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Builder.h"

#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::slangir::to_emitc {

std::string listInputs(size_t first, size_t count) {
  return llvm::join(
      llvm::map_range(llvm::seq(first, count),
                      [](size_t index) { return "$" + llvm::utostr(index); }),
      ", ");
}

Type Builder::convertType(Type type) {
  if (!type || type.isInteger(1))
    return type;
  Type &converted = types[type];
  if (!converted)
    converted = getType<emitc::OpaqueType>(spelling.getType(type));
  return converted;
}

Type Builder::getPlaceType(Type type) {
  return emitc::LValueType::get(convertType(type));
}

Value Builder::literal(Type type, StringRef text) {
  return emitc::LiteralOp::create(*this, convertType(type), text);
}

Value Builder::call(Type type, StringRef callee, ValueRange arguments) {
  Type result = convertType(type);
  auto op = emitc::CallOpaqueOp::create(
      *this, result ? TypeRange(result) : TypeRange(), callee, arguments);
  return result ? op.getResult(0) : Value();
}

Value Builder::format(Type type, const Twine &text, ValueRange inputs) {
  return emitsl::FormatOp::create(*this, convertType(type), text.str(), inputs)
      .getResult();
}

Value Builder::cast(Type type, Value input) {
  if (convertType(type) == input.getType())
    return input;
  return emitc::CastOp::create(*this, convertType(type), input);
}

Value Builder::load(Value place) {
  return emitc::LoadOp::create(
      *this, mlir::cast<emitc::LValueType>(place.getType()).getValueType(),
      place);
}

Value Builder::byReference(Value place) {
  Type type = mlir::cast<emitc::LValueType>(place.getType()).getValueType();
  return emitc::AddressOfOp::create(*this, emitc::PointerType::get(type),
                                    place);
}

Value Builder::method(Type type, const Twine &name,
                      ValueRange objectAndArguments) {
  return format(
      type, "$0." + name + "(" + listInputs(1, objectAndArguments.size()) + ")",
      objectAndArguments);
}

Value Builder::construct(Type type, ValueRange elements) {
  if (initializesWithBraces && isa<ArrayType, StructType>(type))
    return format(type, "{" + listInputs(0, elements.size()) + "}", elements);
  return call(type, spelling.getType(type), elements);
}

} // namespace mlir::slangir::to_emitc
