// Checks the statements that do not jump.

#include "ShaderDialect/Frontend/Diagnostics/Statements.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Hooks.h"
#include "Stmts/Stmts.h"
#include "Types/Types.h"

namespace shader::frontend {

/// Checks `body`, which may be null, in a scope of its own.
static void checkBranch(Context &ctx, Stmt *&body) {
  BlockScope scope(ctx);
  if (body)
    body = checkStmt(ctx, body);
}

/// The same, for a body that `owner` governs the jumps of.
static void checkBodyOf(Context &ctx, Stmt *owner, Stmt *&body) {
  ctx.env.function->enclosing.push_back(owner);
  checkBranch(ctx, body);
  ctx.env.function->enclosing.pop_back();
}

static Expr *checkDiscarded(Context &ctx, Expr *expr) {
  expr = checkExpr(ctx, expr);
  auto *call = dyn_cast<InvokeExpr>(expr);
  auto *callee = call ? dyn_cast<DeclRefExpr>(call->callee) : nullptr;
  if (callee && callee->ref.decl->findAttribute("NoDiscard") &&
      !isVoid(expr->type))
    ctx.report(expr->loc, diag::resultDiscarded, callee->ref.decl->name);
  return expr;
}

static Stmt *makeDeclStmt(Context &ctx, VarDecl *variable, Expr *init) {
  variable->init = init;
  auto *stmt = ctx.create<DeclStmt>(variable->loc);
  stmt->decls = {variable};
  return stmt;
}

/// `if (let x = e) s` is `{ let t = e; if (t.hasValue) { let x = t.value; s }
/// }`.
static Stmt *expandIfLet(Context &ctx, IfStmt *stmt) {
  SourceLoc loc = stmt->condition->loc;
  Expr *value = checkExpr(ctx, stmt->condition);
  if (isCoreType(value->type, "Conditional"))
    value = checkCall(ctx, loc, makeMember(ctx, value, "get"), {});
  if (!isa<OptionalType>(value->type) && !isError(value))
    value = ctx.fail(loc, diag::bindingNotOptional, value->type);
  auto *optional = ctx.create<VarDecl>(loc);
  optional->isLet = true;
  optional->type = value->type;
  optional->parent = ctx.env.scope->decl;
  optional->signatureState = CheckState::Done;
  auto read = [&](StringRef member) {
    return makeMember(ctx, makeVarRef(ctx, loc, optional), member);
  };

  Stmt *binding =
      makeDeclStmt(ctx, std::exchange(stmt->binding, nullptr), read("value"));
  stmt->condition = read("hasValue");
  stmt->thenBody = makeBlock(ctx, stmt->loc, {binding, stmt->thenBody});
  return makeBlock(ctx, stmt->loc, {makeDeclStmt(ctx, optional, value), stmt});
}

/// Checks `body` with the optional constraints that `condition` tests for.
static void checkUnder(Context &ctx, SmallVector<Expr *, 2> conditions,
                       Stmt *&body) {
  if (conditions.empty())
    return checkBranch(ctx, body);
  Expr *condition = conditions.pop_back_val();
  BlockScope scope(ctx);
  if (auto *both = dyn_cast<BuiltinOpExpr>(condition);
      both && both->op == Operator::LogicalAnd)
    conditions.append(both->args);
  else if (auto *test = dyn_cast<TypeTestExpr>(condition))
    ctx.env.scope->provenConstraint =
        findOptionalConstraint(test->source, test->target);
  checkUnder(ctx, std::move(conditions), body);
}

static Stmt *checkIf(Context &ctx, IfStmt *stmt) {
  if (stmt->binding)
    return checkStmt(ctx, expandIfLet(ctx, stmt));
  stmt->condition = checkCondition(ctx, stmt->condition);
  checkUnder(ctx, {stmt->condition}, stmt->thenBody);
  checkBranch(ctx, stmt->elseBody);
  return stmt;
}

static void checkLoop(Context &ctx, LoopStmt *loop) {
  BlockScope scope(ctx);
  if (loop->init)
    loop->init = checkStmt(ctx, loop->init);
  ctx.env.function->enclosing.push_back(loop);
  if (loop->testsLast)
    checkBranch(ctx, loop->body);
  if (loop->condition)
    loop->condition = checkCondition(ctx, loop->condition);
  if (loop->step)
    loop->step = checkDiscarded(ctx, loop->step);
  if (!loop->testsLast)
    checkBranch(ctx, loop->body);
  ctx.env.function->enclosing.pop_back();
}

/// Checks the selector, and returns the type that the labels must have.
static Type *checkSelector(Context &ctx, SwitchStmt *stmt) {
  Expr *selector = checkExpr(ctx, stmt->selector);
  Type *type = selector->type;
  Type *tag = getEnumDecl(type) ? getTagType(ctx, type) : type;
  if (isBool(tag))
    tag = getScalarType(ctx, ScalarKind::Int32);
  if (isIntegerScalar(ctx, tag))
    stmt->selector = tryCast(ctx, selector, tag);
  else
    stmt->selector =
        isError(selector)
            ? selector
            : ctx.fail(selector->loc, diag::selectorNotInteger, type);
  return type;
}

static void checkLabel(Context &ctx, CaseStmt *label, Type *labelType,
                       Type *selectorType) {
  label->valueExpr = checkExpr(ctx, label->valueExpr);
  label->value = checkInteger(
      ctx, label->valueExpr,
      getEnumDecl(labelType) || getEnumDecl(label->valueExpr->type) ? labelType
                                                                    : nullptr);
  if (std::optional<ScalarKind> kind = getScalarKind(selectorType);
      kind && isa<ConstantInt>(label->value))
    label->value = ctx.ast.getCast(label->value, *kind);
}

static void checkSwitch(Context &ctx, SwitchStmt *stmt) {
  Type *labelType = checkSelector(ctx, stmt);
  BlockScope scope(ctx);
  ctx.env.function->enclosing.push_back(stmt);
  llvm::SmallDenseMap<IntVal *, SourceLoc> seen;
  for (Stmt *&inner : stmt->body->statements) {
    auto *label = dyn_cast<CaseStmt>(inner);
    if (!label) {
      inner = checkStmt(ctx, inner);
      continue;
    }
    if (label->valueExpr)
      checkLabel(ctx, label, labelType, stmt->selector->type);
    auto [first, isNew] = seen.try_emplace(label->value, label->loc);
    if (isNew || (label->value && label->value->hasError))
      continue;
    ctx.report(label->loc, diag::duplicateLabel,
               label->value ? "case " + label->value->str() : "default");
    ctx.report(first->second, diag::firstOne);
  }
  ctx.env.function->enclosing.pop_back();
}

static void checkCatch(Context &ctx, CatchStmt *stmt) {
  // The body must know the error's type, but not its name.
  Scope *handlerScope = nullptr;
  {
    BlockScope scope(ctx);
    handlerScope = ctx.env.scope;
    if (stmt->error) {
      checkLocalDecl(ctx, stmt->error);
      stmt->error->init = nullptr;
    }
  }
  checkBodyOf(ctx, stmt, stmt->body);
  llvm::SaveAndRestore inHandler(ctx.env.scope, handlerScope);
  checkBranch(ctx, stmt->handler);
}

static void checkBlock(Context &ctx, BlockStmt *block) {
  BlockScope scope(ctx);
  for (Stmt *&inner : block->statements)
    inner = checkStmt(ctx, inner);
}

static void checkTargetSwitch(Context &ctx, TargetSwitchStmt *stmt) {
  ctx.env.function->enclosing.push_back(stmt);
  for (TargetSwitchStmt::Case &branch : stmt->cases)
    checkBlock(ctx, branch.body);
  ctx.env.function->enclosing.pop_back();
}

Stmt *checkStmt(Context &ctx, Stmt *stmt) {
  if (auto *branch = dyn_cast<IfStmt>(stmt);
      !stmt->modifiers.attributes.empty() && !(branch && branch->binding))
    checkAttributes(ctx, stmt);
  if (!isa<BlockStmt, DeclStmt, ExprStmt, ReturnStmt>(stmt))
    noteBranch(ctx);
  switch (stmt->kind) {
  case StmtKind::Block:
    checkBlock(ctx, cast<BlockStmt>(stmt));
    break;
  case StmtKind::Decl:
    for (Decl *decl : cast<DeclStmt>(stmt)->decls)
      checkLocalDecl(ctx, decl);
    break;
  case StmtKind::Expr:
    cast<ExprStmt>(stmt)->expr =
        checkDiscarded(ctx, cast<ExprStmt>(stmt)->expr);
    break;
  case StmtKind::If:
    return checkIf(ctx, cast<IfStmt>(stmt));
  case StmtKind::Loop:
    checkLoop(ctx, cast<LoopStmt>(stmt));
    break;
  case StmtKind::Switch:
    checkSwitch(ctx, cast<SwitchStmt>(stmt));
    break;
  case StmtKind::Case:
    ctx.report(stmt->loc, diag::strayLabel);
    break;
  case StmtKind::Defer:
    checkBodyOf(ctx, stmt, cast<DeferStmt>(stmt)->body);
    break;
  case StmtKind::Catch:
    checkCatch(ctx, cast<CatchStmt>(stmt));
    break;
  case StmtKind::TargetSwitch:
    checkTargetSwitch(ctx, cast<TargetSwitchStmt>(stmt));
    break;
  default:
    checkJump(ctx, stmt);
  }
  return stmt;
}

} // namespace shader::frontend
