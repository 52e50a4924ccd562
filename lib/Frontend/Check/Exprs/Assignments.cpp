// Checks `=`, the compound assignments, `++` and `--`.

#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

Expr *getContainingValue(Expr *part) {
  switch (part->kind) {
  case ExprKind::Field:
    return cast<FieldExpr>(part)->base;
  case ExprKind::Swizzle:
    return cast<SwizzleExpr>(part)->base;
  case ExprKind::Element:
    return cast<ElementExpr>(part)->base;
  case ExprKind::Deref:
    return cast<DerefExpr>(part)->base;
  case ExprKind::Storage:
    return cast<StorageExpr>(part)->self;
  case ExprKind::Open:
    return cast<OpenExpr>(part)->operand;
  case ExprKind::Assign:
    return cast<AssignExpr>(part)->target;
  case ExprKind::Each:
    return cast<EachExpr>(part)->operand;
  case ExprKind::Convert:
    return cast<ConvertExpr>(part)->conversion == Conversion::Retype
               ? cast<ConvertExpr>(part)->operand
               : nullptr;
  default:
    return nullptr;
  }
}

/// What keeps `target` from being an l-value.
static std::string explainReadOnly(Context &ctx, Expr *target) {
  auto named = [](StringRef what, Decl *decl) {
    return (what + " '" + decl->name + "'").str();
  };
  Expr *base = getContainingValue(target);
  if (auto *storage = dyn_cast<StorageExpr>(target);
      storage && (!base || base->isLValue ||
                  cast<StorageDecl>(storage->ref.decl)->accessors.size() == 1))
    return isa<PropertyDecl>(storage->ref.decl)
               ? named("the read-only property", storage->ref.decl)
               : "the result of a read-only subscript";
  if (isa<DerefExpr>(target) || (base && isa<PointerType>(base->type)))
    return "the contents of a '" + base->type->str() + "'";
  if (base && !base->isLValue)
    return explainReadOnly(ctx, base);
  if (auto *field = dyn_cast<FieldExpr>(target))
    return named("the constant", field->field);
  if (isa<SwizzleExpr>(target))
    return "a swizzle that repeats a component";
  if (isa<ThisExpr>(target))
    return !ctx.env.function ? "'this' in the initializer of a field"
           : ctx.env.function->closure
               ? "a variable that a lambda captures"
               : "'this' in a method that is not [mutating]";
  auto *ref = dyn_cast<DeclRefExpr>(target);
  auto *variable = ref ? dyn_cast<VarDeclBase>(ref->ref.decl) : nullptr;
  if (!variable)
    return "a temporary value";
  return named(isConstant(variable) || isa<ParamDecl>(variable)
                   ? "the constant"
                   : "the shader parameter",
               variable);
}

bool checkWritable(Context &ctx, Expr *target, const llvm::Twine &action) {
  for (Expr *part = target; part && ctx.env.function;
       part = getContainingValue(part))
    if (auto *variable = dyn_cast<DeclRefExpr>(part))
      ctx.env.function->written.insert(variable->ref.decl);
  if (target->isLValue)
    noteWrite(ctx, target);
  else if (!isError(target))
    ctx.report(target->loc, diag::notWritable, action,
               explainReadOnly(ctx, target));
  return target->isLValue;
}

static bool hasBuiltinOperators(Context &ctx, Type *type) {
  return isNumeric(ctx, type) || getEnumDecl(type) || isa<PointerType>(type);
}

/// Assigns `target op operand` to `target`.
static Expr *makeUpdate(Context &ctx, SourceLoc loc, Operator op, Expr *target,
                        Expr *operand, bool isPostfix) {
  if (isBool(getComponentType(target->type)) && op != Operator::BitAnd &&
      op != Operator::BitOr && op != Operator::BitXor)
    return ctx.fail(loc, diag::arithmeticOnBool, target->type);
  if (!checkWritable(ctx, target, "change"))
    return ctx.getErrorExpr(loc);
  auto *update = ctx.create<UpdateExpr>(loc, target->type);
  update->target = target;
  update->current = makePlaceholder(ctx, target->loc, target->type);
  update->value =
      convert(ctx, applyOperator(ctx, loc, op, {update->current, operand}),
              target->type);
  update->isPostfix = isPostfix;
  return isError(update->value) ? update->value : update;
}

