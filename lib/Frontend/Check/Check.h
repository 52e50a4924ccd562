// What every part of the checker needs. Each folder has a header for the rest.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CHECK_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CHECK_H

#include "Context.h"
#include "llvm/ADT/STLExtras.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace shader::frontend {

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Type *getBuiltinType(Context &ctx, Builtin builtin, ArrayRef<Val *> args = {});
Type *getScalarType(Context &ctx, ScalarKind kind);
Type *getVectorType(Context &ctx, Type *element, IntVal *count);
Type *getArrayType(Context &ctx, Type *element, IntVal *count);
/// The scalar, vector or matrix with the shape of `shape` and these components.
Type *withComponentType(Context &ctx, Type *shape, Type *component);
/// `type` under the modifiers in `mask`; `type` itself if there are none.
Type *getModifiedType(Context &ctx, Type *type, uint64_t mask);
/// The type that `ref`, a declaration of a type of any kind, names.
Type *getDeclaredType(Context &ctx, DeclRef ref);
/// The type of a variable, property or subscript, or a function's result.
Type *getValueType(Context &ctx, DeclRef ref);
/// The signature of a callable, without `this`.
FuncType *getFuncType(Context &ctx, DeclRef ref);

//===----------------------------------------------------------------------===//
// Lookup
//===----------------------------------------------------------------------===//

using Candidates = SmallVector<Candidate, 2>;

/// What `name` may mean in the current scope.
Candidates lookupName(Context &ctx, StringRef name, SourceLoc loc);
/// The members of `type` called `name`: its own, inherited, from extensions
/// and from interfaces. `self` is the object, if there is one.
Candidates lookupMember(Context &ctx, Type *type, StringRef name,
                        Expr *self = nullptr);
/// Public, Internal or Private.
Modifier getVisibility(Decl *decl);
bool isVisible(Context &ctx, Decl *decl);
/// Whether the current function may read and write every field.
bool opensFields(Context &ctx);

//===----------------------------------------------------------------------===//
// Expressions. None of these returns null; a failure is an ErrorExpr, which
// every function here accepts silently.
//===----------------------------------------------------------------------===//

/// Checks `expr`, which may turn out to be a value, a type, an OverloadsExpr or
/// an initializer list. A checked subexpression is kept as it is.
Expr *checkTerm(Context &ctx, Expr *expr);
/// Checks `expr`, which must be a value.
Expr *checkExpr(Context &ctx, Expr *expr);
/// Checks `expr` and converts it implicitly to `type`.
Expr *checkExpr(Context &ctx, Expr *expr, Type *type);
/// Checks `expr`, which must be a type. The result may be a ModifiedType.
Type *checkType(Context &ctx, Expr *expr);
/// Checks `expr`, which must be a compile-time integer, of `type` if given.
IntVal *checkInteger(Context &ctx, Expr *&expr, Type *type = nullptr);
/// Resolves a call. `callee` and `args` may be checked or not.
Expr *checkCall(Context &ctx, SourceLoc loc, Expr *callee, ExprList args);
/// The value of `{}` for `type`, which honours field initializers.
Expr *makeDefaultValue(Context &ctx, SourceLoc loc, Type *type);

/// Whether a checked term is a value, as opposed to a type, an overload set or
/// an initializer list.
inline bool isValue(const Expr *term) { return term->type; }
inline bool isError(const Expr *expr) {
  return isa<ErrorExpr>(expr) || (expr->type && expr->type->hasError);
}

//===----------------------------------------------------------------------===//
// Syntax for synthesized code. What is not marked as checked is
// checked later like parsed code.
//===----------------------------------------------------------------------===//

Expr *makeName(Context &ctx, SourceLoc loc, StringRef name);
Expr *makeMember(Context &ctx, Expr *base, StringRef name);
Expr *makeCall(Context &ctx, Expr *callee, ExprList args);
Expr *makeAssign(Context &ctx, Expr *target, Expr *value);
Stmt *makeExprStmt(Context &ctx, Expr *expr);
Stmt *makeReturn(Context &ctx, SourceLoc loc, Expr *value);
BlockStmt *makeBlock(Context &ctx, SourceLoc loc, ArrayRef<Stmt *> statements);
Attribute *addAttribute(Context &ctx, Decl *decl, StringRef name);
/// Appends a parameter to `function`.
ParamDecl *addParam(Context &ctx, CallableDecl *function, StringRef name,
                    Type *type);

// Checked.
Expr *makeTypeExpr(Context &ctx, SourceLoc loc, Type *type);
Expr *makeInteger(Context &ctx, SourceLoc loc, Type *type, int64_t value);
/// A use of a local or a parameter.
Expr *makeVarRef(Context &ctx, SourceLoc loc, VarDeclBase *var);
/// A field of `base`, a checked struct value.
Expr *makeField(Context &ctx, Expr *base, VarDecl *field);
Expr *makeConvert(Context &ctx, Conversion conversion, Expr *operand,
                  Type *type);
Expr *makeConstruct(Context &ctx, SourceLoc loc, Type *type, ExprList args);
/// A compile-time integer, or a pack of them, as a value of `type`.
Expr *makeIntValue(Context &ctx, SourceLoc loc, Type *type, Val *value);
Expr *makeBuiltinOp(Context &ctx, SourceLoc loc, Operator op, Type *type,
                    ExprList args);
/// Evaluates `value` once, and yields what `makeBody` builds from it.
Expr *makeLet(Context &ctx, Expr *value,
              llvm::function_ref<Expr *(Expr *)> makeBody);
/// A value of `type` that exists only to try overload resolution with.
Expr *makePlaceholder(Context &ctx, SourceLoc loc, Type *type,
                      bool isLValue = false);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CHECK_H
