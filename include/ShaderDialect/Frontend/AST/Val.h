// Compile-time values: types, integers, packs and witnesses.
//
// They are interned and canonical, so two are the same exactly when their
// pointers are equal. All share one shape (kind, declaration, number,
// operands), which lets one routine substitute into any of them; the
// subclasses only name the parts.

#ifndef SHADERDIALECT_FRONTEND_AST_VAL_H
#define SHADERDIALECT_FRONTEND_AST_VAL_H

#include "ShaderDialect/Frontend/AST/Node.h"
#include "ShaderDialect/Frontend/AST/Operator.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <string>

namespace shader::frontend {

struct ConstraintDecl;
struct EnumDecl;
struct GenericParamDecl;
struct StructDecl;

// clang-format off
enum class ValKind : uint8_t {
  ErrorType, DeclType, ParamType, AssociatedType, OpenedType, FuncType,
  ConjunctionType, ModifiedType, EachType, Pack, Expansion, PackSlice,
  PackElementType,

  ErrorInt, ConstantInt, ParamInt, DeclInt, SumInt, ProductInt, OperatorInt,
  CastInt, SelectInt, QueryInt, EachInt,

  DeclaredWitness, ParamWitness, LookupWitness, OpenedWitness, PackWitness,
  EachWitness, DynamicWitness, AbsentWitness,
};

enum class ScalarKind : uint8_t {
  Bool, Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64,
  Half, Float, Double,
};

/// What `sizeof(x)` and its kin ask of their operand.
enum class Query : uint8_t {
  SizeOf, AlignOf, CountOf, First, Last, TrimFirst, TrimLast,
};
// clang-format on

bool isFloatingPoint(ScalarKind kind);
/// True for all integers; `bool` is none.
bool isInteger(ScalarKind kind);
bool isSigned(ScalarKind kind);
unsigned getBitWidth(ScalarKind kind);
/// `value` wrapped to the range of the integer or bool `kind`.
int64_t wrapInteger(int64_t value, ScalarKind kind);

struct Val {
  ValKind kind;
  /// Whether this mentions a generic parameter.
  bool isDependent;
  /// Whether this mentions an error, which has been reported.
  bool hasError;
  /// Whether this mentions an OpenedType.
  bool hasOpenedType;
  /// The order of creation: a deterministic sort key.
  unsigned serial;
  /// The names and numbers in this when it is written out, up to UINT32_MAX.
  /// Parts are shared, so that may be exponential in the size of the source.
  uint32_t partCount;
  Decl *decl;
  int64_t number;
  ArrayRef<Val *> operands;

  /// The value as a user would write it.
  std::string str() const;
};

template <typename Base, ValKind Kind>
struct ValNode : Base {
  static constexpr ValKind valKind = Kind;
  static bool classof(const Val *val) { return val->kind == Kind; }
};

/// A declaration with an argument for each generic parameter in scope at it,
/// outermost first (see `Decl::allParams`). An interface's members take `This`
/// after the interface's own arguments, so a reference to a requirement names
/// the type whose witness provides it.
///
/// Witnesses are not among the arguments. A type conforms to an interface in
/// at most one way, so `findWitness` recovers them, and two routes to one
/// conformance can never make two types differ.
struct DeclRef {
  Decl *decl = nullptr;
  ArrayRef<Val *> args;