Expr *checkIncrement(Context &ctx, SourceLoc loc, Operator op, Expr *target) {
  bool isPostfix =
      op == Operator::PostIncrement || op == Operator::PostDecrement;
  if (!hasBuiltinOperators(ctx, target->type)) {
    Candidates candidates = findOperators(ctx, loc, getSpelling(op), target);
    llvm::erase_if(candidates, [&](const Candidate &candidate) {
      return candidate.ref.decl->has(isPostfix ? Modifier::Prefix
                                               : Modifier::Postfix);
    });
    CallSite site{.loc = loc,
                  .name = ("operator" + getSpelling(op)).str(),
                  .args = {target},
                  .isOperator = true};
    if (Expr *call = tryResolveCall(ctx, site, candidates))
      return call;
  }
  Expr *one = makeInteger(ctx, loc, getScalarType(ctx, ScalarKind::Int32), 1);
  Type *component = getComponentType(target->type);
  if (!isa<PointerType>(component)) {
    DiagnosticEngine::MuteScope mute(ctx.diags);
    one = isa<DeclType>(component) && !isScalar(ctx, component)
              ? ctx.getErrorExpr(loc)
              : checkConstruction(ctx, {.loc = loc, .args = {one}}, component);
  }
  if (isError(one))
    return ctx.fail(loc, diag::noOperator, getSpelling(op),
                    spellArguments(target));
  bool isIncrement =
      op == Operator::PreIncrement || op == Operator::PostIncrement;
  return makeUpdate(ctx, loc, isIncrement ? Operator::Add : Operator::Subtract,
                    target, one, isPostfix);
}

static Expr *checkCompound(Context &ctx, SourceLoc loc, Operator op,
                           Expr *target, Expr *operand) {
  if (isError(operand))
    return operand;
  if (!hasBuiltinOperators(ctx, target->type) ||
      !hasBuiltinOperators(ctx, operand->type)) {
    std::string name = (getSpelling(op) + "=").str();
    CallSite site{.loc = loc,
                  .name = "operator" + name,
                  .args = {target, operand},
                  .isOperator = true};
    if (Expr *call =
            tryResolveCall(ctx, site, findOperators(ctx, loc, name, target)))
      return call;
  }
  // The operand takes the target's type first, so `h += 1.0` stays in half and
  // `i *= 0.5` multiplies by zero, as in slangc.
  if (isNumeric(ctx, target->type) && !isShift(op) &&
      !isBool(getComponentType(target->type)))
    if (isNumeric(ctx, operand->type) && tryConvert(ctx, operand, target->type))
      operand = convert(ctx, operand, target->type);
  return makeUpdate(ctx, loc, op, target, operand, /*isPostfix=*/false);
}

/// Whether reading `target` calls a `get` that is not the core library's.
static bool hasUserGetter(Expr *target) {
  for (Expr *part = target; part; part = getContainingValue(part))
    if (auto *storage = dyn_cast<StorageExpr>(part);
        storage && !storage->ref.decl->getModule()->isCore)
      return cast<StorageDecl>(storage->ref.decl)
          ->findAccessor(AccessorKind::Get);
  return false;
}

Expr *checkAssign(Context &ctx, AssignExpr *assign) {
  Expr *target = checkExpr(ctx, assign->target);
  Expr *value = checkTerm(ctx, assign->value);
  if (isError(target) || isError(value))
    return ctx.getErrorExpr(assign->loc);
  if (assign->op)
    return checkCompound(ctx, assign->loc, *assign->op, target,
                         isValue(value) ? value
                                        : convert(ctx, value, target->type));
  if (isCoreType(target->type, "Atomic"))
    return checkCall(ctx, assign->loc, makeMember(ctx, target, "store"),
                     {value});
  if (!checkWritable(ctx, target, "assign to"))
    return ctx.getErrorExpr(assign->loc);
  assign->target = target;
  assign->value = convert(ctx, value, target->type);
  assign->type = target->type;
  assign->mayAlterValue = hasUserGetter(target);
  assign->isLValue = true;
  assign->isChecked = true;
  return assign;
}

} // namespace shader::frontend
