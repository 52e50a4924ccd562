// Expressions. Types are written as expressions too.
//
// The checker replaces what the parser built. In a checked tree every node has
// a type, all conversions are explicit, and no kind of the first group is left.

#ifndef SHADERDIALECT_FRONTEND_AST_EXPR_H
#define SHADERDIALECT_FRONTEND_AST_EXPR_H

#include "ShaderDialect/Frontend/AST/Val.h"

namespace shader::frontend {

struct NamespaceDecl;
struct ParamDecl;
struct VarDecl;

// clang-format off
enum class ExprKind : uint8_t {
  // Parsed only.
  Name, Member, GenericApp, Index, Call, Operator, Cast, InitList, Tuple,
  Lambda, ModifiedType, PointerType, FuncType,
  // Parsed, and checked in place.
  IntLiteral, FloatLiteral, StringLiteral, NoneLiteral, NullPtrLiteral, This,
  Assign, Conditional, TypeTest, Query, Differentiate, NoDiff, Try, Expand,
  Each, Assembly,
  // Made by the checker.
  Error, Type, Overloads, IntVal, DeclRef, Field, Swizzle, Element, Deref,
  Storage, Invoke, BuiltinOp, Convert, Construct, Default, InitialValue,
  Update, CurrentValue, Open, Let, StaticAssert,
};
// clang-format on

struct Expr {
  using Root = Expr;
  Expr(ExprKind kind, SourceLoc loc) : kind(kind), loc(loc) {}

