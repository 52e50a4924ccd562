// Declarations. The parser fills in the fields above each "Checked" comment,
// and the checker the rest, on demand (see Check/Checker.h).

#ifndef SHADERDIALECT_FRONTEND_AST_DECL_H
#define SHADERDIALECT_FRONTEND_AST_DECL_H

#include "ShaderDialect/Frontend/AST/Builtins.h"
#include "ShaderDialect/Frontend/AST/Modifiers.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/TinyPtrVector.h"

#include <functional>

namespace shader::frontend {

struct BlockStmt;
struct DeferredBody;
struct DifferentiateExpr;
struct ModuleDecl;

// clang-format off
enum class DeclKind : uint8_t {
  // Containers.
  Module, Namespace, Struct, Enum, Interface, Extension,
  // Callables.
  Func, Constructor, Accessor, Subscript, Property,
  Var, Param,
  EnumCase, TypeAlias, AssociatedType, GenericParam, Constraint,
  Import, Using, StaticAssert,
};
// clang-format on

/// How far the checker has come with a declaration.
enum class CheckState : uint8_t { Unchecked, InProgress, Done };

/// `<params> where constraints`, or `__generic<params>`. The parser turns
/// `<T : I>` into a parameter and a constraint whose subject is the name `T`.
/// The parent of both is the generic declaration.
struct Generics {
  SmallVector<GenericParamDecl *, 2> params;
  SmallVector<ConstraintDecl *, 2> constraints;
};

struct Decl {
  using Root = Decl;
  Decl(DeclKind kind, SourceLoc loc) : kind(kind), loc(loc) {}

  DeclKind kind;
  SourceLoc loc;
  /// The first and the last token of its text, attributes included. Only set
  /// for what stands by itself in a file, a type or a block.
  SourceLoc firstToken, lastToken;
  StringRef name;
  /// The enclosing declaration; for a local one, its function.
  Decl *parent = nullptr;
  Modifiers modifiers;
  Generics *generics = nullptr;

  // Checked.
  CheckState genericsState = CheckState::Unchecked;
  CheckState signatureState = CheckState::Unchecked;
  CheckState definitionState = CheckState::Unchecked;
  /// The generic parameters that a DeclRef to this has arguments for: those of
  /// the enclosing declarations, outermost first, then its own. Read it with
  /// `getAllParams`.
  std::optional<ArrayRef<GenericParamDecl *>> allParams;

  bool has(Modifier modifier) const { return modifiers.has(modifier); }
  Attribute *findAttribute(StringRef attribute) const {
    return modifiers.find(attribute);
  }
  /// A `where` clause alone does not make a declaration generic.
  bool isGeneric() const { return generics && !generics->params.empty(); }
  ModuleDecl *getModule();
  /// Whether this is declared in a struct, enum, interface or extension.
  bool isMember() const;
  /// Whether this is a field, method, property, subscript or accessor that
  /// needs a `this`.
  bool isInstanceMember() const;
  /// Whether this is declared by an interface, or is an accessor of such.
  bool isRequirement() const;
};

//===----------------------------------------------------------------------===//
// Containers
//===----------------------------------------------------------------------===//

struct ContainerDecl : Decl {
  using Decl::Decl;
  static bool classof(const Decl *decl) {
    return decl->kind <= DeclKind::Extension;
  }

  /// In source order. Append with `addMember`.
  SmallVector<Decl *, 0> members;

