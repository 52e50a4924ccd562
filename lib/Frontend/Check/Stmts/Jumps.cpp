// Checks `break`, `continue`, `return` and `throw`, and finds where they lead.

#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "ShaderDialect/Frontend/Diagnostics/Statements.h"
#include "Stmts/Stmts.h"
#include "Types/Types.h"

namespace shader::frontend {

/// The innermost statement that `isTarget` accepts, or null. Reports a jump,
/// spelled `keyword`, that would leave a `defer` on the way.
static Stmt *findTarget(Context &ctx, SourceLoc loc, StringRef keyword,
                        llvm::function_ref<bool(Stmt *)> isTarget) {
  for (Stmt *outer : llvm::reverse(ctx.env.function->enclosing)) {
    auto *loop = dyn_cast<LoopStmt>(outer);
    if (isTarget(outer) && !(loop && loop->isCompileTime))
      return outer;
    if (isa<DeferStmt>(outer))
      ctx.report(loc, diag::leavesDefer, keyword);
  }
  return nullptr;
}

static void checkBreak(Context &ctx, BreakStmt *stmt) {
  stmt->target = findTarget(ctx, stmt->loc, "'break'", [&](Stmt *outer) {
    return isa<LoopStmt, SwitchStmt, TargetSwitchStmt>(outer) &&
           (stmt->targetLabel.empty() || outer->label == stmt->targetLabel);
  });
  if (auto *choice = dyn_cast_if_present<TargetSwitchStmt>(stmt->target))
    choice->isBrokenOutOf = true;
  if (!stmt->target)
    ctx.report(stmt->loc,
               stmt->targetLabel.empty() ? diag::strayBreak
                                         : diag::unknownLabel,
               stmt->targetLabel);
}

static void checkContinue(Context &ctx, ContinueStmt *stmt) {
  stmt->target = llvm::cast_if_present<LoopStmt>(
      findTarget(ctx, stmt->loc, "'continue'", llvm::IsaPred<LoopStmt>));
  if (stmt->target)
    stmt->target->isContinued = true;
  else
    ctx.report(stmt->loc, diag::strayContinue);
}

static void checkReturn(Context &ctx, ReturnStmt *stmt) {
  findTarget(ctx, stmt->loc, "'return'", [](Stmt *) { return false; });
  FunctionDecl *function = ctx.env.function->decl;
  // A lambda's first `return` decides its type.
  if (!function->resultType) {
    if (stmt->value)
      stmt->value = checkExpr(ctx, stmt->value);
    function->resultType = stmt->value ? eraseOpening(stmt->value->type)
                                       : getBuiltinType(ctx, Builtin::Void);
  }
  Type *type = function->resultType;
  if (!stmt->value) {
    if (!isVoid(type) && !type->hasError && !isa<ConstructorDecl>(function))
      ctx.report(stmt->loc, diag::returnWithoutValue, type);
    return;
  }
  stmt->value = checkTerm(ctx, stmt->value);
  if (function->returnsReference)
    stmt->value = checkAddressOf(ctx, stmt->loc, toValue(ctx, stmt->value));
  if (Type *given = stmt->value->type; ctx.env.function->closure && given &&
                                       !given->hasError && !type->hasError &&
                                       eraseOpening(given) != type)
    stmt->value = ctx.fail(stmt->loc, diag::lambdaResultsDiffer, given, type);
  stmt->value = checkExpr(ctx, stmt->value, type);
  // Only a parameter adapts to the size of an array.
  if (auto *array = dyn_cast<ConvertExpr>(stmt->value);
      array && array->conversion == Conversion::ToUnsizedArray)
    stmt->value =
        ctx.fail(stmt->loc, diag::typeMismatch, type, describe(array->operand));
  auto *accessor = dyn_cast<AccessorDecl>(function);
  if (accessor && accessor->accessorKind == AccessorKind::Ref)
    checkWritable(ctx, stmt->value, "return a reference to");
}

CatchStmt *findHandler(Context &ctx, SourceLoc loc, Type *type) {
  if (type->hasError)
    return nullptr;
  FunctionState *function = ctx.env.function;
  Stmt *handler =
      !function ? nullptr : findTarget(ctx, loc, "an error", [&](Stmt *outer) {
        auto *candidate = dyn_cast<CatchStmt>(outer);
        return candidate &&
               (!candidate->error || candidate->error->type == type ||
                candidate->error->type->hasError);
      });
  if (handler)
    return cast<CatchStmt>(handler);
  Type *declared = function ? function->decl->errorType : nullptr;
  if (!declared)
    ctx.report(loc, diag::uncaughtError, type);
  else if (declared != type && !declared->hasError)
    ctx.report(loc, diag::otherErrorType, type, declared);
  return nullptr;
}

void checkJump(Context &ctx, Stmt *stmt) {
  if (auto *breakStmt = dyn_cast<BreakStmt>(stmt)) {
    checkBreak(ctx, breakStmt);
  } else if (auto *continueStmt = dyn_cast<ContinueStmt>(stmt)) {
    checkContinue(ctx, continueStmt);
  } else if (auto *returnStmt = dyn_cast<ReturnStmt>(stmt)) {
    checkReturn(ctx, returnStmt);
    noteBranch(ctx);
  } else if (auto *throwStmt = dyn_cast<ThrowStmt>(stmt)) {
    Expr *value = checkExpr(ctx, throwStmt->value);
    // A value may convert to what the function throws, unless it is caught.
    Type *declared = ctx.env.function->decl->errorType;
    if (declared &&
        llvm::none_of(ctx.env.function->enclosing, llvm::IsaPred<CatchStmt>))
      if (Converted converted = tryConvert(ctx, value, declared))
        value = converted.expr;
    throwStmt->value = value;
    throwStmt->handler = findHandler(ctx, stmt->loc, value->type);
  }
}

} // namespace shader::frontend