  ExprKind kind;
  /// Checked: whether it may be assigned to.
  bool isLValue = false;
  /// Whether the checker has finished with it, and passes it through as is.
  bool isChecked = false;
  SourceLoc loc;
  Type *type = nullptr;
};

using ExprList = SmallVector<Expr *, 2>;

//===----------------------------------------------------------------------===//
// Parsed only
//===----------------------------------------------------------------------===//

/// Any name, `This` and `float` included.
struct NameExpr : Node<Expr, ExprKind::Name> {
  using Node::Node;
  StringRef name;
  /// `::name`.
  bool isGlobal = false;
};

/// `base.name` or `base::name`; `p->name` is `(*p).name`. `loc` is the name's.
struct MemberExpr : Node<Expr, ExprKind::Member> {
  using Node::Node;
  Expr *base = nullptr;
  StringRef name;
  /// Written with `::`.
  bool isScoped = false;
};

/// `base<args>`.
struct GenericAppExpr : Node<Expr, ExprKind::GenericApp> {
  using Node::Node;
  Expr *base = nullptr;
  ExprList args;
};

/// `base[args]`, and array types. `T[2][3]` is three of `T[2]`, so the
/// declarator `T a[3][2]` becomes just that.
struct IndexExpr : Node<Expr, ExprKind::Index> {
  using Node::Node;
  Expr *base = nullptr;
  ExprList args;
};

struct CallExpr : Node<Expr, ExprKind::Call> {
  using Node::Node;
  Expr *callee = nullptr;
  ExprList args;
};

/// A unary or binary operator. The conjunction `A & B` is one too.
struct OperatorExpr : Node<Expr, ExprKind::Operator> {
  using Node::Node;
  Operator op{};
  ExprList args;
};

/// `(T)operand`.
struct CastExpr : Node<Expr, ExprKind::Cast> {
  using Node::Node;
  Expr *typeExpr = nullptr;
  Expr *operand = nullptr;
};

/// `{a, b}`.
struct InitListExpr : Node<Expr, ExprKind::InitList> {
  using Node::Node;
  ExprList args;
};

/// `()` and `(a, b)`, from language version 2026; before it, the comma
/// operator. Parentheses around one expression leave no node.
struct TupleExpr : Node<Expr, ExprKind::Tuple> {
  using Node::Node;
  ExprList args;
};

/// `(params) => body`; an expression body is wrapped in a `return`.
struct LambdaExpr : Node<Expr, ExprKind::Lambda> {
  using Node::Node;
  SmallVector<ParamDecl *, 2> params;
  Stmt *body = nullptr;
};

/// `unorm T` and the like, inside another type.
struct ModifiedTypeExpr : Node<Expr, ExprKind::ModifiedType> {
  using Node::Node;
  /// A mask of Modifier.
  uint64_t modifiers = 0;
  Expr *base = nullptr;
};

/// `T*`.
struct PointerTypeExpr : Node<Expr, ExprKind::PointerType> {
  using Node::Node;
  Expr *base = nullptr;
};

/// `functype(params) -> result`.
struct FuncTypeExpr : Node<Expr, ExprKind::FuncType> {
  using Node::Node;
  ExprList params;
  Expr *result = nullptr;
};

//===----------------------------------------------------------------------===//
// Parsed, and checked in place
//===----------------------------------------------------------------------===//

/// An integer, character or bool literal. Checked: a constant of any integer,
/// bool or enum type.
struct IntLiteralExpr : Node<Expr, ExprKind::IntLiteral> {
  using Node::Node;
  int64_t value = 0;
  /// The type that its suffix and size give it.
  ScalarKind scalarKind = ScalarKind::Int32;
};

struct FloatLiteralExpr : Node<Expr, ExprKind::FloatLiteral> {
  using Node::Node;
  double value = 0;
  ScalarKind scalarKind = ScalarKind::Float;
};

struct StringLiteralExpr : Node<Expr, ExprKind::StringLiteral> {
  using Node::Node;
  /// With its escapes decoded.
  StringRef value;
};

/// `none` and `nullptr`. Converted, they become a DefaultExpr.
struct NoneLiteralExpr : Node<Expr, ExprKind::NoneLiteral> {
  using Node::Node;
};
struct NullPtrLiteralExpr : Node<Expr, ExprKind::NullPtrLiteral> {
  using Node::Node;
};

struct ThisExpr : Node<Expr, ExprKind::This> {
  using Node::Node;
};

/// `target = value`, which yields the target. `target op= value` is checked
/// into an UpdateExpr.
struct AssignExpr : Node<Expr, ExprKind::Assign> {
  using Node::Node;
  std::optional<Operator> op;
  Expr *target = nullptr;
  Expr *value = nullptr;
  /// Checked: the target may then hold another value, as a property's does.
  bool mayAlterValue = false;
};

/// `condition ? thenValue : elseValue`. A bool condition evaluates one side. A
/// vector or matrix of bools evaluates both, which have its shape, and selects.
struct ConditionalExpr : Node<Expr, ExprKind::Conditional> {
  using Node::Node;
  Expr *condition = nullptr;
  Expr *thenValue = nullptr;
  Expr *elseValue = nullptr;
};

/// `operand is T`, a bool, or `operand as T`, an `Optional<T>`.
struct TypeTestExpr : Node<Expr, ExprKind::TypeTest> {
  using Node::Node;
  bool isCast = false;
  /// Checked: null if the left side is a type. An existential is not opened.
  Expr *operand = nullptr;
  Expr *targetExpr = nullptr;