  void addMember(Decl *member);
  void setMembers(ArrayRef<Decl *> replacement);
  /// The members called `memberName`, in source order.
  ArrayRef<Decl *> lookup(StringRef memberName);

private:
  llvm::DenseMap<StringRef, llvm::TinyPtrVector<Decl *>> membersByName;
  unsigned indexedMembers = 0;
};

/// One module, with the declarations of every file that it `__include`s.
struct ModuleDecl : Node<ContainerDecl, DeclKind::Module> {
  using Node::Node;
  /// The core library, which every module sees.
  bool isCore = false;
  /// Has no `module` declaration and no visibility modifier, so that all of it
  /// is public.
  bool isLegacy = true;
  /// From `#language slang 2026`; 2018 without it.
  unsigned languageVersion = 2018;
  /// The core library is parsed piecemeal: this adds the members of a name, and
  /// the extensions that bear on it.
  std::function<void(StringRef)> loadMembers;
};

/// One `namespace N { }` block; `namespace A.B { }` is two nested ones. Lookup
/// unites the blocks of one name. `__file_decl { }` is one without a name.
struct NamespaceDecl : Node<ContainerDecl, DeclKind::Namespace> {
  using Node::Node;
};

/// A struct, enum, interface or extension.
struct AggregateDecl : ContainerDecl {
  using ContainerDecl::ContainerDecl;
  static bool classof(const Decl *decl) {
    return decl->kind >= DeclKind::Struct && decl->kind <= DeclKind::Extension;
  }

  /// The list after `:`, as constraints with no subject.
  ///
  /// Checked: one conformance for each interface. A struct, enum or extension
  /// lists the inherited interfaces too, and each entry is a witness table. An
  /// interface lists its direct bases, then the constraints on its associated
  /// types, and each entry is a requirement. A base struct or an enum's tag
  /// type has left the list.
  SmallVector<ConstraintDecl *, 1> bases;

  // Checked.
  Builtin builtin = Builtin::None;
  /// What `This` means inside.
  Type *selfType = nullptr;
};

struct VarDecl;

/// `struct` or `class`. `cbuffer B { ... }` is an unnamed struct and a
/// Transparent variable B of type `ConstantBuffer<that struct>`.
struct StructDecl : Node<AggregateDecl, DeclKind::Struct> {
  using Node::Node;
  /// False for `struct S;`.
  bool hasBody = true;
  /// The link-time definition in `export struct S : I = Impl;`.
  Expr *aliasExpr = nullptr;

  // Checked.
  /// The synthesized first field that holds the base struct.
  VarDecl *baseField = nullptr;
  Type *aliasType = nullptr;
  /// Whether this is the context that `__apply` gives for its parent.
  bool isContext = false;
};

/// Its members are EnumCaseDecls.
struct EnumDecl : Node<AggregateDecl, DeclKind::Enum> {
  using Node::Node;
  /// `enum class`.
  bool isClass = false;

  // Checked.
  Type *tagType = nullptr;
};

struct InterfaceDecl : Node<AggregateDecl, DeclKind::Interface> {
  using Node::Node;

  // Checked. The members are generic over `This`, which conforms to this
  // interface.
  GenericParamDecl *thisParam = nullptr;
  ConstraintDecl *thisConstraint = nullptr;
};

/// Checked: `selfType` is the extended type.
struct ExtensionDecl : Node<AggregateDecl, DeclKind::Extension> {
  using Node::Node;
  Expr *targetExpr = nullptr;

  // Checked. The order in which the checker came upon the extensions.
  unsigned serial = 0;
};

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

/// A global, a field, a local or a parameter. The parser folds declarators into
/// the type: `float a[3]` has the type expression `float[3]`.
struct VarDeclBase : Decl {
  using Decl::Decl;
  static bool classof(const Decl *decl) {
    return decl->kind == DeclKind::Var || decl->kind == DeclKind::Param;
  }

  /// Null for `var x = ...` and `let x = ...`.
  Expr *typeExpr = nullptr;
  /// The initial value, or a parameter's default. Checked: it has `type`.
  Expr *init = nullptr;
  /// `: SV_Position`. `: register(t0, space1)` and `: packoffset(c1.y)` are
  /// attributes of those names.
  StringRef semantic;

  // Checked.
  Type *type = nullptr;
  /// Set if this local or parameter, an existential, is opened where it is
  /// declared. Its uses share that opening until it is changed.
  OpenedType *openedType = nullptr;
};

struct VarDecl : Node<VarDeclBase, DeclKind::Var> {
  using Node::Node;
  bool isLet = false;
  /// `int x : 3`.
  std::optional<unsigned> bitWidth;

