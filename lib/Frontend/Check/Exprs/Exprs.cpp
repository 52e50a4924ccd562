// Dispatches on the kind of expression, and checks the simplest kinds.

#include "Exprs/Exprs.h"

#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

std::string describe(Expr *term) {
  if (isValue(term))
    return "a value of type '" + term->type->str() + "'";
  if (auto *type = dyn_cast<TypeExpr>(term))
    return "the type '" + type->value->str() + "'";
  auto *overloads = dyn_cast<OverloadsExpr>(term);
  if (!overloads)
    return isa<InitListExpr>(term) ? "an initializer list" : "a derivative";
  Decl *decl = overloads->candidates.front().ref.decl;
  StringRef kind = isa<NamespaceDecl>(decl) ? "namespace"
                   : declaresType(decl)     ? "generic type"
                                            : "function";
  return ("the " + kind + " '" + overloads->name + "'").str();
}

static Expr *markChecked(Expr *expr, Type *type) {
  expr->type = type;
  expr->isChecked = true;
  return expr;
}

static Expr *checkCast(Context &ctx, CastExpr *cast) {
  Expr *operand = checkTerm(ctx, cast->operand);
  Expr *target = cast->typeExpr;
  if (isa<MemberExpr>(target)) {
    // The parser takes `(A<T>::f)(x)` for a cast.
    target = checkTerm(ctx, target);
    auto *overloads = dyn_cast<OverloadsExpr>(target);
    if (overloads && !declaresType(overloads->candidates.front().ref.decl))
      return checkCall(ctx, cast->loc, target, {operand});
  }
  Type *type = stripModifiers(checkType(ctx, target));
  if (isError(operand))
    return operand;
  if (auto *list = dyn_cast<InitListExpr>(operand))
    return convert(ctx, list, type);
  if (operand->type == type)
    return operand;
  return checkConstruction(
      ctx, {.loc = cast->loc, .args = {operand}, .isCast = true}, type);
}

static Expr *checkThis(Context &ctx, SourceLoc loc) {
  Expr *self = getThis(ctx, loc);
  return self ? self : ctx.fail(loc, diag::noThis);
}

static Expr *checkNoDiff(Context &ctx, NoDiffExpr *expr) {
  bool isCall = isa<CallExpr, IndexExpr, CastExpr, OperatorExpr>(expr->operand);
  expr->operand = checkTerm(ctx, expr->operand);
  if (Type *type = tryType(ctx, expr->operand))
    return makeTypeExpr(ctx, expr->loc,
                        getModifiedType(ctx, type, maskOf(Modifier::NoDiff)));
  expr->operand = toValue(ctx, expr->operand);
  FunctionState *function = ctx.env.function;
  if (isError(expr->operand))
    return expr->operand;
  if (!isCall || isa<BuiltinOpExpr>(expr->operand))
    return ctx.fail(expr->loc, diag::noDiffNeedsCall);
  if (function && !function->closure &&
      getDifferentiability(ctx, function->decl) == Differentiability::None)
    return ctx.fail(expr->loc, diag::noDiffOutsideDifferentiable);
  return markChecked(expr, expr->operand->type);
}

