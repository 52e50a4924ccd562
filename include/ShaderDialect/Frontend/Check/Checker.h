// The checker's interface: check the user's modules, then answer what IR
// generation asks. The core library is checked only as far as those questions
// reach, so read a declaration's checked fields only after `ensureSignature` or
// `ensureDefinition`.

#ifndef SHADERDIALECT_FRONTEND_CHECK_CHECKER_H
#define SHADERDIALECT_FRONTEND_CHECK_CHECKER_H

#include "ShaderDialect/Frontend/AST/ASTContext.h"
#include "ShaderDialect/Frontend/AST/Decl.h"

#include <functional>
#include <memory>

namespace shader::frontend {

class DiagnosticEngine;
class Observer;
struct Context;

/// What a name means at the start of a function body. The parser needs it to
/// read `a < b` and `(a) - b`. A qualified name is written with dots.
enum class NameClass : uint8_t { Unknown, Value, Function, Type, Generic };

/// Parses the `deferredBody` of a function, given the meaning of outer names.
using BodyParser = std::function<BlockStmt *(
    FunctionDecl *, llvm::function_ref<NameClass(StringRef)>)>;

/// The name that loads those extensions of the core library whose target is a
/// generic parameter.
inline constexpr llvm::StringLiteral extensionsOfAnyType = "<any type>";

struct ContextDeleter {
  void operator()(Context *ctx) const;
};
using ContextPtr = std::unique_ptr<Context, ContextDeleter>;

ContextPtr createContext(ASTContext &ast, DiagnosticEngine &diagnostics,
                         ModuleDecl *core, BodyParser parseBody,
                         bool shortCircuits, Observer *observer);

/// Checks everything in `modules`: all the user's modules, imports resolved.
void checkModules(Context &ctx, ArrayRef<ModuleDecl *> modules);

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// Checks what a user of `decl` needs: generics, types, bases.
void ensureSignature(Context &ctx, Decl *decl);
/// Also checks its attributes, and a function's body or a variable's
/// initializer. A type's members are not included.
void ensureDefinition(Context &ctx, Decl *decl);

/// The core library's declaration of `builtin`.
AggregateDecl *getBuiltinDecl(Context &ctx, Builtin builtin);
/// The stored fields of a struct in order, with their signatures checked.
SmallVector<VarDecl *> getFields(Context &ctx, StructDecl *decl);
/// The type of `this` in a member or an accessor.
Type *getThisType(Context &ctx, Decl *member);

//===----------------------------------------------------------------------===//
// Generics
//===----------------------------------------------------------------------===//

/// The parameters that a DeclRef to `decl` has arguments for.
ArrayRef<GenericParamDecl *> getAllParams(Context &ctx, Decl *decl);
/// The conformance constraints of those parameters, outermost first: one
/// witness parameter each.
SmallVector<ConstraintDecl *> getAllConformanceConstraints(Context &ctx,
                                                           Decl *decl);
/// The witnesses that `ref` passes for `getAllConformanceConstraints`.
SmallVector<Witness *> getWitnessArgs(Context &ctx, DeclRef ref);
/// `decl` applied to its own parameters.
DeclRef getIdentityRef(Context &ctx, Decl *decl);

/// `val` with the parameters of `ref.decl` replaced by `ref.args`, canonical.
/// `ref.args` may stop short, which leaves the later parameters as they are.
Val *substitute(Context &ctx, Val *val, DeclRef ref);
Type *substitute(Context &ctx, Type *type, DeclRef ref);
DeclRef substitute(Context &ctx, DeclRef target, DeclRef ref);

/// The compile-time integer that a checked expression equals, or null.
IntVal *tryFoldInteger(Context &ctx, Expr *expr);
/// The same for the constant `ref`, which is only worked out once.
IntVal *tryFoldConstant(Context &ctx, DeclRef ref);

//===----------------------------------------------------------------------===//
// Conformance
//===----------------------------------------------------------------------===//

/// Whether the interface or struct `derived` has `base` among its ancestors.
bool inheritsFrom(AggregateDecl *derived, AggregateDecl *base);
/// The proof that `type` conforms to `interface`, or null.
Witness *findWitness(Context &ctx, Type *type, DeclType *interface);
/// The same, for a built-in interface such as IDifferentiable.
Witness *findWitness(Context &ctx, Type *type, Builtin interface);
/// The witness in which to look up `requirement`, a member of an interface.
Witness *getRequirementWitness(Context &ctx, DeclRef requirement);

// A witness table is a ConstraintDecl among the `bases` of a struct, enum or
// extension. Its entries are in terms of that parent's generic parameters.

/// The function or static constant that satisfies `requirement` (a
/// FunctionDecl or a VarDecl), or null after an error. A function has exactly
/// the requirement's signature. Its own generic parameters and constraints
/// match the requirement's one to one, and the result has no arguments for
/// them. If the result is the requirement itself, its default body is meant.
DeclRef getWitnessMember(Context &ctx, ConstraintDecl *table,
                         Decl *requirement);
/// The Type for an AssociatedTypeDecl, or the Witness for a conformance among
/// the interface's `bases`.
Val *getWitnessValue(Context &ctx, ConstraintDecl *table, Decl *requirement);

/// Every witness table of the user's modules, in source order.
ArrayRef<ConstraintDecl *> getUserConformances(Context &ctx);
/// The type that `expr`, parsed from the command line, names in `module`.
Type *resolveType(Context &ctx, Expr *expr, ModuleDecl *module);
/// `function` with the generic arguments `written`, parsed likewise. Empty
/// after reporting why they do not suit it.
DeclRef resolveGenericArgs(Context &ctx, FunctionDecl *function,
                           ArrayRef<Expr *> written, ModuleDecl *module);

//===----------------------------------------------------------------------===//
// Differentiation
//===----------------------------------------------------------------------===//

/// `type.Differential`, or null if `type` is not differentiable.
Type *getDifferentialType(Context &ctx, Type *type);
/// The field of the struct's `Differential` that holds the derivative of
/// `field`, or null if it has none.
VarDecl *getDifferentialField(Context &ctx, VarDecl *field);
/// From the function's attributes and custom derivatives.
Differentiability getDifferentiability(Context &ctx, FunctionDecl *function);
/// Whether a custom backward derivative is all that `function` has, so that it
/// has no forward one.
bool hasOnlyBackwardDerivative(FunctionDecl *function);
/// Whether the `this` of `method` carries a derivative.
bool hasDifferentiableThis(Context &ctx, FunctionDecl *method);
/// Whether each parameter, with `this` first, and then the result carries one.
SmallVector<bool> getDeclaredActivity(Context &ctx, FunctionDecl *function);
/// The function that has the `__func_extension`s for `function`, with the same
/// parameters and `this` first; `function` itself if none applies.
DeclRef findExtended(Context &ctx, DeclRef function);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_CHECK_CHECKER_H