  // Checked. Read it with `getDifferentialField`.
  VarDecl *differentialField = nullptr;
};

/// A parameter whose type is a pack takes one pack of values.
struct ParamDecl : Node<VarDeclBase, DeclKind::Param> {
  using Node::Node;
  Direction getDirection() const;
};

/// Whether `decl` is a parameter, or a local that is not static.
bool isAutomatic(const Decl *decl);
bool isConstant(const VarDeclBase *variable);
bool isSpecializationConstant(const Decl *decl);
bool isPushConstant(const Decl *decl);

//===----------------------------------------------------------------------===//
// Callables
//===----------------------------------------------------------------------===//

struct CallableDecl : Decl {
  using Decl::Decl;
  static bool classof(const Decl *decl) {
    return decl->kind >= DeclKind::Func && decl->kind <= DeclKind::Property;
  }

  SmallVector<ParamDecl *, 2> params;
  /// Null for constructors, accessors, and `func f()` without `->`.
  Expr *resultExpr = nullptr;

  // Checked. A `no_diff` result is a modifier of the declaration.
  Type *resultType = nullptr;
};

/// Whether a function may be differentiated; each level includes the last.
enum class Differentiability : uint8_t { None, Forward, Backward };

/// A function, a constructor or an accessor.
struct FunctionDecl : CallableDecl {
  using CallableDecl::CallableDecl;
  static bool classof(const Decl *decl) {
    return decl->kind >= DeclKind::Func && decl->kind <= DeclKind::Accessor;
  }

  /// `: SV_Target`, for the result.
  StringRef semantic;
  /// `throws E`.
  Expr *errorExpr = nullptr;
  /// The tokens of the body, which is parsed when it is first checked.
  DeferredBody *deferredBody = nullptr;
  BlockStmt *body = nullptr;

  // Checked.
  Type *errorType = nullptr;
  /// Declared to return `Ref<T>`: `resultType` is then a pointer, to the place
  /// that `return` names and that a call stands for.
  bool returnsReference = false;
  /// For a prototype, the declaration with the same signature and a body.
  FunctionDecl *definition = nullptr;
  /// Custom derivatives and the primal substitute, from either spelling of the
  /// attribute, in terms of this function's generic parameters.
  DeclRef forwardDerivative, backwardDerivative, primalSubstitute;
  /// For a handwritten `__apply`, which is its primal's backward derivative:
  /// the `operator()` of its context.
  DeclRef propagatePass;
  /// Read it with `getApplyResult`.
  StructDecl *context = nullptr;
  /// The functions that carry the `__func_extension`s of this generic one, each
  /// for some of its instances. Read them with `findExtended`.
  llvm::TinyPtrVector<FunctionDecl *> wrappers;
  /// For such a function, the instances that it stands for.
  DeclRef wrapped;

  bool hasBody() const { return body || deferredBody; }
  /// Whether an attribute defines it for some target.
  bool hasTargetCode() const {
    return findAttribute("__target_intrinsic") ||
           findAttribute("vk::spirv_instruction");
  }
  /// An accessor also has the attributes of its property or subscript.
  Attribute *findInheritedAttribute(StringRef attribute) const;
  /// How `this` is passed: In, InOut (`[mutating]`, setters), Ref or ConstRef.
  /// Meaningful for instance members.
  Direction getThisDirection() const;
};

/// A function or a method. An operator's name is its spelling: `+`, `+=`, `()`.
struct FuncDecl : Node<FunctionDecl, DeclKind::Func> {
  using Node::Node;
  /// The `fwd_diff(f)` of `__func_extension fwd_diff(f)(...)`.
  DifferentiateExpr *extension = nullptr;
};

/// Named `__init`. Its `this` is a local variable, which it returns. Checked:
/// the body begins by assigning the fields that have initializers.
struct ConstructorDecl : Node<FunctionDecl, DeclKind::Constructor> {
  using Node::Node;
  static constexpr llvm::StringLiteral declName = "__init";
};

enum class AccessorKind : uint8_t { Get, Set, Ref };

/// Its parent is a StorageDecl, whose generic arguments it shares. Checked:
/// `params` are the subscript's own ParamDecls, then a setter's new value. A
/// `ref` accessor's `return`s hold l-values of `resultType`.
struct AccessorDecl : Node<FunctionDecl, DeclKind::Accessor> {
  using Node::Node;
  AccessorKind accessorKind = AccessorKind::Get;
};

/// A subscript or a property, of type `resultType`.
struct StorageDecl : CallableDecl {
  using CallableDecl::CallableDecl;
  static bool classof(const Decl *decl) {
    return decl->kind == DeclKind::Subscript ||
           decl->kind == DeclKind::Property;
  }

