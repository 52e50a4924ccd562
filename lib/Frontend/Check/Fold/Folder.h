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

  // Fold.cpp
  std::optional<ScalarKind> getKind(Type *type);
  VarDecl *getDefinedConstant(Decl *decl);
  IntVal *foldInitializer(VarDecl *variable, DeclRef ref);
  IntVal *foldVariable(DeclRefExpr *expr);
  /// Applies `op` to operands of the type `kind`, or of a generic type.
  IntVal *apply(Operator op, IntVal *lhs, IntVal *rhs,
                std::optional<ScalarKind> kind);
  IntVal *foldOperator(BuiltinOpExpr *expr);
  IntVal *foldConversion(ConvertExpr *expr);
  IntVal *foldConditional(ConditionalExpr *expr);
  IntVal *dispatch(Expr *expr);

  // FoldParts.cpp
  Expr *findDefinition(Expr *expr);
  IntVal *foldPart(Expr *expr);
  std::optional<double> foldFloatOperator(BuiltinOpExpr *expr);
  std::optional<double> foldFloat(Expr *expr);

  // FoldCalls.cpp
  IntVal *foldIntrinsic(FunctionDecl *function, InvokeExpr *call);
  IntVal *foldCall(InvokeExpr *call);
  IntVal *assign(Expr *target, IntVal *value);
  Flow runLoop(LoopStmt *loop);
  Flow run(Stmt *stmt);

  Context &ctx;
  /// Gives the generic parameters their values.
  DeclRef frame;
  /// The statements that calls may still run; null if they may not be made.
  unsigned *steps;
  /// The values of variables, and of the expressions that stand for values.
  llvm::SmallDenseMap<const void *, IntVal *> bindings;
  /// What `findDefinition` has led to. Constants share these, so folding each
  /// use anew could take exponential time.
  llvm::SmallDenseMap<Expr *, IntVal *> integerDefinitions;
  llvm::SmallDenseMap<Expr *, std::optional<double>> floatDefinitions;
  IntVal *result = nullptr;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_FOLD_FOLDER_H