  explicit operator bool() const { return decl; }
  bool operator==(const DeclRef &) const = default;
  /// A member that adds no generic parameters, or a sibling, with these
  /// arguments.
  DeclRef with(Decl *other) const { return {other, args}; }
};

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

struct Type : Val {
  static bool classof(const Val *val) { return val->kind < ValKind::ErrorInt; }
};

struct IntVal : Val {
  static bool classof(const Val *val) {
    return val->kind >= ValKind::ErrorInt &&
           val->kind < ValKind::DeclaredWitness;
  }
};

struct ErrorType : ValNode<Type, ValKind::ErrorType> {};

/// A struct, an enum or an interface. Built-in types are structs of the core
/// library (Builtins.h has views of them). As the type of a value, an
/// interface is an existential.
struct DeclType : ValNode<Type, ValKind::DeclType> {
  DeclRef getRef() const { return {decl, operands}; }
};

/// A generic type parameter, a type pack parameter, or an interface's `This`.
struct ParamType : ValNode<Type, ValKind::ParamType> {
  GenericParamDecl *getParam() const;
};

/// `T.Assoc` where T's witness is not a known table.
struct AssociatedType : ValNode<Type, ValKind::AssociatedType> {
  DeclRef getRef() const { return {decl, operands}; }
};

/// The dynamic type of an existential value; `number` tells openings apart.
/// `decl` is the variable whose `openedType` this is, if there is one.
struct OpenedType : ValNode<Type, ValKind::OpenedType> {
  Type *getExistential() const { return cast<Type>(operands[0]); }
};

enum class Direction : uint8_t { In, Out, InOut, Ref, ConstRef };

/// `functype(A, B) -> R`. An `out` or `no_diff` parameter, and a `no_diff`
/// result, is a ModifiedType.
struct FuncType : ValNode<Type, ValKind::FuncType> {
  Type *getResult() const { return cast<Type>(operands[0]); }
  ArrayRef<Val *> getParams() const { return operands.drop_front(); }
};

/// `A & B`; the operands are two or more interfaces, sorted.
struct ConjunctionType : ValNode<Type, ValKind::ConjunctionType> {};

/// `no_diff T`, `unorm T`, `row_major T`; `number` is a mask of Modifier. It
/// only occurs inside another type. No expression has such a type, and a
/// declaration keeps the modifiers of its own type in its Modifiers.
struct ModifiedType : ValNode<Type, ValKind::ModifiedType> {
  Type *getBase() const { return cast<Type>(operands[0]); }
};

/// `type` without a ModifiedType around it.
Type *stripModifiers(Val *type);
bool isNoDiff(const Val *type);
Direction getDirection(const Val *funcTypeParam);
/// The modifiers that give a parameter `direction`.
uint64_t getDirectionMask(Direction direction);

/// The declaration of `type` if it is a struct, built-in or not; else null.
StructDecl *getStructDecl(const Val *type);
EnumDecl *getEnumDecl(const Val *type);
/// Whether values of this type are existentials.
bool isExistential(const Val *val);
/// The interfaces that make up an existential type.
SmallVector<DeclType *, 2> getInterfaces(Val *existential);

//===----------------------------------------------------------------------===//
// Packs. A pack of types is the type of a pack of values, so packs are Types
// whatever they hold.
//===----------------------------------------------------------------------===//

/// The operands in order. One that is itself a pack, of unknown length, stands
/// for its elements.
struct Pack : ValNode<Type, ValKind::Pack> {};

/// `expand pattern`: one instance for each element of the packs under `each`.
struct Expansion : ValNode<Type, ValKind::Expansion> {
  Val *getPattern() const { return operands[0]; }
  ArrayRef<Val *> getPacks() const { return operands.drop_front(); }
};

/// `each operands[0]`: the current element in the nearest expansion.
struct EachType : ValNode<Type, ValKind::EachType> {};
struct EachInt : ValNode<IntVal, ValKind::EachInt> {};

/// `__trimFirst` or `__trimLast` (`number`, a Query) of operands[0].
struct PackSlice : ValNode<Type, ValKind::PackSlice> {};
/// `__first` or `__last` (`number`, a Query) of the type pack operands[0].
struct PackElementType : ValNode<Type, ValKind::PackElementType> {};

/// Whether `val` stands for any number of types or integers.
bool isPack(const Val *val);
/// Whether `val` is an integer or a pack of them.
bool holdsIntegers(const Val *val);

//===----------------------------------------------------------------------===//
// Integers. They have no type of their own; bools and enum cases are integers.
//===----------------------------------------------------------------------===//

/// How an operator reads the 64 bits of its operands.
enum class Signedness : uint8_t { Signed, Unsigned };

struct ErrorInt : ValNode<IntVal, ValKind::ErrorInt> {};
/// The value is `number`.
struct ConstantInt : ValNode<IntVal, ValKind::ConstantInt> {};

/// A generic value parameter, or a pack of them.
struct ParamInt : ValNode<IntVal, ValKind::ParamInt> {
  GenericParamDecl *getParam() const;
};

/// A constant whose value comes later: an interface requirement (`T.count`),
/// an `extern` constant or a specialization constant.
struct DeclInt : ValNode<IntVal, ValKind::DeclInt> {
  DeclRef getRef() const { return {decl, operands}; }
};

/// A polynomial: `number` plus the operands, which are sorted and are neither
/// constants nor sums.
struct SumInt : ValNode<IntVal, ValKind::SumInt> {};
/// `number` times the operands, which are sorted and are no polynomials.
struct ProductInt : ValNode<IntVal, ValKind::ProductInt> {};

/// An operator that polynomials cannot express, on one or two operands.
struct OperatorInt : ValNode<IntVal, ValKind::OperatorInt> {
  /// Set in `number` if the operands are read as `uint64_t`.
  static constexpr int64_t unsignedFlag = 1 << 8;
  Operator getOperator() const {
    return static_cast<Operator>(number & ~unsignedFlag);
  }
  Signedness getSignedness() const {
    return number & unsignedFlag ? Signedness::Unsigned : Signedness::Signed;
  }
};
/// operands[0] wrapped to the ScalarKind `number`.
struct CastInt : ValNode<IntVal, ValKind::CastInt> {};
/// `operands[0] ? operands[1] : operands[2]`.
struct SelectInt : ValNode<IntVal, ValKind::SelectInt> {};
/// The Query `number` of operands[0], a type or a pack. A size or an alignment
/// may have the number of a layout rule as operands[1].
struct QueryInt : ValNode<IntVal, ValKind::QueryInt> {};

/// The value of `val` if it is a ConstantInt; `val` may be null.
std::optional<int64_t> getConstant(const Val *val);

//===----------------------------------------------------------------------===//
// Witnesses: proofs that a type conforms to one interface. A conjunction is
// proved one interface at a time, and type equalities are substituted away.
//===----------------------------------------------------------------------===//

struct Witness : Val {
  static bool classof(const Val *val) {
    return val->kind >= ValKind::DeclaredWitness;
  }
  Type *getSubject() const { return cast<Type>(operands[0]); }
  DeclType *getInterface() const { return cast<DeclType>(operands[1]); }
  ConstraintDecl *getConstraint() const;
  ArrayRef<Val *> getParts() const { return operands.drop_front(2); }
};

/// A witness table: a conformance that a type or an extension declares, with
/// the generic arguments of that type or extension.
struct DeclaredWitness : ValNode<Witness, ValKind::DeclaredWitness> {
  DeclRef getRef() const { return {decl, getParts()}; }
};

/// The witness that a generic receives for a constraint, `This`'s included.
/// For `each T : I` it is a pack of witnesses.
struct ParamWitness : ValNode<Witness, ValKind::ParamWitness> {};

/// An entry of another witness: for a base interface, or for a constraint on
/// an associated type. The constraint is one of `InterfaceDecl::bases`.
struct LookupWitness : ValNode<Witness, ValKind::LookupWitness> {
  Witness *getBase() const { return cast<Witness>(operands[2]); }
};

/// The witness inside the existential that the subject, an OpenedType, is from.
struct OpenedWitness : ValNode<Witness, ValKind::OpenedWitness> {};

/// The witnesses of a pack. For a Pack subject the parts match its operands;
/// for an Expansion the one part proves the pattern; for a pack parameter `T`
/// it proves `each T`; for a PackSlice it proves the whole pack.
struct PackWitness : ValNode<Witness, ValKind::PackWitness> {};

/// The element of the pack of witnesses, the one part, that belongs to the
/// subject: an EachType or a PackElementType.
struct EachWitness : ValNode<Witness, ValKind::EachWitness> {};

/// An existential type, as a generic argument, conforms to its interfaces by
/// dispatching on each value.
struct DynamicWitness : ValNode<Witness, ValKind::DynamicWitness> {};

/// Stands for a `where optional` constraint that does not hold.
struct AbsentWitness : ValNode<Witness, ValKind::AbsentWitness> {};

/// Whether `val`, or anything inside it, satisfies `predicate`.
bool mentions(Val *val, llvm::function_ref<bool(Val *)> predicate);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_VAL_H
