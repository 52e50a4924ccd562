// Facts about built-in types.

#include "ShaderDialect/Frontend/AST/Decl.h"

#include "llvm/Support/MathExtras.h"

namespace shader::frontend {

StringRef getName(Builtin builtin) {
  // clang-format off
  static constexpr llvm::StringLiteral names[] = {
      "", "bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint",
      "int64_t", "uint64_t", "half", "float", "double", "void", "vector",
      "matrix", "Array", "Tuple", "Optional", "Conditional", "Ptr", "String",
      "__none_t", "__nullptr_t", "ConstantBuffer", "ParameterBlock",
      "TextureBuffer",
      "DifferentialPair", "DifferentialPtrPair", "IDifferentiable",
      "IDifferentiablePtrType", "IDefaultInitializable", "IBufferDataLayout",
      "IFunc", "__IConversion", "__EnumType", "__BuiltinType",
      "__BuiltinArithmeticType", "__BuiltinLogicalType", "__BuiltinIntegerType",
      "__BuiltinFloatingPointType"};
  // clang-format on
  static_assert(std::size(names) == builtinCount);
  return names[static_cast<size_t>(builtin)];
}

bool isFloatingPoint(ScalarKind kind) { return kind >= ScalarKind::Half; }

bool isInteger(ScalarKind kind) {
  return kind != ScalarKind::Bool && !isFloatingPoint(kind);
}

bool isSigned(ScalarKind kind) {
  return isFloatingPoint(kind) || kind == ScalarKind::Int8 ||
         kind == ScalarKind::Int16 || kind == ScalarKind::Int32 ||
         kind == ScalarKind::Int64;
}

unsigned getBitWidth(ScalarKind kind) {
  static constexpr unsigned widths[] = {1,  8,  8,  16, 16, 32,
                                        32, 64, 64, 16, 32, 64};
  return widths[static_cast<size_t>(kind)];
}

int64_t wrapInteger(int64_t value, ScalarKind kind) {
  if (kind == ScalarKind::Bool)
    return value != 0;
  unsigned width = getBitWidth(kind);
  if (isSigned(kind))
    return llvm::SignExtend64(value, width);
  return static_cast<int64_t>(value & llvm::maskTrailingOnes<uint64_t>(width));
}

Builtin getBuiltin(const Val *val) {
  if (!isa<DeclType>(val))
    return Builtin::None;
  return cast<AggregateDecl>(val->decl)->builtin;
}

std::optional<ScalarKind> getScalarKind(const Val *val) {
  Builtin builtin = getBuiltin(val);
  if (builtin < Builtin::Bool || builtin > Builtin::Double)
    return std::nullopt;
  return static_cast<ScalarKind>(static_cast<unsigned>(builtin) -
                                 static_cast<unsigned>(Builtin::Bool));
}

Type *getComponentType(Type *type) {
  if (isa<VectorType, MatrixType>(type))
    return stripModifiers(type->operands[0]);
  return type;
}

} // namespace shader::frontend