  // Checked.
  Type *source = nullptr;
  Type *target = nullptr;
  /// Set if the target is an interface: the test is whether this witness, of a
  /// `where optional` constraint, is present.
  Witness *witness = nullptr;
};

/// `sizeof(x)`, `countof(x)`, `__first(x)`... Checked: only the element or
/// slice of a pack of values is left; the rest are IntValExprs or types.
struct QueryExpr : Node<Expr, ExprKind::Query> {
  using Node::Node;
  Query query{};
  Expr *operand = nullptr;
  /// `sizeof(x, Std430DataLayout)`.
  Expr *layoutExpr = nullptr;
};

enum class DerivativeMode : uint8_t {
  Forward,
  Backward,
  ValueAndBackward,
  Apply
};

/// `fwd_diff(operand)` and its kin. Checked: the operand is a DeclRefExpr to a
/// function, a DifferentiateExpr or a value of FuncType, and `type` is the
/// derivative's FuncType. If a method's derivative is called with an
/// `InvokeExpr::self`, that carries no derivative; otherwise `this` is its
/// first parameter.
struct DifferentiateExpr : Node<Expr, ExprKind::Differentiate> {
  using Node::Node;
  DerivativeMode mode{};
  Expr *operand = nullptr;
};

/// `no_diff operand`.
struct NoDiffExpr : Node<Expr, ExprKind::NoDiff> {
  using Node::Node;
  Expr *operand = nullptr;
};

struct CatchStmt;

/// `try operand`. Checked: the operand is an InvokeExpr of a throwing function.
struct TryExpr : Node<Expr, ExprKind::Try> {
  using Node::Node;
  Expr *operand = nullptr;
  /// Checked: who handles the error; null if the function throws it on.
  CatchStmt *handler = nullptr;
};

/// `expand pattern`. Checked: `type` is a pack, or void if the pattern is.
struct ExpandExpr : Node<Expr, ExprKind::Expand> {
  using Node::Node;
  Expr *pattern = nullptr;
  /// Checked: the packs of types or integers that give the length.
  SmallVector<Val *, 1> packs;
};

/// `each operand`. Checked: the operand is a pack of values.
struct EachExpr : Node<Expr, ExprKind::Each> {
  using Node::Node;
  Expr *operand = nullptr;
};

//===----------------------------------------------------------------------===//
// Made by the checker
//===----------------------------------------------------------------------===//

/// Something already reported. The parser recovers with it too.
struct ErrorExpr : Node<Expr, ExprKind::Error> {
  using Node::Node;
};

/// Names the type or pack `value`. The parser and synthesized code may use it
/// as a type expression. It is never part of a checked value.
struct TypeExpr : Node<Expr, ExprKind::Type> {
  using Node::Node;
  Type *value = nullptr;
  /// Names this declaration's type, if `value` is null: `struct { } x;`.
  Decl *decl = nullptr;
};

/// One result of name lookup.
struct Candidate {
  /// Lacks the arguments of the declaration's own generic parameters.
  DeclRef ref;
  /// The object, for a member found through a value.
  Expr *self = nullptr;
  /// How far away it was found; the nearer of two equal candidates wins.
  unsigned distance = 0;
};

/// Functions, generics or namespaces, until their use picks one. It is never
/// part of a checked value.
struct OverloadsExpr : Node<Expr, ExprKind::Overloads> {
  using Node::Node;
  StringRef name;
  SmallVector<Candidate, 2> candidates;
  /// Explicit generic arguments, which may be only the first few.
  std::optional<ExprList> genericArgs;
};

/// A compile-time integer that is no plain constant, such as `N`.
struct IntValExpr : Node<Expr, ExprKind::IntVal> {
  using Node::Node;
  /// An IntVal, or a pack of them.
  Val *value = nullptr;
};

/// A local, parameter, global, static member or function. For a requirement,
/// `getRequirementWitness` gives the witness to look it up in.
struct DeclRefExpr : Node<Expr, ExprKind::DeclRef> {
  using Node::Node;
  DeclRef ref;
};

struct FieldExpr : Node<Expr, ExprKind::Field> {
  using Node::Node;
  Expr *base = nullptr;
  VarDecl *field = nullptr;
};

/// Elements of a scalar, vector, matrix, tuple or pack; one index gives the
/// element itself. A matrix's index is `maxComponents * row + column`.
struct SwizzleExpr : Node<Expr, ExprKind::Swizzle> {
  using Node::Node;
  static constexpr unsigned maxComponents = 4;
  Expr *base = nullptr;
  SmallVector<unsigned, maxComponents> indices;
};

/// `base[index]` of an array, vector, matrix (a row) or pointer. The index has
/// any integer type.
struct ElementExpr : Node<Expr, ExprKind::Element> {
  using Node::Node;
  Expr *base = nullptr;
  Expr *index = nullptr;
};

/// The contents of a pointer, a ConstantBuffer or a ParameterBlock.
struct DerefExpr : Node<Expr, ExprKind::Deref> {
  using Node::Node;
  Expr *base = nullptr;
};

/// A property or a subscript. Its use decides which accessors run.
struct StorageExpr : Node<Expr, ExprKind::Storage> {
  using Node::Node;
  DeclRef ref;
  /// Null for a static one.
  Expr *self = nullptr;
  ExprList args;
};

/// A call, with one argument for each parameter.
struct InvokeExpr : Node<Expr, ExprKind::Invoke> {
  using Node::Node;
  /// A DeclRefExpr to a function or constructor, a DifferentiateExpr, or a
  /// value of FuncType. Its type is always a FuncType, without `this`.
  Expr *callee = nullptr;
  /// Null unless the callee is an instance member.
  Expr *self = nullptr;
  /// An `out` or `inout` argument is an l-value, perhaps under ConvertExprs
  /// that are undone on the way back. A pack parameter has one argument,
  /// which may be a ConstructExpr of l-values. A null one stands for the
  /// parameter's `init`, under the callee's generic arguments.
  ExprList args;
};

/// An operator on scalars, vectors or matrices, elementwise. Both operands have
/// one type (a shift's have one shape), whose component may be a generic
/// parameter bound to built-in scalars. `&&` and `||` short-circuit on scalars.
/// AddressOf takes an l-value, and Comma anything.
struct BuiltinOpExpr : Node<Expr, ExprKind::BuiltinOp> {
  using Node::Node;
  Operator op{};
  ExprList args;
};

enum class Conversion : uint8_t {
  /// To another component type in the same shape. An enum counts as its tag.
  Numeric,
  /// A value to every component of a vector or matrix, or element of an array.
  Splat,
  /// The leading components (of a matrix: rows and columns) of a vector or
  /// matrix; between a vector and a matrix, the same components in row order.
  Reshape,
  /// A value to an existential, with a witness for each of its interfaces.
  ToExistential,
  /// A value to an `Optional` that holds it.
  ToOptional,
  /// `T[N]` to `T[]`.
  ToUnsizedArray,
  /// Between pointers, or a pointer and a 64-bit integer.
  Pointer,
  /// A tuple to the pack of its elements.
  TupleToPack,
  /// Between two types that a `where` clause makes equal. It keeps l-values.
  Retype,
  /// Evaluates the operand and drops it: `(void)x`.
  ToVoid,
};

struct ConvertExpr : Node<Expr, ExprKind::Convert> {
  using Node::Node;
  Conversion conversion{};
  Expr *operand = nullptr;
  SmallVector<Witness *, 1> witnesses;
};

/// A value from all its parts: a vector from scalars and vectors of its
/// component type, a matrix from rows, an array from elements, a struct from
/// its fields, a tuple or a pack from elements and packs.
struct ConstructExpr : Node<Expr, ExprKind::Construct> {
  using Node::Node;
  ExprList args;
  /// If set, the value of all the elements of an array that follow `args`.
  Expr *filler = nullptr;
};

/// The all-zero value of `type`; `none` for an Optional.
struct DefaultExpr : Node<Expr, ExprKind::Default> {
  using Node::Node;
};

/// The `init` of the field `ref`, under its generic arguments.
struct InitialValueExpr : Node<Expr, ExprKind::InitialValue> {
  using Node::Node;
  DeclRef ref;
};

/// `target op= x`, `++target`, `target++`: evaluates the target's address once,
/// and assigns `value`, in which `current` is what the target held.
struct UpdateExpr : Node<Expr, ExprKind::Update> {
  using Node::Node;
  Expr *target = nullptr;
  Expr *current = nullptr;
  Expr *value = nullptr;
  /// Yields the old value instead of the new.
  bool isPostfix = false;
};

/// Stands for a value that an enclosing UpdateExpr or LetExpr has computed.
struct CurrentValueExpr : Node<Expr, ExprKind::CurrentValue> {
  using Node::Node;
};

/// The value inside an existential; `type` is an OpenedType. If the operand is
/// an l-value, so is this, and a change is wrapped and written back. The
/// type is new, unless it is the `openedType` of the variable that is opened.
struct OpenExpr : Node<Expr, ExprKind::Open> {
  using Node::Node;
  Expr *operand = nullptr;
};

/// Evaluates `value` once, then yields `body`, in which `current` stands for
/// it.
struct LetExpr : Node<Expr, ExprKind::Let> {
  using Node::Node;
  Expr *value = nullptr;
  Expr *current = nullptr;
  Expr *body = nullptr;
};

/// A `static_assert` that must wait for specialization.
struct StaticAssertExpr : Node<Expr, ExprKind::StaticAssert> {
  using Node::Node;
  Expr *condition = nullptr;
  StringRef message;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_EXPR_H
