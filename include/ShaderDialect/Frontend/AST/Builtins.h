// Views of the core library's types that the checker knows about.

#ifndef SHADERDIALECT_FRONTEND_AST_BUILTINS_H
#define SHADERDIALECT_FRONTEND_AST_BUILTINS_H

#include "ShaderDialect/Frontend/AST/Val.h"

namespace shader::frontend {

/// Declarations of the core library that the checker finds by name. Each is
/// spelled as here unless a comment says otherwise.
enum class Builtin : uint8_t {
  None,
  // The scalars, in ScalarKind's order: `bool`, `int8_t`, ... `int`, `uint`,
  // `int64_t`, `uint64_t`, `half`, `float`, `double`.
  // clang-format off
  Bool, Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64,
  Half, Float, Double,
  // clang-format on
  Void,             // `void`
  Vector,           // `vector<T, N>`
  Matrix,           // `matrix<T, R, C>`
  Array,            // <T, N>
  Tuple,            // <each T>
  Optional,         // <T>, with `hasValue` and `value`
  Conditional,      // <T, hasValue>
  Ptr,              // <T, ...>
  String,           //
  NoneType,         // `__none_t`
  NullPtrType,      // `__nullptr_t`
  ConstantBuffer,   // <T, ...>
  ParameterBlock,   // <T>
  TextureBuffer,    // <T>
  DifferentialPair, // <T>
  DifferentialPtrPair,
  IDifferentiable,
  IDifferentiablePtrType,
  IDefaultInitializable,
  IBufferDataLayout,
  IFunc,             // <R, each P>
  Conversion,        // `__IConversion<From, To>`
  EnumType,          // `__EnumType`
  ScalarType,        // `__BuiltinType`: every scalar
  ArithmeticType,    // `__BuiltinArithmeticType`: integers and floats
  LogicalType,       // `__BuiltinLogicalType`: integers and bool
  IntegerType,       // `__BuiltinIntegerType`
  FloatingPointType, // `__BuiltinFloatingPointType`
};
inline constexpr unsigned builtinCount =
    static_cast<unsigned>(Builtin::FloatingPointType) + 1;

StringRef getName(Builtin builtin);

/// Which built-in type `val` is, if any.
Builtin getBuiltin(const Val *val);
std::optional<ScalarKind> getScalarKind(const Val *val);
inline bool isVoid(const Val *val) { return getBuiltin(val) == Builtin::Void; }

template <Builtin Kind>
struct BuiltinType : DeclType {
  static bool classof(const Val *val) { return getBuiltin(val) == Kind; }
  Type *getElement() const { return stripModifiers(operands[0]); }
};

struct VectorType : BuiltinType<Builtin::Vector> {
  IntVal *getCount() const { return cast<IntVal>(operands[1]); }
};

struct MatrixType : BuiltinType<Builtin::Matrix> {
  IntVal *getRows() const { return cast<IntVal>(operands[1]); }
  IntVal *getColumns() const { return cast<IntVal>(operands[2]); }
};

struct ArrayType : BuiltinType<Builtin::Array> {
  /// The count of `T[]`.
  static constexpr int64_t unsized = -1;
  IntVal *getCount() const { return cast<IntVal>(operands[1]); }
  bool isUnsized() const { return getConstant(operands[1]) == unsized; }
};

struct TupleType : DeclType {
  static bool classof(const Val *val) {
    return getBuiltin(val) == Builtin::Tuple;
  }
  /// A Pack, unless its length is unknown.
  Type *getElements() const { return cast<Type>(operands[0]); }
};

using OptionalType = BuiltinType<Builtin::Optional>;
using PointerType = BuiltinType<Builtin::Ptr>;

/// The element of a vector or a matrix; any other type itself.
Type *getComponentType(Type *type);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_BUILTINS_H
