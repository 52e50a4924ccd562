// Searching a checked expression.

#ifndef SHADERDIALECT_FRONTEND_AST_TRAVERSAL_H
#define SHADERDIALECT_FRONTEND_AST_TRAVERSAL_H

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace shader::frontend {

/// The first of `root` and the values that it is computed from for which
/// `matches` holds, or null. It does not look into the functions that are
/// called, nor under the operators on packs, existentials and errors.
Expr *findSubexpr(Expr *root, llvm::function_ref<bool(Expr *)> matches);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_TRAVERSAL_H
