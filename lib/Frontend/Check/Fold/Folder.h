// Evaluates checked expressions to compile-time integers. The result may be
// symbolic, such as `2 * N`.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLDER_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLDER_H

#include "Check.h"

namespace shader::frontend {

/// Evaluates the expressions of one function call or one constant.
class Folder {
public:
  Folder(Context &ctx, DeclRef frame, unsigned *steps)
      : ctx(ctx), frame(frame), steps(steps) {}

  IntVal *fold(Expr *expr);
  IntVal *foldConstant(DeclRef ref);

private:
  enum class Flow : uint8_t { Next, Break, Continue, Return, Stuck };

  IntVal *dispatch(Expr *expr);
  IntVal *foldVariable(DeclRefExpr *expr);
  IntVal *foldOperator(BuiltinOpExpr *expr);
  IntVal *foldConversion(ConvertExpr *expr);
  IntVal *foldConditional(ConditionalExpr *expr);
  IntVal *foldCall(InvokeExpr *call);
  IntVal *foldIntrinsic(FunctionDecl *function, InvokeExpr *call);
  IntVal *assign(Expr *target, IntVal *value);
  std::optional<double> foldFloat(Expr *expr);
  Expr *findDefinition(Expr *expr);
  Flow run(Stmt *stmt);
  Flow runLoop(LoopStmt *loop);
  std::optional<ScalarKind> getKind(Type *type);

  Context &ctx;
  /// Gives the generic parameters their values.
  DeclRef frame;
  /// The statements that calls may still run; null if they may not be made.
  unsigned *steps;
  /// The values of variables, and of the expressions that stand for values.
  llvm::SmallDenseMap<const void *, IntVal *> bindings;
  IntVal *result = nullptr;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLDER_H
