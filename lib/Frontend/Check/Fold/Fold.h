// Evaluating checked expressions at compile time.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLD_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLD_H

#include "Check.h"

namespace shader::frontend {

/// Like `tryFoldInteger`, but runs no function, so it is always cheap.
IntVal *tryFoldCheaply(Context &ctx, Expr *expr);
/// The compile-time integer, or pack of them, that `expr` equals; else null.
Val *tryFoldArgument(Context &ctx, Expr *expr);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLD_H
