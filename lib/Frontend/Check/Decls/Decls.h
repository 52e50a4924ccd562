// Checking declarations.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H

#include "Check.h"

namespace shader::frontend {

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

/// Reports at `decl` if it leads to `count` interfaces, and that is too many.
/// Each generic interface in a chain may double the number.
bool checkInterfaceCount(Context &ctx, Decl *decl, size_t count);

// Variables.cpp

/// Sets the type of `variable`, from its initializer if need be.
void checkVariableType(Context &ctx, VarDeclBase *variable);
void checkInitializer(Context &ctx, VarDeclBase *variable);
void checkEnumCase(Context &ctx, EnumCaseDecl *enumCase);
/// Checks a declaration in a block, and brings it into scope.
void checkLocalDecl(Context &ctx, Decl *decl);
/// Checks a declaration's type, whose modifiers become the declaration's.
Type *checkDeclaredType(Context &ctx, Decl *decl, Expr *typeExpr);

bool isMutable(const VarDeclBase *variable);

// Functions.cpp

void checkCallableSignature(Context &ctx, CallableDecl *decl);
void checkBody(Context &ctx, FunctionDecl *function);
/// `float f<T>(T, int)`, for messages.
std::string spellSignature(Context &ctx, DeclRef ref);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_DECLS_DECLS_H
