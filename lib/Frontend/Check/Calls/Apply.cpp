// Gives `__apply(f)` its type: a tuple of f's result and a context, which is a
// struct without visible fields whose `operator()` propagates gradients.

#include "Caches.h"
#include "Calls/Calls.h"
#include "ShaderDialect/Frontend/Diagnostics/Calls.h"
#include "Synthesis/Synthesis.h"
#include "Types/Types.h"

namespace shader::frontend {

static bool isActive(Context &ctx, Val *declared) {
  return getDirection(declared) != Direction::Ref && getPairType(ctx, declared);
}

SmallVector<bool> getDeclaredActivity(Context &ctx, FunctionDecl *function) {
  DeclScope scope(ctx, function);
  FuncType *type = getUnboundSignature(ctx, function);
  SmallVector<bool> active;
  for (Val *declared : type->getParams())
    active.push_back(isActive(ctx, declared));
  active.push_back(isActive(ctx, type->getResult()));
  return active;
}

FuncType *getPropagateType(Context &ctx, FuncType *primal) {
  ValList params;
  auto add = [&](Val *declared, Direction direction) {
    if (!isActive(ctx, declared))
      return;
    if (direction != Direction::InOut)
      direction = direction == Direction::Out ? Direction::In : Direction::Out;
    params.push_back(
        getModifiedType(ctx, getDifferentialType(ctx, cast<Type>(declared)),
                        getDirectionMask(direction)));
  };
  for (Val *declared : primal->getParams())
    add(declared, getDirection(declared));
  add(primal->getResult(), Direction::Out);
  return getFuncType(ctx, getBuiltinType(ctx, Builtin::Void), params);
}

/// The struct stands inside `function`, and so has its generic parameters.
static StructDecl *declareContext(Context &ctx, FunctionDecl *function) {
  DeclScope scope(ctx, function);
  auto *context = createMember<StructDecl>(ctx, "Context", function);
  context->parent = function;
  context->isContext = true;
  context->selfType =
      ctx.ast.get<DeclType>(context, getIdentityRef(ctx, context).args);
  context->genericsState = context->signatureState = context->definitionState =
      CheckState::Done;
  ctx.caches->withConstructors.insert(context);

  auto *call = createMember<FuncDecl>(ctx, "()", function);
  call->resultExpr =
      makeTypeExpr(ctx, function->loc, getBuiltinType(ctx, Builtin::Void));
  call->definitionState = CheckState::Done;
  for (Val *param :
       getPropagateType(ctx, getUnboundSignature(ctx, function))->getParams())
    addParam(ctx, call, ctx.ast.save("_" + std::to_string(call->params.size())),
             cast<Type>(param));
  context->addMember(call);
  return context;
}

Type *getApplyResult(Context &ctx, FunctionDecl *function) {
  if (DeclRef rule = function->backwardDerivative;
      rule && cast<FunctionDecl>(rule.decl)->propagatePass)
    return getValueType(ctx, rule);
  ensureSignature(ctx, function);
  if (!function->context)
    function->context = declareContext(ctx, function);
  return getBuiltinType(ctx, Builtin::Tuple,
                        {getPack(ctx, {stripModifiers(function->resultType),
                                       function->context->selfType})});
}

Type *getContextIn(Type *result) {
  auto *tuple = dyn_cast<TupleType>(result);
  return tuple && tuple->getElements()->operands.size() == 2
             ? stripModifiers(tuple->getElements()->operands[1])
             : result;
}

bool checkApplicable(Context &ctx, SourceLoc loc, FunctionDecl *function) {
  auto isPointerLike = [&](Val *declared) {
    Type *pair = getPairType(ctx, declared);
    return pair && getBuiltin(pair) == Builtin::DifferentialPtrPair;
  };
  if (llvm::none_of(getUnboundSignature(ctx, function)->operands,
                    isPointerLike) &&
      !function->errorType)
    return true;
  ctx.report(loc, diag::applyTakesPointerType, function->name);
  return false;
}

Expr *checkContextName(Context &ctx, SourceLoc loc, Expr *function) {
  auto *apply = ctx.create<DifferentiateExpr>(loc);
  apply->mode = DerivativeMode::Apply;
  apply->operand = function;
  if (Expr *checked = checkDifferentiate(ctx, apply); isError(checked))
    return checked;

  auto *overloads = cast<OverloadsExpr>(apply->operand);
  DeclRef ref = overloads->candidates.front().ref;
  auto *primal = cast<FunctionDecl>(ref.decl);
  bool isOverloaded =
      llvm::any_of(overloads->candidates, [&](const Candidate &other) {
        return other.ref.decl != primal &&
               other.ref.decl != primal->wrapped.decl;
      });
  if (overloads->genericArgs)
    ref = bindExplicitArgs(ctx, ref, *overloads->genericArgs,
                           /*isComplete=*/true);
  if (isOverloaded || !ref ||
      ref.args.size() != getAllParams(ctx, primal).size())
    return ctx.fail(loc, diag::ambiguousContext);
  Expr *callee = makeCallee(ctx, loc, {ref}, DerivativeMode::Apply);
  if (isError(callee))
    return callee;
  return makeTypeExpr(ctx, loc,
                      getContextIn(cast<FuncType>(callee->type)->getResult()));
}

} // namespace shader::frontend
