// Gives `fwd_diff`, `bwd_diff` and `value_and_bwd_diff` their signatures, by
// the table in Dialect/AutodiffOps.td. What carries a derivative is decided on
// the declared signature, so an unconstrained `T` carries none even if it is
// float.

#include "Calls/Calls.h"
#include "Conformance/Conformance.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Calls.h"
#include "Types/Types.h"

namespace shader::frontend {

Type *getDifferentialType(Context &ctx, Type *type) {
  type = stripModifiers(type);
  if (isPack(type)) {
    Type *element = getDifferentialType(ctx, cast<Type>(getEach(ctx, type)));
    return element ? cast<Type>(getExpansion(ctx, element, type)) : nullptr;
  }
  for (Builtin interface :
       {Builtin::IDifferentiable, Builtin::IDifferentiablePtrType})
    if (Witness *witness = findWitness(ctx, type, interface))
      return getAssociatedType(ctx, getMemberContext(ctx, witness)
                                        .with(getBuiltinDecl(ctx, interface)
                                                  ->lookup("Differential")
                                                  .front()));
  return nullptr;
}

Type *getPairType(Context &ctx, Val *declared) {
  Type *type = stripModifiers(declared);
  if (isNoDiff(declared) || holdsIntegers(type))
    return nullptr;
  if (isPack(type)) {
    Type *element = getPairType(ctx, getEach(ctx, type));
    return element ? cast<Type>(getExpansion(ctx, element, type)) : nullptr;
  }
  if (findWitness(ctx, type, Builtin::IDifferentiable))
    return getBuiltinType(ctx, Builtin::DifferentialPair, {type});
  if (findWitness(ctx, type, Builtin::IDifferentiablePtrType))
    return getBuiltinType(ctx, Builtin::DifferentialPtrPair, {type});
  return nullptr;
}

static Type *withDirection(Context &ctx, Type *type, Direction direction) {
  return getModifiedType(ctx, type, getDirectionMask(direction));
}

static FuncType *getForwardType(Context &ctx, FuncType *primal) {
  ValList operands;
  for (Val *declared : primal->operands) {
    Type *pair = getPairType(ctx, declared);
    operands.push_back(pair ? withDirection(ctx, pair, getDirection(declared))
                            : declared);
  }
  return ctx.ast.get<FuncType>(nullptr, operands);
}

/// The backward derivative's parameter for `declared`, or null if it has none.
static Val *getBackwardParam(Context &ctx, Val *declared, Direction direction) {
  Type *type = stripModifiers(declared);
  Type *pair =
      direction == Direction::Ref ? nullptr : getPairType(ctx, declared);
  if (pair && getBuiltin(pair) == Builtin::DifferentialPtrPair)
    return direction == Direction::Out ? nullptr : pair;
  if (direction == Direction::Out)
    return pair ? getDifferentialType(ctx, type) : nullptr;
  if (pair)
    return withDirection(ctx, pair, Direction::InOut);
  if (direction == Direction::InOut)
    return getModifiedType(ctx, type,
                           isNoDiff(declared) ? maskOf(Modifier::NoDiff) : 0);
  return declared;
}

static FuncType *differentiate(Context &ctx, FuncType *primal,
                               DerivativeMode mode) {
  if (mode == DerivativeMode::Forward)
    return getForwardType(ctx, primal);
  ValList params;
  for (Val *declared : primal->getParams())
    params.push_back(getBackwardParam(ctx, declared, getDirection(declared)));
  params.push_back(getBackwardParam(ctx, primal->getResult(), Direction::Out));
  llvm::erase(params, nullptr);
  return getFuncType(ctx,
                     mode == DerivativeMode::Backward
                         ? getBuiltinType(ctx, Builtin::Void)
                         : primal->getResult(),
                     params);
}

bool isSameSignature(FuncType *actual, FuncType *expected) {
  return llvm::equal(actual->operands, expected->operands, [](Val *a, Val *b) {
    return stripModifiers(a) == stripModifiers(b) &&
           getDirection(a) == getDirection(b);
  });
}

FuncType *getUnboundSignature(Context &ctx, FunctionDecl *function) {
  FuncType *type = getFuncType(ctx, {function, {}});
  if (!function->isInstanceMember())
    return type;
  uint64_t mask =
      getDirectionMask(function->getThisDirection()) |
      (hasDifferentiableThis(ctx, function) ? 0 : maskOf(Modifier::NoDiff));
  ValList params{getModifiedType(ctx, getThisType(ctx, function), mask)};
  llvm::append_range(params, type->getParams());
  return getFuncType(ctx, type->getResult(), params);
}

FuncType *getDeclaredSignature(Context &ctx, const Candidate &candidate,
                               ArrayRef<DerivativeMode> derivatives) {
  FuncType *type =
      derivatives.empty() || candidate.self
          ? getFuncType(ctx, {candidate.ref.decl, {}})
          : getUnboundSignature(ctx, cast<FunctionDecl>(candidate.ref.decl));
  for (DerivativeMode mode : derivatives)
    type = mode == DerivativeMode::Apply
               ? getFuncType(ctx,
                             getApplyResult(
                                 ctx, cast<FunctionDecl>(candidate.ref.decl)),
                             type->getParams())
               : differentiate(ctx, type, mode);
  return type;
}

static bool checkDifferentiable(Context &ctx, SourceLoc loc,
                                FunctionDecl *function, DerivativeMode mode) {
  if (mode == DerivativeMode::Apply && !checkApplicable(ctx, loc, function))
    return false;
  Differentiability level = getDifferentiability(ctx, function);
  if (level == Differentiability::Backward ||
      function->findAttribute("MaybeDifferentiable") ||
      (level == Differentiability::Forward && mode == DerivativeMode::Forward))
    return true;
  ctx.report(loc,
             level == Differentiability::None ? diag::notDifferentiable
                                              : diag::onlyForwardDifferentiable,
             function->name);
  return false;
}

Expr *makeCallee(Context &ctx, SourceLoc loc, const Candidate &candidate,
                 ArrayRef<DerivativeMode> derivatives) {
  auto *primal = ctx.create<DeclRefExpr>(loc, getFuncType(ctx, candidate.ref));
  primal->ref = candidate.ref;
  if (!derivatives.empty() &&
      !checkDifferentiable(ctx, loc, cast<FunctionDecl>(candidate.ref.decl),
                           derivatives.front()))
    return ctx.getErrorExpr(loc);
  Expr *callee = primal;
  for (size_t order = 1; order <= derivatives.size(); ++order) {
    FuncType *declared =
        getDeclaredSignature(ctx, candidate, derivatives.take_front(order));
    auto *derivative = ctx.create<DifferentiateExpr>(
        loc, substitute(ctx, declared, candidate.ref));
    derivative->mode = derivatives[order - 1];
    derivative->operand = std::exchange(callee, derivative);
  }
  ctx.observe(&Observer::chose, callee);
  return callee;
}

Expr *unwrapDerivatives(Expr *term,
                        SmallVectorImpl<DerivativeMode> &derivatives) {
  auto *derivative = dyn_cast<DifferentiateExpr>(term);
  if (!derivative || isValue(term))
    return term;
  Expr *primal = unwrapDerivatives(derivative->operand, derivatives);
  derivatives.push_back(derivative->mode);
  return primal;
}

/// A method whose `this` carries a derivative may take it as a first argument
/// even where an object is at hand.
static void addUnboundMethods(Context &ctx, OverloadsExpr *overloads) {
  for (Candidate candidate : Candidates(overloads->candidates))
    if (candidate.self && candidate.ref.decl->isInstanceMember() &&
        hasDifferentiableThis(ctx, cast<FunctionDecl>(candidate.ref.decl)))
      overloads->candidates.push_back(
          {candidate.ref, nullptr, candidate.distance + 1});
}

/// Puts each function that carries `__func_extension`s in the place of the
/// instances that it stands for.
static void useExtensions(Context &ctx, OverloadsExpr *overloads) {
  Candidates extended;
  for (const Candidate &candidate : overloads->candidates) {
    auto *function = dyn_cast<FunctionDecl>(candidate.ref.decl);
    if (!function || function->wrappers.empty() || candidate.self)
      continue;
    DeclRef ref = candidate.ref;
    if (overloads->genericArgs)
      ref = bindExplicitArgs(ctx, ref, *overloads->genericArgs,
                             /*isComplete=*/true);
    if (ref && ref.args.size() == getAllParams(ctx, function).size()) {
      if (DeclRef wrapper = findExtended(ctx, ref); wrapper != ref)
        extended.push_back({wrapper});
    } else if (ref && ref.args.empty()) {
      for (FunctionDecl *wrapper : function->wrappers)
        extended.push_back({{wrapper, {}}});
    }
  }
  if (extended.empty())
    return;
  // The arguments may still fit a function that has no extension for them.
  if (!overloads->genericArgs)
    for (Candidate candidate : overloads->candidates) {
      ++candidate.distance;
      extended.push_back(candidate);
    }
  overloads->candidates = std::move(extended);
  overloads->genericArgs.reset();
}

Expr *checkDifferentiate(Context &ctx, DifferentiateExpr *expr) {
  Expr *operand = expr->operand = checkTerm(ctx, expr->operand);
  if (isError(operand))
    return operand;
  expr->isChecked = true;
  auto *overloads = dyn_cast<OverloadsExpr>(operand);
  auto *inner = dyn_cast<DifferentiateExpr>(operand);
  if (overloads && isa<FunctionDecl>(overloads->candidates.front().ref.decl)) {
    addUnboundMethods(ctx, overloads);
    useExtensions(ctx, overloads);
    return expr;
  }
  if (expr->mode == DerivativeMode::Apply ||
      (inner && inner->mode == DerivativeMode::Apply))
    return ctx.fail(expr->loc, diag::applyNeedsFunction);
  if (isa_and_present<FuncType>(operand->type))
    expr->type = differentiate(ctx, cast<FuncType>(operand->type), expr->mode);
  else if (!inner)
    return ctx.fail(operand->loc, diag::differentiatesNonFunction,
                    describe(operand));
  return expr;
}

} // namespace shader::frontend