  /// The parser supplies a bodiless `get` when there is no accessor list.
  SmallVector<AccessorDecl *, 2> accessors;

  AccessorDecl *findAccessor(AccessorKind accessorKind) const;
};

/// Named `__subscript`, also when written `operator[]`.
struct SubscriptDecl : Node<StorageDecl, DeclKind::Subscript> {
  using Node::Node;
  static constexpr llvm::StringLiteral declName = "__subscript";
};

struct PropertyDecl : Node<StorageDecl, DeclKind::Property> {
  using Node::Node;
};

//===----------------------------------------------------------------------===//
// The rest
//===----------------------------------------------------------------------===//

struct EnumCaseDecl : Node<Decl, DeclKind::EnumCase> {
  using Node::Node;
  Expr *init = nullptr;

  // Checked.
  IntVal *value = nullptr;
};

/// `typealias` or `typedef`.
struct TypeAliasDecl : Node<Decl, DeclKind::TypeAlias> {
  using Node::Node;
  Expr *typeExpr = nullptr;

  // Checked.
  Type *type = nullptr;
};

struct AssociatedTypeDecl : Node<Decl, DeclKind::AssociatedType> {
  using Node::Node;
  /// `associatedtype A : I where A.B == int`; as in Generics, `: I` has the
  /// subject `A`. The checker moves them to the interface's `bases`.
  SmallVector<ConstraintDecl *, 1> constraints;
};

struct GenericParamDecl : Node<Decl, DeclKind::GenericParam> {
  using Node::Node;
  /// `let N : int` or `int N`, as opposed to a type.
  bool isValue = false;
  /// `each T`, `let each N : int`.
  bool isPack = false;
  /// A value parameter's type.
  Expr *typeExpr = nullptr;
  Expr *defaultExpr = nullptr;

  // Checked.
  Type *type = nullptr;
  Val *defaultValue = nullptr;
  /// The position in the `allParams` of every declaration that sees it.
  unsigned index = 0;
};

enum class ConstraintKind : uint8_t {
  /// `subject : bound`. Only this kind has a witness.
  Conformance,
  /// `subject == bound`; also `countof(T) == N`, on integers.
  Equality,
  /// `bound(subject)`, and `bound(subject) implicit`.
  Conversion,
  ImplicitConversion,
  /// `nonempty(subject)`.
  NonEmpty,
};

/// A generic's constraint, or an entry of `AggregateDecl::bases`. The checker
/// splits one whose bound is a conjunction.
struct ConstraintDecl : Node<Decl, DeclKind::Constraint> {
  using Node::Node;
  ConstraintKind constraintKind = ConstraintKind::Conformance;
  /// `where optional T : I`.
  bool isOptional = false;
  Expr *subjectExpr = nullptr;
  Expr *boundExpr = nullptr;

  // Checked.
  Val *subject = nullptr;
  Val *bound = nullptr;
};

/// `import name;`. The loader sets `module` before anything is checked.
struct ImportDecl : Node<Decl, DeclKind::Import> {
  using Node::Node;
  /// The module as written; `name` stays empty, as an import declares none.
  StringRef path;
  ModuleDecl *module = nullptr;
};

/// `using namespace N;` or `using N;`.
struct UsingDecl : Node<Decl, DeclKind::Using> {
  using Node::Node;
  Expr *targetExpr = nullptr;

  // Checked: the blocks of the namespace.
  SmallVector<NamespaceDecl *, 1> blocks;
};

/// `static_assert(...)` outside a function; `call` is the whole call.
struct StaticAssertDecl : Node<Decl, DeclKind::StaticAssert> {
  using Node::Node;
  Expr *call = nullptr;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_DECL_H
