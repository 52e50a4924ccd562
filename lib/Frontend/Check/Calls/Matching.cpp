// Tries one candidate against the arguments of a call.

#include "Calls/Calls.h"
#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "Types/Inference.h"

namespace shader::frontend {

/// A call that would be refused for this loses to any other.
static constexpr unsigned notWritableCost = 1 << 16;
static constexpr unsigned signChangeCost = 800;

/// How many arguments each parameter takes. The packs that `isOpen` accepts
/// share what the other parameters leave.
static SmallVector<size_t>
countArguments(ArrayRef<Val *> params, size_t argCount,
               llvm::function_ref<bool(Val *)> isOpen) {
  SmallVector<size_t> counts;
  size_t taken = 0, openCount = 0;
  for (Val *param : params) {
    Type *type = stripModifiers(param);
    openCount += isOpen(type);
    counts.push_back(isOpen(type) ? 0 : getElements(type).size());
    taken += counts.back();
  }
  for (auto [param, count] : llvm::zip(params, counts))
    if (isOpen(stripModifiers(param)) && argCount > taken)
      count = (argCount - taken) / openCount;
  return counts;
}

/// An l-value passes for another type only if no bit changes.
static Converted bindReference(Context &ctx, Expr *arg, Type *type,
                               Direction direction) {
  if (!isValue(arg))
    return {};
  unsigned cost = arg->isLValue ? 0 : notWritableCost;
  if (arg->type == type || type->hasError)
    return {arg, cost};
  if (arg->type == applyEqualities(ctx, type))
    return {makeConvert(ctx, Conversion::Retype, arg, type), cost};
  if (auto *array = dyn_cast<ArrayType>(type);
      array && array->isUnsized() && isa<ArrayType>(arg->type) &&
      array->getElement() == cast<ArrayType>(arg->type)->getElement())
    return {arg, cost + 1};
  if (Expr *base = tryUpcast(ctx, arg, type))
    return {base, cost + 1};
  std::optional<ScalarKind> from = getScalarKind(getComponentType(arg->type)),
                            to = getScalarKind(getComponentType(type));
  if (direction != Direction::Ref && from && to && isInteger(*from) &&
      isInteger(*to) && getBitWidth(*from) == getBitWidth(*to) &&
      haveSameShape(arg->type, type))
    return {makeConvert(ctx, Conversion::Numeric, arg, type),
            cost + signChangeCost};
  return {};
}

static Expr *passArgument(Context &ctx, Expr *arg, size_t position, Type *type,
                          Direction direction, Match &match, Explanation why) {
  bool isInput = direction == Direction::In || direction == Direction::ConstRef;
  Converted converted = isInput ? tryConvert(ctx, arg, type)
                                : bindReference(ctx, arg, type, direction);
  if (!converted && why.isWanted())
    why.fail(isInput ? diag::argumentType : diag::outputArgumentType,
             position + 1, describe(arg), type);
  if (isInput && converted.expr != arg)
    match.conversions.push_back({arg, type});
  match.cost += converted.cost;
  return converted.expr;
}

/// `optionalCount` of the last parameters have defaults.
static bool passArguments(Context &ctx, ArrayRef<Expr *> args,
                          size_t optionalCount, Match &match, Explanation why) {
  ArrayRef<Val *> params = match.type->getParams();
  size_t expected = 0;
  for (Val *param : params)
    expected += getElements(stripModifiers(param)).size();
  if (args.size() > expected || args.size() + optionalCount < expected)
    return why.fail(
        diag::argumentCount,
        optionalCount
            ? llvm::formatv("{0} to {1}", expected - optionalCount, expected)
                  .str()
            : std::to_string(expected),
        expected == 1 && !optionalCount ? "" : "s", args.size());
  size_t next = 0;
  for (Val *param : params) {
    Type *type = stripModifiers(param);
    ExprList parts;
    for (Val *element : getElements(type)) {
      if (next == args.size())
        break;
      parts.push_back(passArgument(ctx, args[next], next,
                                   stripModifiers(element), getDirection(param),
                                   match, why));
      ++next;
      if (!parts.back())
        return false;
    }
    if (isa<Pack>(type))
      match.args.push_back(makeConstruct(
          ctx, parts.empty() ? SourceLoc() : parts.front()->loc, type, parts));
    else
      match.args.push_back(parts.empty() ? nullptr : parts.front());
  }
  return true;
}

bool matchSignature(Context &ctx, ArrayRef<Expr *> args, FuncType *type,
                    Match &match, Explanation why) {
  match.type = type;
  return passArguments(ctx, args, 0, match, why);
}

/// Whether a generic needs the dynamic type of an existential passed as
/// `param`. Derivatives work on the existential itself.
static bool needsDynamicType(Val *param) {
  return llvm::any_of(getConstraintsOn(param), [&](ConstraintDecl *constraint) {
    return constraint->constraintKind == ConstraintKind::Conformance &&
           constraint->subject == param &&
           getBuiltin(constraint->bound) != Builtin::IDifferentiable;
  });
}

/// From Slang 2025 on, so does a parameter of the user's without constraints.
static bool opensAlways(Context &ctx, Val *param) {
  Decl *scope = ctx.env.scope ? ctx.env.scope->decl : nullptr;
  return scope && scope->getModule()->languageVersion >= 2025 &&
         !param->decl->getModule()->isCore && getConstraintsOn(param).empty();
}

/// Lets the parameter `unknown` be the type inside the existential arguments
/// for it, if they all share one.
static void openArguments(Context &ctx, Inference &inference, Val *unknown,
                          ArrayRef<Val *> params, ExprList &args) {
  ExprList opened = args;
  Type *common = nullptr;
  for (auto [param, arg] : llvm::zip(params, opened)) {
    if (!mentions(param, [&](Val *part) { return part == unknown; }) ||
        isa<AssociatedType>(stripModifiers(param)))
      continue;
    if (stripModifiers(param) != unknown ||
        getDirection(param) == Direction::Out || !isValue(arg))
      return;
    arg = openIfExistential(ctx, arg);
    if (common && arg->type != common)
      return;
    common = arg->type;
  }
  if (!common)
    return;
  inference.assign(cast<GenericParamDecl>(unknown->decl), common);
  args = std::move(opened);
}

static DeclRef inferGenericArgs(Context &ctx, DeclRef partial,
                                FuncType *declared, ExprList &args,
                                bool promotes, Explanation why) {
  Inference inference(ctx, partial);
  auto isOpen = [&](Val *type) {
    return isPack(type) && mentions(type, [&](Val *part) {
             return isPack(part) && inference.isUnknown(part);
           });
  };
  ValList shapes(declared->getParams());
  for (Val *&shape : shapes)
    if (isPack(stripModifiers(shape)) && !isOpen(stripModifiers(shape)))
      shape = substitute(ctx, shape, partial);
  ArrayRef<Expr *> rest = args;
  for (auto [param, count] :
       llvm::zip(declared->getParams(),
                 countArguments(shapes, args.size(), isOpen))) {
    ValList types;
    for (Expr *arg : rest.take_front(count))
      if (isValue(arg))
        types.push_back(arg->type);
    rest = rest.drop_front(std::min(count, rest.size()));
    if (isPack(stripModifiers(param)))
      inference.match(stripModifiers(param), getPack(ctx, types));
    else if (!types.empty())
      inference.matchArgument(param, cast<Type>(types.front()));
  }
  for (GenericParamDecl *param :
       getAllParams(ctx, partial.decl).drop_front(partial.args.size()))
    if (Val *guess = inference.getGuess(param); guess && isExistential(guess))
      if (Val *unknown = getParamValue(ctx, param);
          needsDynamicType(unknown) || opensAlways(ctx, unknown))
        openArguments(ctx, inference, unknown, declared->getParams(), args);
  if (promotes)
    inference.promoteScalars();
  return inference.solve(why);
}

static size_t countDefaults(CallableDecl *decl) {
  return llvm::find_if(llvm::reverse(decl->params),
                       [](ParamDecl *param) { return !param->init; }) -
         decl->params.rbegin();
}

/// Rules most overloads out before their signatures need to be checked.
static bool mayTake(Context &ctx, CallableDecl *decl, size_t argCount) {
  return (argCount <= decl->params.size() &&
          argCount + countDefaults(decl) >= decl->params.size()) ||
         llvm::any_of(getAllParams(ctx, decl),
                      [](auto *param) { return param->isPack; }) ||
         !decl->getModule()->isCore;
}

bool matchCandidate(Context &ctx, const CallSite &site, Candidate candidate,
                    bool promotes, Match &match, Explanation why) {
  auto *decl = cast<CallableDecl>(candidate.ref.decl);
  ExprList args = site.args;
  if (site.isOperator && decl->isInstanceMember())
    args.erase(args.begin());
  if (!why.isWanted() && site.derivatives.empty() &&
      !mayTake(ctx, decl, args.size()))
    return false;
  if (site.genericArgs) {
    if (!decl->isGeneric())
      return why.fail(diag::notGeneric);
    candidate.ref = bindExplicitArgs(ctx, candidate.ref, *site.genericArgs,
                                     /*isComplete=*/false, why);
    if (!candidate.ref)
      return false;
  }
  FuncType *declared = getDeclaredSignature(ctx, candidate, site.derivatives);
  size_t optionalCount = site.derivatives.empty() ? countDefaults(decl) : 0;
  match.type = declared;
  if (decl->generics) {
    candidate.ref =
        inferGenericArgs(ctx, candidate.ref, declared, args, promotes, why);
    if (!candidate.ref) {
      // A wrong number of arguments is the likelier cause.
      if (why.isWanted() &&
          llvm::none_of(
              declared->getParams(),
              [](Val *param) { return isPack(stripModifiers(param)); }) &&
          (args.size() > declared->getParams().size() ||
           args.size() + optionalCount < declared->getParams().size()))
        passArguments(ctx, args, optionalCount, match, why);
      return false;
    }
  }
  match.candidate = candidate;
  match.type = cast<FuncType>(substitute(ctx, declared, candidate.ref));
  return passArguments(ctx, args, optionalCount, match, why);
}

} // namespace shader::frontend