static Expr *dispatch(Context &ctx, Expr *expr) {
  switch (expr->kind) {
  case ExprKind::Name:
    return checkName(ctx, cast<NameExpr>(expr));
  case ExprKind::Member:
    return checkMember(ctx, cast<MemberExpr>(expr));
  case ExprKind::GenericApp:
    return checkGenericApp(ctx, cast<GenericAppExpr>(expr));
  case ExprKind::Index:
    return checkIndex(ctx, cast<IndexExpr>(expr));
  case ExprKind::Call:
    return checkCall(ctx, expr->loc, cast<CallExpr>(expr)->callee,
                     cast<CallExpr>(expr)->args);
  case ExprKind::Operator:
    return checkOperator(ctx, cast<OperatorExpr>(expr));
  case ExprKind::Cast:
    return checkCast(ctx, cast<CastExpr>(expr));
  case ExprKind::InitList:
    return checkTerms(ctx, cast<InitListExpr>(expr)->args)
               ? markChecked(expr, nullptr)
               : ctx.getErrorExpr(expr->loc);
  case ExprKind::Tuple:
    return checkTuple(ctx, cast<TupleExpr>(expr));
  case ExprKind::Lambda:
    return checkLambda(ctx, cast<LambdaExpr>(expr));
  case ExprKind::ModifiedType:
  case ExprKind::PointerType:
  case ExprKind::FuncType:
  case ExprKind::Type:
    return checkTypeSyntax(ctx, expr);
  case ExprKind::IntLiteral:
    return markChecked(
        expr, getScalarType(ctx, cast<IntLiteralExpr>(expr)->scalarKind));
  case ExprKind::FloatLiteral:
    return markChecked(
        expr, getScalarType(ctx, cast<FloatLiteralExpr>(expr)->scalarKind));
  case ExprKind::StringLiteral:
    return markChecked(expr, getBuiltinType(ctx, Builtin::String));
  case ExprKind::NoneLiteral:
    return markChecked(expr, getBuiltinType(ctx, Builtin::NoneType));
  case ExprKind::NullPtrLiteral:
    return markChecked(expr, getBuiltinType(ctx, Builtin::NullPtrType));
  case ExprKind::This:
    return checkThis(ctx, expr->loc);
  case ExprKind::Assign:
    return checkAssign(ctx, cast<AssignExpr>(expr));
  case ExprKind::Conditional:
    return checkConditional(ctx, cast<ConditionalExpr>(expr));
  case ExprKind::TypeTest:
    return checkTypeTest(ctx, cast<TypeTestExpr>(expr));
  case ExprKind::Query:
    return checkQuery(ctx, cast<QueryExpr>(expr));
  case ExprKind::Differentiate:
    return checkDifferentiate(ctx, cast<DifferentiateExpr>(expr));
  case ExprKind::NoDiff:
    return checkNoDiff(ctx, cast<NoDiffExpr>(expr));
  case ExprKind::Try:
    return checkTry(ctx, cast<TryExpr>(expr));
  case ExprKind::Expand:
    return checkExpand(ctx, cast<ExpandExpr>(expr));
  case ExprKind::Each:
    return checkEach(ctx, cast<EachExpr>(expr));
  case ExprKind::Assembly:
    return checkAssembly(ctx, expr);
  default:
    return ctx.getErrorExpr(expr->loc);
  }
}

Expr *checkTerm(Context &ctx, Expr *expr) {
  if (expr->isChecked)
    return expr;
  DepthGuard depth(ctx);
  if (depth.isTooDeep(expr->loc))
    return ctx.getErrorExpr(expr->loc);
  Expr *term = dispatch(ctx, expr);
  ctx.observe(&Observer::checked, expr, term);
  auto *type = dyn_cast<TypeExpr>(term);
  if (isError(term) || (type && type->value->hasError))
    return isa<ErrorExpr>(term) ? term : ctx.getErrorExpr(expr->loc);
  if (Type *named = type ? type->value : term->type;
      named && named->partCount > limits::typeParts)
    return ctx.fail(expr->loc, diag::typeTooLong, limits::typeParts);
  return isValue(term) ? retypeByEqualities(ctx, term) : term;
}

bool checkTerms(Context &ctx, ExprList &args) {
  for (Expr *&arg : args)
    arg = checkTerm(ctx, arg);
  return llvm::none_of(args, isError);
}

Expr *toValue(Context &ctx, Expr *term) {
  if (isValue(term))
    return term;
  if (Expr *function = tryFunctionValue(ctx, term, nullptr))
    return function;
  return ctx.fail(term->loc, diag::expectedValue, describe(term));
}

Expr *checkExpr(Context &ctx, Expr *expr) {
  return toValue(ctx, checkTerm(ctx, expr));
}

Expr *checkExpr(Context &ctx, Expr *expr, Type *type) {
  return convert(ctx, checkTerm(ctx, expr), type);
}

void noteBranch(Context &ctx) {
  if (ctx.env.function)
    ctx.env.function->hasBranched = true;
}

Expr *checkCondition(Context &ctx, Expr *expr) {
  return checkExpr(ctx, expr, getScalarType(ctx, ScalarKind::Bool));
}

IntVal *checkInteger(Context &ctx, Expr *&expr, Type *type) {
  expr = type ? checkExpr(ctx, expr, type) : checkExpr(ctx, expr);
  if (isError(expr))
    return ctx.ast.getErrorInt();
  Type *found = expr->type;
  bool isIntegral =
      isIntegerScalar(ctx, found) || isBool(found) || getEnumDecl(found);
  if (IntVal *value = isIntegral ? tryFoldInteger(ctx, expr) : nullptr)
    return value;
  ctx.report(expr->loc, isIntegral ? diag::notConstant : diag::expectedInteger,
             found);
  return ctx.ast.getErrorInt();
}

} // namespace shader::frontend
