// What a tool that shows a checked program to people asks of the checker.

#ifndef SHADERDIALECT_FRONTEND_CHECK_INSPECTION_H
#define SHADERDIALECT_FRONTEND_CHECK_INSPECTION_H

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/Check/Checker.h"

namespace shader::frontend {

/// The members of `type` called `name`, inherited or not, visible or not.
SmallVector<DeclRef> inspectMembers(Context &ctx, Type *type, StringRef name);
/// The type of the `derivatives`, innermost first, of the function `candidate`.
FuncType *inspectDerivative(Context &ctx, const Candidate &candidate,
                            ArrayRef<DerivativeMode> derivatives);
/// The names of the built-in attributes.
ArrayRef<llvm::StringLiteral> getAttributeNames();

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_CHECK_INSPECTION_H
