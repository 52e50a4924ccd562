// Where the core of the checker hands over to synthesis and validation. Each
// hook runs at most once for a declaration, under a DeclScope of it.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_HOOKS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_HOOKS_H

#include "Context.h"

namespace shader::frontend {

/// Runs when the bases of `decl` are known, before any member is looked up.
/// Rewrites bit fields as properties of backing fields.
void lowerBitFields(Context &ctx, StructDecl *decl);

/// Runs before the first lookup of `__init` in a struct that is not built in.
/// Adds the default and memberwise constructors that it is due, marked
/// Synthesized.
void synthesizeConstructors(Context &ctx, StructDecl *decl);

/// Runs before the body of `constructor` is checked, with its parameters and
/// `this` in scope. Returns the statements to put first.
SmallVector<Stmt *> synthesizeFieldInitializers(Context &ctx,
                                                ConstructorDecl *constructor);

/// Runs before the first lookup of `Differential`, `dzero` or `dadd` in a
/// struct or an extension with IDifferentiable among its bases. Adds those that
/// it lacks.
void synthesizeDifferential(Context &ctx, AggregateDecl *decl);

/// Runs when the tag type and the bases of `decl` are known. Adds what
/// `__EnumType` requires.
void synthesizeEnumMembers(Context &ctx, EnumDecl *decl);

/// Runs at the start of `ensureDefinition`, in the core library too. Checks the
/// attributes and modifiers, folds their arguments, and resolves custom
/// derivatives.
void checkAttributes(Context &ctx, Decl *decl);
/// The same for a statement that has attributes, in its own scope.
void checkAttributes(Context &ctx, Stmt *stmt);

/// Runs for each use of a declaration that has attributes, in the user's scope.
void checkUse(Context &ctx, SourceLoc loc, Decl *decl);

/// Runs for each argument that a call is given.
void validateArgument(Context &ctx, ParamDecl *param, Expr *argument);

/// Runs for each of the user's modules before any body is checked. Attaches
/// `[...DerivativeOf]` and `[PrimalSubstituteOf]` functions to their primals.
void registerDerivatives(Context &ctx, ModuleDecl *module);

/// Runs at the end of `ensureDefinition` for each of the user's declarations,
/// containers, parameters and locals included.
void validateDecl(Context &ctx, Decl *decl);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_HOOKS_H
