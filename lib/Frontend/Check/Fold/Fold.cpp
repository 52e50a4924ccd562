// Folds constants, operators and conversions.

#include "Fold/Fold.h"
#include "Caches.h"
#include "Exprs/Exprs.h"
#include "Fold/Folder.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

#include <cmath>

namespace shader::frontend {

/// The integer or bool that represents `type`, if one does.
std::optional<ScalarKind> Folder::getKind(Type *type) {
  type = stripModifiers(substitute(ctx, type, frame));
  std::optional<ScalarKind> kind = getUnderlyingKind(ctx, type);
  return kind && !isFloatingPoint(*kind) ? kind : std::nullopt;
}

/// The constant variable behind `decl` if its initializer is its value.
VarDecl *Folder::getDefinedConstant(Decl *decl) {
  auto *variable = dyn_cast<VarDecl>(getLinkedDefinition(ctx, decl));
  if (!variable || !isConstant(variable) || !variable->init ||
      isSpecializationConstant(variable) ||
      (!variable->has(Modifier::Static) && !isAutomatic(variable)))
    return nullptr;
  ensureDefinition(ctx, variable);
  return variable->init->isChecked && isValue(variable->init) ? variable
                                                              : nullptr;
}

IntVal *Folder::foldInitializer(VarDecl *variable, DeclRef ref) {
  auto &active = ctx.caches->constantsInProgress;
  unsigned &count = ctx.caches->constantInstances[variable];
  if (count > limits::specializations)
    return ctx.ast.getErrorInt();
  if (++count > limits::specializations ||
      active.size() == limits::specializationDepth) {
    DiagnosticEngine::MuteScope unmute(ctx.diags, /*mute=*/false);
    if (count > limits::specializations)
      ctx.report(variable->loc, diag::constantTooManyInstances, variable->name,
                 limits::specializations);
    else
      ctx.report(variable->loc, diag::constantTooDeep, variable->name,
                 limits::specializationDepth);
    // The other branches of the recursion end here too.
    count = limits::specializations + 1;
    return ctx.ast.getErrorInt();
  }
  active.push_back(variable);
  unsigned budget = limits::constantSteps;
  bool mayCall = !variable->isLet || !isAutomatic(variable);
  IntVal *value = Folder(ctx, ref.with(variable), mayCall ? &budget : nullptr)
                      .fold(variable->init);
  active.pop_back();
  return value;
}

IntVal *Folder::foldConstant(DeclRef ref) {
  if (!isa<VarDecl>(ref.decl) || (!isConstant(cast<VarDecl>(ref.decl)) &&
                                  !isSpecializationConstant(ref.decl)))
    return nullptr;
  auto *symbol = ctx.ast.get<DeclInt>(ref.decl, ref.args);
  if (ref.decl->isRequirement()) {
    auto *table =
        dyn_cast_if_present<DeclaredWitness>(getRequirementWitness(ctx, ref));
    DeclRef member =
        table ? getWitnessMember(ctx, table->getConstraint(), ref.decl)
              : DeclRef();
    return member ? foldConstant(substitute(ctx, member, table->getRef()))
                  : symbol;
  }
  VarDecl *variable = getDefinedConstant(ref.decl);
  if (!variable)
    return isSpecializationConstant(ref.decl) || ref.decl->has(Modifier::Extern)
               ? symbol
               : nullptr;
  if (auto known = ctx.caches->constants.find(symbol);
      known != ctx.caches->constants.end())
    return known->second;

  // A recursive constant stays a symbol until its arguments end the recursion.
  if (symbol->isDependent &&
      llvm::is_contained(ctx.caches->constantsInProgress, variable))
    return symbol;
  IntVal *value = foldInitializer(variable, ref);
  // The library's may depend on the target, so the specializer computes it.
  if (!value && variable->has(Modifier::Extern) &&
      variable->getModule()->isCore)
    value = symbol;
  return ctx.caches->constants[symbol] = value;
}

IntVal *Folder::foldVariable(DeclRefExpr *expr) {
  if (IntVal *value = bindings.lookup(expr->ref.decl))
    return value;
  if (!isAutomatic(expr->ref.decl))
    return foldConstant(substitute(ctx, expr->ref, frame));
  IntVal *value = foldConstant(expr->ref);
  return value ? cast<IntVal>(substitute(ctx, value, frame)) : nullptr;
}

/// Whether the result of `op` depends on bits that its operands' type lacks.
/// Sums and products do not, so they stay polynomials until such an operator.
static bool readsHighBits(Operator op) {
  return !llvm::is_contained(
      {Operator::Plus, Operator::Negate, Operator::Add, Operator::Subtract,
       Operator::Multiply, Operator::BitNot, Operator::BitAnd, Operator::BitOr,
       Operator::BitXor, Operator::ShiftLeft},
      op);
}

/// `value`, which may be null, within the range of the integer `kind`.
static IntVal *wrapTo(Context &ctx, IntVal *value,
                      std::optional<ScalarKind> kind) {
  bool mayExceed = value && kind && isInteger(*kind) && getBitWidth(*kind) < 64;
  return mayExceed ? ctx.ast.getCast(value, *kind) : value;
}

IntVal *Folder::apply(Operator op, IntVal *lhs, IntVal *rhs,
                      std::optional<ScalarKind> kind) {
  if (readsHighBits(op)) {
    lhs = wrapTo(ctx, lhs, kind);
    // A shift's count has a type of its own.
    rhs = isShift(op) ? rhs : wrapTo(ctx, rhs, kind);
  }
  return ctx.ast.getOperation(op, lhs, rhs,
                              kind == ScalarKind::UInt64 ? Signedness::Unsigned
                                                         : Signedness::Signed);
}

IntVal *Folder::foldOperator(BuiltinOpExpr *expr) {
  Operator op = expr->op;
  IntVal *lhs = op == Operator::AddressOf ? nullptr : fold(expr->args.front());
  std::optional<int64_t> left = getConstant(lhs);
  if (left && (op == Operator::LogicalAnd || op == Operator::LogicalOr)) {
    if ((*left != 0) != (op == Operator::LogicalOr))
      return fold(expr->args.back());
    // Within a call, the other operand may still change a variable.
    bool runsOther = !ctx.shortCircuits && !bindings.empty();
    return runsOther && !fold(expr->args.back()) ? nullptr : lhs;
  }
  IntVal *rhs = lhs && !isUnary(op) ? fold(expr->args.back()) : nullptr;
  if (!lhs || (!rhs && !isUnary(op)))
    return nullptr;
  if (op == Operator::Comma)
    return rhs;
  if (getConstant(rhs) == 0 &&
      (op == Operator::Divide || op == Operator::Remainder))
    return nullptr;
  IntVal *value = apply(op, lhs, rhs, getKind(expr->args.front()->type));
  std::optional<ScalarKind> kind = getKind(expr->type);
  if (kind && isa<ConstantInt>(value))
    return ctx.ast.getCast(value, *kind);
  return kind && getBitWidth(*kind) < 32 ? wrapTo(ctx, value, kind) : value;
}

IntVal *Folder::foldConversion(ConvertExpr *expr) {
  if (expr->conversion == Conversion::Retype)
    return fold(expr->operand);
  std::optional<ScalarKind> to = getKind(expr->type),
                            from = getKind(expr->operand->type);
  if (expr->conversion != Conversion::Numeric || !to)
    return nullptr;
  if (std::optional<double> real =
          from ? std::nullopt : foldFloat(expr->operand)) {
    if (*to == ScalarKind::Bool)
      return ctx.ast.getInt(*real != 0);
    bool fits = std::abs(*real) < 0x1p62 &&
                wrapInteger(static_cast<int64_t>(*real), *to) ==
                    static_cast<int64_t>(*real);
    return fits ? ctx.ast.getInt(static_cast<int64_t>(*real)) : nullptr;
  }
  IntVal *value = fold(expr->operand);
  auto *param = dyn_cast_if_present<ParamInt>(value);
  bool isInRange = param && getKind(param->getParam()->type) == from;
  // A specialization constant would widen by its own sign, not by `from`'s.
  if (auto *named = dyn_cast_if_present<DeclInt>(value);
      named && isSpecializationConstant(named->decl) &&
      getBitWidth(*to) == 64 &&
      getKind(cast<VarDecl>(named->decl)->type) != from)
    return nullptr;
  if ((getBitWidth(*to) == 64 || *to == ScalarKind::Bool) && !isInRange)
    value = wrapTo(ctx, value, from);
  // `N` and `uint(N)` must size the same type.
  if (!value ||
      (!isa<ConstantInt>(value) &&
       (getBitWidth(*to) >= 32 || from == to || from == ScalarKind::Bool)))
    return value;
  return ctx.ast.getCast(value, *to);
}

IntVal *Folder::foldConditional(ConditionalExpr *expr) {
  IntVal *condition = fold(expr->condition);
  if (std::optional<int64_t> known = getConstant(condition))
    return fold(*known ? expr->thenValue : expr->elseValue);
  // A side that is not taken must not call or assign.
  llvm::SaveAndRestore pure(steps, static_cast<unsigned *>(nullptr));
  IntVal *thenValue = condition ? fold(expr->thenValue) : nullptr;
  IntVal *elseValue = thenValue ? fold(expr->elseValue) : nullptr;
  return elseValue ? ctx.ast.getSelect(condition, thenValue, elseValue)
                   : nullptr;
}

IntVal *Folder::dispatch(Expr *expr) {
  switch (expr->kind) {
  case ExprKind::Error:
    return ctx.ast.getErrorInt();
  case ExprKind::IntLiteral:
    return ctx.ast.getInt(cast<IntLiteralExpr>(expr)->value);
  case ExprKind::IntVal:
    return isPack(expr->type) ? nullptr
                              : cast<IntVal>(substitute(
                                    ctx, cast<IntValExpr>(expr)->value, frame));
  case ExprKind::Default:
    return ctx.ast.getInt(0);
  case ExprKind::DeclRef:
    return foldVariable(cast<DeclRefExpr>(expr));
  case ExprKind::BuiltinOp:
    return foldOperator(cast<BuiltinOpExpr>(expr));
  case ExprKind::Convert:
    return foldConversion(cast<ConvertExpr>(expr));
  case ExprKind::Conditional:
    return foldConditional(cast<ConditionalExpr>(expr));
  case ExprKind::Invoke:
    return foldCall(cast<InvokeExpr>(expr));
  case ExprKind::CurrentValue:
    return bindings.lookup(expr);
  case ExprKind::Assign:
    return assign(cast<AssignExpr>(expr)->target,
                  fold(cast<AssignExpr>(expr)->value));
  case ExprKind::Update: {
    auto *update = cast<UpdateExpr>(expr);
    IntVal *old = fold(update->target);
    bindings[update->current] = old;
    IntVal *value = old ? assign(update->target, fold(update->value)) : nullptr;
    return value && update->isPostfix ? old : value;
  }
  case ExprKind::Swizzle:
  case ExprKind::Element:
    return foldPart(expr);
  default:
    return nullptr;
  }
}

IntVal *Folder::fold(Expr *expr) {
  // Deep recursion is left for run time, or for another error. A chain of
  // constants or calls nests further than the source may.
  constexpr unsigned maxDepth = 4 * limits::nesting;
  DepthGuard depth(ctx);
  if (!isValue(expr) || ctx.depth > maxDepth ||
      !(getKind(expr->type) || isIntegerScalar(ctx, expr->type) ||
        isError(expr)))
    return nullptr;
  return dispatch(expr);
}

IntVal *tryFoldInteger(Context &ctx, Expr *expr) {
  unsigned budget = limits::constantSteps;
  return Folder(ctx, {}, &budget).fold(expr);
}

IntVal *tryFoldCheaply(Context &ctx, Expr *expr) {
  return Folder(ctx, {}, nullptr).fold(expr);
}

Val *tryFoldArgument(Context &ctx, Expr *expr) {
  if (auto *expand = dyn_cast<ExpandExpr>(expr)) {
    IntVal *pattern = tryFoldInteger(ctx, expand->pattern);
    return pattern ? getExpansion(ctx, pattern, expand->packs) : nullptr;
  }
  auto *known = dyn_cast<IntValExpr>(expr);
  return known ? known->value : tryFoldInteger(ctx, expr);
}

IntVal *tryFoldConstant(Context &ctx, DeclRef ref) {
  return Folder(ctx, {}, nullptr).foldConstant(ref);
}

} // namespace shader::frontend
