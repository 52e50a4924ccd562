// Converting terms to types, and what each conversion costs.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CONVERSIONS_CONVERSIONS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CONVERSIONS_CONVERSIONS_H

#include "Check.h"

namespace shader::frontend {

// Conversions.cpp

struct Converted {
  /// Null if there is no conversion.
  Expr *expr = nullptr;
  /// Overload resolution prefers the lowest total.
  unsigned cost = 0;
  explicit operator bool() const { return expr; }
};

/// Converts the term implicitly. It reports nothing and changes no node.
Converted tryConvert(Context &ctx, Expr *term, Type *type);
/// Also tries the built-in conversions that need a cast.
Expr *tryCast(Context &ctx, Expr *value, Type *type);
/// Converts the term implicitly, or reports why it cannot.
Expr *convert(Context &ctx, Expr *term, Type *type);
/// `value` as its base struct `base`, or null if that is none of its bases.
Expr *tryUpcast(Context &ctx, Expr *value, Type *base);
/// `value` with the type that the `where` clauses in scope give it.
Expr *retypeByEqualities(Context &ctx, Expr *value);

// NumericConversions.cpp

/// Between scalars, vectors, matrices and enums.
Converted tryConvertNumeric(Context &ctx, Expr *value, Type *type, bool isCast);
unsigned getScalarConversionCost(ScalarKind from, ScalarKind to);
/// Warns if converting `term` to `type` implicitly may lose information.
void warnIfLossy(Context &ctx, Expr *term, Type *type);

// InitLists.cpp

/// The initial value of `field` in the struct `type`.
Expr *makeFieldDefault(Context &ctx, SourceLoc loc, Type *type, VarDecl *field);
Expr *convertInitList(Context &ctx, InitListExpr *list, Type *type);
/// The array of `element`s that has room for all of `list`.
Expr *convertToArrayOf(Context &ctx, InitListExpr *list, Type *element);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CONVERSIONS_CONVERSIONS_H
