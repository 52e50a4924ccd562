// Resolves the names by which a host asks for functions.

#ifndef SHADERDIALECT_FRONTEND_CHECK_HOSTNAMES_H
#define SHADERDIALECT_FRONTEND_CHECK_HOSTNAMES_H

#include "ShaderDialect/Frontend/Check/Checker.h"

namespace shader::frontend {

struct DiagnosticKind;

/// The functions that `name` may mean in `module`, each with the generic
/// arguments that are written, which may be only the first few.
SmallVector<DeclRef> resolveFunctions(Context &ctx, Expr *name,
                                      ModuleDecl *module);
/// `function` with `written` and then the defaults for its remaining generic
/// parameters. Empty after reporting `complaint` with its name and the reason.
DeclRef completeGenericArgs(Context &ctx, DeclRef function,
                            ArrayRef<Expr *> written, ModuleDecl *module,
                            const DiagnosticKind &complaint);
/// The type of a row of `matrix`.
Type *getRowType(Context &ctx, MatrixType *matrix);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_CHECK_HOSTNAMES_H
