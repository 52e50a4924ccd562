// Checking declarations and statements.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H

#include "Check.h"
#include "llvm/ADT/MapVector.h"

namespace shader::frontend {

/// What is known about the body being checked.
struct FunctionState {
  FunctionDecl *decl = nullptr;
  /// The loops, switches, `do`-`catch`es and `defer`s around the current code.
  SmallVector<Stmt *> enclosing;
  /// The variables that the code so far may change, wholly or in part.
  llvm::SmallPtrSet<Decl *, 8> written;

  // For a lambda.
  StructDecl *closure = nullptr;
  FunctionState *outer = nullptr;
  /// The field for each captured variable, `this` under null, and its value.
  llvm::MapVector<Decl *, std::pair<VarDecl *, Expr *>> captures;

  // See Exprs/Existentials.cpp.
  /// The existential variables that still hold their first value, with the
  /// number of loops around each.
  llvm::SmallDenseMap<Decl *, unsigned> unchanged{0};
  /// The variables that a loop changes, by location.
  SmallVector<SourceLoc, 0> changedInLoops;
};

// Decls.cpp

/// Checks the generic parameters and constraints of `decl`.
void ensureGenerics(Context &ctx, Decl *decl);
/// Checks `decl` and everything inside it.
void checkRecursively(Context &ctx, Decl *decl);

// GenericDecls.cpp

void checkGenerics(Context &ctx, Decl *decl);
/// Checks `constraint`, and appends it to `checked` if it is valid; a bound
/// that is a conjunction gives several.
void checkConstraint(Context &ctx, ConstraintDecl *constraint,
                     SmallVectorImpl<ConstraintDecl *> &checked);
ConstraintDecl *makeConformance(Context &ctx, SourceLoc loc, Decl *parent,
                                Val *subject, Val *bound);

// Bases.cpp

void checkExtensionTarget(Context &ctx, ExtensionDecl *extension);
void checkAggregateSignature(Context &ctx, AggregateDecl *decl);
/// Whether `constraint`, among the `bases` of an interface, names a base.
bool isInheritance(const ConstraintDecl *constraint);
/// Whether the interface or struct `derived` has `base` among its ancestors.
bool inheritsFrom(AggregateDecl *derived, AggregateDecl *base);

// Variables.cpp

/// Sets the type of `variable`, from its initializer if need be.
void checkVariableType(Context &ctx, VarDeclBase *variable);
void checkInitializer(Context &ctx, VarDeclBase *variable);
void checkEnumCase(Context &ctx, EnumCaseDecl *enumCase);
/// Checks a declaration in a block, and brings it into scope.
void checkLocalDecl(Context &ctx, Decl *decl);
/// Checks a declaration's type, whose modifiers become the declaration's.
Type *checkDeclaredType(Context &ctx, Decl *decl, Expr *typeExpr);
/// Whether `decl` is a parameter, or a local that is not static.
bool isAutomatic(const Decl *decl);
bool isConstant(const VarDeclBase *variable);
bool isMutable(const VarDeclBase *variable);

// Functions.cpp

void checkCallableSignature(Context &ctx, CallableDecl *decl);
void checkBody(Context &ctx, FunctionDecl *function);
/// `float f<T>(T, int)`, for messages.
std::string spellSignature(Context &ctx, DeclRef ref);

// Statements.cpp and Jumps.cpp

/// Returns the statement that replaces `stmt`.
Stmt *checkStmt(Context &ctx, Stmt *stmt);
void checkJump(Context &ctx, Stmt *stmt);
/// Who handles an error of `type` raised at `loc`; null for the caller.
CatchStmt *findHandler(Context &ctx, SourceLoc loc, Type *type);

// Conformances.cpp, Thunks.cpp and UnmetRequirements.cpp

/// The subscript or property of an accessor; any other declaration itself.
inline Decl *getNamed(Decl *decl) {
  return isa<AccessorDecl>(decl) ? decl->parent : decl;
}
/// Reports that none of `candidates` can stand in `table` for `requirement`.
void reportUnmet(Context &ctx, ConstraintDecl *table, DeclRef requirement,
                 Candidates candidates);

/// Checks that a user's type or extension meets all its requirements.
void checkConformances(Context &ctx, AggregateDecl *decl);
/// A function in `owner` with the signature of `requirement` that calls one of
/// the type's members, or null if none can serve.
FunctionDecl *makeThunk(Context &ctx, AggregateDecl *owner,
                        DeclRef requirement);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H
