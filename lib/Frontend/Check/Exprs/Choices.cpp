// Checks `?:` and `??`.

#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

static Expr *makeConditional(Context &ctx, SourceLoc loc, Expr *condition,
                             Expr *thenValue, Expr *elseValue) {
  if (isError(condition) || isError(thenValue) || isError(elseValue))
    return ctx.getErrorExpr(loc);
  auto *expr = ctx.create<ConditionalExpr>(loc, thenValue->type);
  expr->condition = condition;
  expr->thenValue = thenValue;
  expr->elseValue = elseValue;
  return expr;
}

/// The type that both terms convert to, or null.
static Type *findCommonType(Context &ctx, Expr *lhs, Expr *rhs) {
  if (!isValue(lhs) || !isValue(rhs))
    return isValue(lhs) ? lhs->type : rhs->type;
  if (Type *numeric = getCommonNumericType(ctx, lhs->type, rhs->type))
    return numeric;
  // An opening inside one side means nothing outside it.
  auto getOuterType = [](Expr *side) {
    return side->type->decl ? side->type : eraseOpening(side->type);
  };
  for (Type *type :
       {getOuterType(lhs), getOuterType(rhs), eraseOpening(lhs->type)})
    if (tryConvert(ctx, lhs, type) && tryConvert(ctx, rhs, type))
      return type;
  if (getBuiltin(lhs->type) == Builtin::NoneType)
    std::swap(lhs, rhs);
  if (getBuiltin(rhs->type) == Builtin::NoneType)
    return getBuiltinType(ctx, Builtin::Optional, {getOuterType(lhs)});
  return nullptr;
}

Expr *checkConditional(Context &ctx, ConditionalExpr *conditional) {
  SourceLoc loc = conditional->loc;
  noteBranch(ctx);
  Expr *condition = checkExpr(ctx, conditional->condition);
  ExprList sides{conditional->thenValue, conditional->elseValue};
  if (!checkTerms(ctx, sides) || isError(condition))
    return ctx.getErrorExpr(loc);
  for (Expr *&side : sides)
    if (!isa<InitListExpr>(side) && isError(side = toValue(ctx, side)))
      return side;
  Type *type = findCommonType(ctx, sides[0], sides[1]);
  Type *conditionType = getScalarType(ctx, ScalarKind::Bool);
  if (type && isa<VectorType, MatrixType>(condition->type)) {
    conditionType = withComponentType(ctx, condition->type, conditionType);
    type = getCommonNumericType(
        ctx, type,
        withComponentType(ctx, condition->type, getComponentType(type)));
  }
  if (!type)
    return ctx.fail(loc, diag::noCommonType, describe(sides[0]),
                    describe(sides[1]));
  return makeConditional(ctx, loc, convert(ctx, condition, conditionType),
                         convert(ctx, sides[0], type),
                         convert(ctx, sides[1], type));
}

Expr *makeUnwrap(Context &ctx, Expr *optional, Expr *fallback,
                 llvm::function_ref<Expr *(Expr *)> onValue) {
  return makeLet(ctx, optional, [&](Expr *current) -> Expr * {
    Expr *present = onValue(checkExpr(ctx, makeMember(ctx, current, "value")));
    if (!present)
      return nullptr;
    return makeConditional(ctx, optional->loc,
                           checkExpr(ctx, makeMember(ctx, current, "hasValue")),
                           present, fallback);
  });
}

Expr *checkCoalesce(Context &ctx, SourceLoc loc, Expr *optional,
                    Expr *fallback) {
  if (!isa<OptionalType>(optional->type))
    return ctx.fail(loc, diag::coalesceNonOptional, optional->type);
  bool staysOptional = isa<OptionalType>(fallback->type) ||
                       getBuiltin(fallback->type) == Builtin::NoneType;
  Type *type = staysOptional ? optional->type
                             : cast<OptionalType>(optional->type)->getElement();
  return makeUnwrap(ctx, optional, convert(ctx, fallback, type),
                    [&](Expr *value) { return convert(ctx, value, type); });
}

} // namespace shader::frontend
