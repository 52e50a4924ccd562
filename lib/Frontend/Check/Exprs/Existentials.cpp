// Opens existentials, and checks `is` and `as`.
//
// `obj.use(obj.make())` only checks if both uses of `obj` open it to the same
// type, which is sound while `obj` has not changed. So a variable is opened
// once, where it is declared, and its uses share that opening up to the first
// write. A write in a loop comes before the uses above it too; then the
// function is checked again, with no sharing for that variable.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

static unsigned countLoops(FunctionState *state) {
  return llvm::count_if(state->enclosing, llvm::IsaPred<LoopStmt>);
}

static SmallVectorImpl<SourceLoc> &getChangedInLoops(FunctionState *state) {
  while (state->outer)
    state = state->outer;
  return state->changedInLoops;
}

static VarDeclBase *getVariable(Expr *expr) {
  auto *ref = dyn_cast<DeclRefExpr>(expr);
  return ref ? dyn_cast<VarDeclBase>(ref->ref.decl) : nullptr;
}

void trackExistential(Context &ctx, VarDeclBase *variable) {
  FunctionState *state = ctx.env.function;
  if (isExistential(variable->type) &&
      !llvm::is_contained(getChangedInLoops(state), variable->loc))
    state->unchanged[variable] = countLoops(state);
}

void noteWrite(Context &ctx, Expr *target) {
  FunctionState *state = ctx.env.function;
  if (!state || state->unchanged.empty())
    return;
  while (Expr *base = getContainingValue(target))
    target = base;
  VarDeclBase *variable = getVariable(target);
  auto entry = state->unchanged.find(variable);
  if (entry == state->unchanged.end())
    return;
  if (variable->openedType && countLoops(state) > entry->second)
    getChangedInLoops(state).push_back(variable->loc);
  state->unchanged.erase(entry);
}

static bool sharesOpening(Context &ctx, VarDeclBase *variable) {
  FunctionState *state = ctx.env.function;
  // A deferred statement runs after the writes that follow it.
  return variable && state && state->unchanged.contains(variable) &&
         (isConstant(variable) ||
          llvm::none_of(state->enclosing, llvm::IsaPred<DeferStmt>));
}

Expr *openIfExistential(Context &ctx, Expr *value) {
  if (!isExistential(value->type))
    return value;
  VarDeclBase *variable =
      sharesOpening(ctx, getVariable(value)) ? getVariable(value) : nullptr;
  OpenedType *type = variable ? variable->openedType : nullptr;
  if (!type)
    type = ctx.ast.get<OpenedType>(variable, {value->type},
                                   ++ctx.caches->openingCount);
  if (variable)
    variable->openedType = type;
  auto *open = ctx.create<OpenExpr>(value->loc, type);
  open->operand = value;
  open->isLValue = value->isLValue;
  return open;
}

ConstraintDecl *findOptionalConstraint(Type *subject, Type *bound) {
  for (ConstraintDecl *constraint : getConstraintsOn(subject))
    if (constraint->isOptional && constraint->subject == subject &&
        constraint->bound == bound)
      return constraint;
  return nullptr;
}

/// `T is I` asks whether a `where optional` constraint holds.
static bool resolveInterfaceTest(Context &ctx, TypeTestExpr *test) {
  ConstraintDecl *constraint =
      findOptionalConstraint(test->source, test->target);
  if (!constraint || test->isCast) {
    ctx.report(test->loc, diag::testForInterface, test->isCast ? "as" : "is",
               test->target);
    return false;
  }
  test->witness =
      ctx.ast.get<ParamWitness>(constraint, {test->source, test->target});
  return true;
}

static bool mayBeTarget(Context &ctx, Type *source, Type *target) {
  if (source == target || source->isDependent || target->isDependent ||
      !isa<DeclType, ConjunctionType>(source))
    return true;
  return isExistential(source) &&
         llvm::all_of(getInterfaces(source), [&](DeclType *interface) {
           return findWitness(ctx, target, interface);
         });
}

/// The result of a test for a base or an interface that the source is known to
/// have; else null.
static Expr *tryKnownSupertype(Context &ctx, TypeTestExpr *test) {
  Expr *value = test->operand ? test->operand
                              : makePlaceholder(ctx, test->loc, test->source);
  if (isExistential(test->source) ||
      findOptionalConstraint(test->source, test->target) ||
      !(isExistential(test->target) ? tryConvert(ctx, value, test->target).expr
                                    : tryUpcast(ctx, value, test->target)))
    return nullptr;
  if (test->isCast)
    return convert(ctx, value,
                   getBuiltinType(ctx, Builtin::Optional, {test->target}));
  return evaluateAfter(
      ctx, test->operand,
      makeInteger(ctx, test->loc, getScalarType(ctx, ScalarKind::Bool), 1));
}

Expr *checkTypeTest(Context &ctx, TypeTestExpr *test) {
  Expr *term = checkTerm(ctx, test->operand);
  test->target = stripModifiers(checkType(ctx, test->targetExpr));
  test->operand = isValue(term) || test->isCast ? toValue(ctx, term) : nullptr;
  // A value that has been opened is tested as the existential that it was.
  if (test->operand && isa<OpenedType>(test->operand->type))
    test->operand =
        convert(ctx, test->operand, eraseOpening(test->operand->type));
  test->source =
      test->operand ? test->operand->type : stripModifiers(toType(ctx, term));
  if (test->source->hasError || test->target->hasError)
    return ctx.getErrorExpr(test->loc);
  if (Expr *known = tryKnownSupertype(ctx, test))
    return known;
  test->type = test->isCast
                   ? getBuiltinType(ctx, Builtin::Optional, {test->target})
                   : getScalarType(ctx, ScalarKind::Bool);
  if (isExistential(test->target)) {
    if (!resolveInterfaceTest(ctx, test))
      return ctx.getErrorExpr(test->loc);
  } else if (!mayBeTarget(ctx, test->source, test->target)) {
    if (!isExistential(test->source))
      return ctx.fail(test->loc, diag::testAlwaysFails, test->source,
                      test->target);
    // `false` and `none` are both defaults.
    return evaluateAfter(ctx, test->operand,
                         ctx.create<DefaultExpr>(test->loc, test->type));
  }
  test->isChecked = true;
  return test;
}

} // namespace shader::frontend
