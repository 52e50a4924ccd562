// Checking statements.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_STMTS_STMTS_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_STMTS_STMTS_H

#include "Check.h"

namespace shader::frontend {

/// Returns the statement that replaces `stmt`.
Stmt *checkStmt(Context &ctx, Stmt *stmt);
void checkJump(Context &ctx, Stmt *stmt);
/// Who handles an error of `type` raised at `loc`; null for the caller.
CatchStmt *findHandler(Context &ctx, SourceLoc loc, Type *type);

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_STMTS_STMTS_H
