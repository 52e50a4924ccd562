// Builds syntax for synthesized code, and the commonest checked expressions.

#include "Decls/Decls.h"

namespace shader::frontend {

Expr *makeName(Context &ctx, SourceLoc loc, StringRef name) {
  auto *expr = ctx.create<NameExpr>(loc);
  expr->name = name;
  return expr;
}

Expr *makeMember(Context &ctx, Expr *base, StringRef name) {
  auto *expr = ctx.create<MemberExpr>(base->loc);
  expr->base = base;
  expr->name = name;
  return expr;
}

Expr *makeCall(Context &ctx, Expr *callee, ExprList args) {
  auto *expr = ctx.create<CallExpr>(callee->loc);
  expr->callee = callee;
  expr->args = std::move(args);
  return expr;
}

Expr *makeAssign(Context &ctx, Expr *target, Expr *value) {
  auto *expr = ctx.create<AssignExpr>(target->loc);
  expr->target = target;
  expr->value = value;
  return expr;
}

Stmt *makeExprStmt(Context &ctx, Expr *expr) {
  auto *stmt = ctx.create<ExprStmt>(expr->loc);
  stmt->expr = expr;
  return stmt;
}

Stmt *makeReturn(Context &ctx, SourceLoc loc, Expr *value) {
  auto *stmt = ctx.create<ReturnStmt>(loc);
  stmt->value = value;
  return stmt;
}

BlockStmt *makeBlock(Context &ctx, SourceLoc loc, ArrayRef<Stmt *> statements) {
  auto *block = ctx.create<BlockStmt>(loc);
  block->statements.assign(statements.begin(), statements.end());
  block->endLoc = loc;
  return block;
}

Attribute *addAttribute(Context &ctx, Decl *decl, StringRef name) {
  return decl->modifiers.attributes.emplace_back(
      ctx.ast.create<Attribute>(name, decl->loc));
}

ParamDecl *addParam(Context &ctx, CallableDecl *function, StringRef name,
                    Type *type) {
  auto *param = ctx.create<ParamDecl>(function->loc);
  param->name = name;
  param->parent = function;
  param->typeExpr = makeTypeExpr(ctx, function->loc, type);
  param->type = stripModifiers(type);
  function->params.push_back(param);
  return param;
}

Expr *makeTypeExpr(Context &ctx, SourceLoc loc, Type *type) {
  auto *expr = ctx.create<TypeExpr>(loc, nullptr);
  expr->value = type;
  return expr;
}

Expr *makeInteger(Context &ctx, SourceLoc loc, Type *type, int64_t value) {
  auto *literal = ctx.create<IntLiteralExpr>(loc, type);
  std::optional<ScalarKind> kind = getScalarKind(type);
  literal->scalarKind = kind.value_or(ScalarKind::Int32);
  literal->value = kind ? wrapInteger(value, *kind) : value;
  return literal;
}

Expr *makeIntValue(Context &ctx, SourceLoc loc, Type *type, Val *value) {
  if (value->hasError)
    return ctx.getErrorExpr(loc);
  if (std::optional<int64_t> constant = getConstant(value))
    return makeInteger(ctx, loc, type, *constant);
  auto *expr = ctx.create<IntValExpr>(loc, type);
  expr->value = value;
  return expr;
}

Expr *makeVarRef(Context &ctx, SourceLoc loc, VarDeclBase *var) {
  ensureSignature(ctx, var);
  auto *expr = ctx.create<DeclRefExpr>(loc, var->type);
  expr->ref = isAutomatic(var) ? DeclRef{var, {}} : getIdentityRef(ctx, var);
  expr->isLValue = isMutable(var);
  return expr;
}

Expr *makeField(Context &ctx, Expr *base, VarDecl *field) {
  if (isError(base))
    return ctx.getErrorExpr(base->loc);
  auto *expr = ctx.create<FieldExpr>(
      base->loc, getValueType(ctx, {field, base->type->operands}));
  expr->base = base;
  expr->field = field;
  // A constructor begins by giving the constant fields their initial values.
  bool isInConstructor = ctx.env.function && isa<ThisExpr>(base) &&
                         isa<ConstructorDecl>(ctx.env.function->decl);
  expr->isLValue = base->isLValue &&
                   (!isConstant(field) || isInConstructor || opensFields(ctx));
  return expr;
}

Expr *makeConvert(Context &ctx, Conversion conversion, Expr *operand,
                  Type *type) {
  auto *expr = ctx.create<ConvertExpr>(operand->loc, type);
  expr->conversion = conversion;
  expr->operand = operand;
  expr->isLValue = conversion == Conversion::Retype && operand->isLValue;
  return expr;
}

Expr *makeConstruct(Context &ctx, SourceLoc loc, Type *type, ExprList args) {
  auto *expr = ctx.create<ConstructExpr>(loc, type);
  expr->args = std::move(args);
  return expr;
}

Expr *makeBuiltinOp(Context &ctx, SourceLoc loc, Operator op, Type *type,
                    ExprList args) {
  auto *expr = ctx.create<BuiltinOpExpr>(loc, type);
  expr->op = op;
  expr->args = std::move(args);
  return expr;
}

Expr *makeLet(Context &ctx, Expr *value,
              llvm::function_ref<Expr *(Expr *)> makeBody) {
  Expr *current = makePlaceholder(ctx, value->loc, value->type);
  Expr *body = makeBody(current);
  if (!body || isError(body))
    return body;
  auto *let = ctx.create<LetExpr>(body->loc, body->type);
  let->value = value;
  let->current = current;
  let->body = body;
  return let;
}

Expr *makePlaceholder(Context &ctx, SourceLoc loc, Type *type, bool isLValue) {
  auto *expr = ctx.create<CurrentValueExpr>(loc, stripModifiers(type));
  expr->isLValue = isLValue;
  return expr;
}

} // namespace shader::frontend
