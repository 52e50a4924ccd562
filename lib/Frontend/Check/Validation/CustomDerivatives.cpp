// Ties functions to their custom derivatives and primal substitutes.
//
// Either function may name the other. In both cases the link is found by trying
// to call the derivative, from within the primal, with the arguments that
// `fwd_diff` or `bwd_diff` of the primal would take. That picks an overload and
// infers its generic arguments in terms of the primal's.

#include "Calls/Calls.h"
#include "Synthesis/Synthesis.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"

using namespace shader::frontend;

namespace {
/// One way in which a function can stand in for a primal.
struct Role {
  llvm::StringLiteral attribute;
  llvm::StringLiteral reverseAttribute;
  llvm::StringLiteral description;
  /// None for a substitute.
  std::optional<DerivativeMode> mode;
  DeclRef FunctionDecl::*slot;
};

} // namespace

static constexpr Role roles[] = {
    {"ForwardDerivative", "ForwardDerivativeOf", "forward derivative",
     DerivativeMode::Forward, &FunctionDecl::forwardDerivative},
    {"BackwardDerivative", "BackwardDerivativeOf", "backward derivative",
     DerivativeMode::Backward, &FunctionDecl::backwardDerivative},
    {"PrimalSubstitute", "PrimalSubstituteOf", "primal substitute",
     std::nullopt, &FunctionDecl::primalSubstitute},
};

/// The type that a stand-in for `primal` must have, with `this` first.
static FuncType *getExpectedSignature(Context &ctx, FunctionDecl *primal,
                                      const Role &role) {
  if (!role.mode)
    return getUnboundSignature(ctx, primal);
  return getDeclaredSignature(ctx, {getIdentityRef(ctx, primal)}, *role.mode);
}

/// Makes the first argument of `site` the object, if `candidate` needs one.
static void bindThis(Candidate &candidate, CallSite &site) {
  candidate.self = nullptr;
  if (candidate.ref.decl->isInstanceMember() && !site.args.empty()) {
    candidate.self = site.args.front();
    site.args.erase(site.args.begin());
  }
}

/// `candidate` with all its generic arguments, if it can have `signature`.
static DeclRef tryCall(Context &ctx, SourceLoc loc, Candidate candidate,
                       std::optional<ExprList> genericArgs,
                       FuncType *signature) {
  CallSite site;
  site.loc = loc;
  site.genericArgs = std::move(genericArgs);
  for (Val *param : signature->getParams())
    site.args.push_back(
        makePlaceholder(ctx, loc, cast<Type>(param), /*isLValue=*/true));
  bindThis(candidate, site);

  DiagnosticEngine::MuteScope mute(ctx.diags);
  Match match;
  if (!matchCandidate(ctx, site, candidate, /*promotes=*/false, match))
    return {};
  DeclRef ref = match.candidate.ref;
  Type *actual = substitute(
      ctx, getUnboundSignature(ctx, cast<FunctionDecl>(ref.decl)), ref);
  return isSameSignature(cast<FuncType>(actual), signature) ? ref : DeclRef();
}

/// The generic parameters of `primal`, as arguments for a function like it.
static ExprList forwardGenerics(Context &ctx, Decl *primal) {
  ExprList args;
  for (GenericParamDecl *param : primal->generics->params)
    args.push_back(checkTerm(ctx, makeName(ctx, primal->loc, param->name)));
  return args;
}

/// Runs in the scope of `primal`.
static DeclRef match(Context &ctx, SourceLoc loc, FunctionDecl *primal,
                     const Candidate &candidate,
                     const std::optional<ExprList> &genericArgs,
                     FuncType *signature) {
  if (DeclRef ref = tryCall(ctx, loc, candidate, genericArgs, signature))
    return ref;
  if (genericArgs || !primal->isGeneric() || !candidate.ref.decl->isGeneric())
    return {};
  return tryCall(ctx, loc, candidate, forwardGenerics(ctx, primal), signature);
}

/// A function of exactly `signature` that calls `candidate`, if that takes its
/// arguments after conversions: an `int` index as a `uint`, say. It stands
/// inside `primal`, and so has the same generic parameters.
static DeclRef adapt(Context &ctx, SourceLoc loc, FunctionDecl *primal,
                     Candidate candidate, FuncType *signature) {
  auto *target = cast<FunctionDecl>(candidate.ref.decl);
  if (!llvm::equal(
          getUnboundSignature(ctx, target)->getParams(), signature->getParams(),
          [](Val *a, Val *b) { return getDirection(a) == getDirection(b); }))
    return {};
  auto *adapter = createMember<FuncDecl>(ctx, target->name, target);
  adapter->parent = primal;
  adapter->resultExpr = makeTypeExpr(ctx, loc, signature->getResult());
  addAttribute(ctx, adapter, "ForceInline");
  if (getDifferentiability(ctx, target) == Differentiability::Backward)
    addAttribute(ctx, adapter, "Differentiable");

  CallSite site{.loc = loc};
  for (Val *type : signature->getParams()) {
    StringRef name = ctx.ast.save("_" + std::to_string(site.args.size()));
    site.args.push_back(
        makeVarRef(ctx, loc, addParam(ctx, adapter, name, cast<Type>(type))));
  }
  bindThis(candidate, site);
  // Unlike the other arguments, the object is not converted.
  if (candidate.self &&
      getBuiltin(candidate.self->type) != getBuiltin(getThisType(ctx, target)))
    return {};
  DiagnosticEngine::MuteScope mute(ctx.diags);
  Expr *call = resolveCall(ctx, site, candidate);
  Type *result = stripModifiers(signature->getResult());
  if (mute.hadError() || (!isVoid(result) && call->type != result))
    return {};
  adapter->body = makeBlock(
      ctx, loc,
      {isVoid(result) ? makeExprStmt(ctx, call) : makeReturn(ctx, loc, call)});
  return getIdentityRef(ctx, adapter);
}

/// The functions that the argument of `attribute` names, or null.
static OverloadsExpr *findFunctions(Context &ctx, Attribute *attribute) {
  Expr *argument = attribute->arguments.front();
  auto *functions = ctx.create<OverloadsExpr>(argument->loc, nullptr);
  if (auto *application = dyn_cast<GenericAppExpr>(argument)) {
    for (Expr *&arg : application->args)
      arg = checkTerm(ctx, arg);
    functions->genericArgs = application->args;
    argument = application->base;
  }
  // A method is named without an object, which an expression would not allow.
  auto *member = dyn_cast<MemberExpr>(argument);
  Expr *base = member ? member->base = checkTerm(ctx, member->base) : nullptr;
  if (auto *name = dyn_cast<NameExpr>(argument))
    functions->candidates = lookupName(ctx, name->name, name->loc);
  else if (auto *type = dyn_cast_if_present<TypeExpr>(base))
    functions->candidates = lookupMember(ctx, type->value, member->name);

  if (functions->candidates.empty()) {
    Expr *checked = checkTerm(ctx, argument);
    if (isError(checked))
      return nullptr;
    if (auto *overloads = dyn_cast<OverloadsExpr>(checked))
      functions->candidates = overloads->candidates;
  }
  llvm::erase_if(functions->candidates, [](const Candidate &candidate) {
    return !isa<FunctionDecl>(candidate.ref.decl);
  });
  ctx.observe(&Observer::lookedUp, functions->loc, functions->candidates);
  if (!functions->candidates.empty())
    return functions;
  ctx.report(attribute->loc, diag::derivativeNotFunction, attribute->name);
  return nullptr;
}

static void attach(Context &ctx, SourceLoc loc, FunctionDecl *primal,
                   const Role &role, DeclRef ref) {
  if (primal->isRequirement() || ref.decl->isRequirement())
    ctx.report(loc, diag::derivativeOfRequirement, role.description);
  else if (primal->*role.slot && (primal->*role.slot).decl != ref.decl)
    ctx.report(loc, diag::repeatedDerivative, primal->name, role.description);
  else
    primal->*role.slot = ref;
}

void shader::frontend::attachDerivative(Context &ctx, SourceLoc loc,
                                        FunctionDecl *primal,
                                        DerivativeMode mode, DeclRef rule) {
  attach(ctx, loc, primal, roles[mode == DerivativeMode::Forward ? 0 : 1],
         rule);
}

static void reportMismatch(Context &ctx, SourceLoc loc, const Role &role,
                           StringRef name, FunctionDecl *primal) {
  Type *expected = getExpectedSignature(ctx, primal, role);
  if (expected->hasError)
    return;
  ctx.report(loc, diag::noMatchingDerivative, name, role.description,
             primal->name);
  ctx.report(primal->loc, diag::expectedSignature, primal->name, expected);
}

static Attribute *findLink(Decl *decl, StringRef name) {
  Attribute *attribute = decl->findAttribute(name);
  return attribute && attribute->arguments.size() == 1 ? attribute : nullptr;
}

static void resolveRole(Context &ctx, FunctionDecl *primal, const Role &role,
                        Attribute *attribute) {
  OverloadsExpr *functions = findFunctions(ctx, attribute);
  if (!functions)
    return;
  FuncType *signature = getExpectedSignature(ctx, primal, role);
  for (const Candidate &candidate : functions->candidates)
    if (DeclRef ref = match(ctx, attribute->loc, primal, candidate,
                            functions->genericArgs, signature)) {
      ctx.observe(&Observer::resolved, functions->loc, ref);
      return attach(ctx, attribute->loc, primal, role, ref);
    }
  if (functions->candidates.size() == 1 && !functions->genericArgs)
    if (DeclRef ref = adapt(ctx, attribute->loc, primal,
                            functions->candidates.front(), signature))
      return attach(ctx, attribute->loc, primal, role, ref);
  reportMismatch(ctx, attribute->loc, role,
                 functions->candidates.front().ref.decl->name, primal);
}

void shader::frontend::resolveCustomDerivatives(Context &ctx,
                                                FunctionDecl *function) {
  for (const Role &role : roles)
    if (Attribute *attribute = findLink(function, role.attribute))
      resolveRole(ctx, function, role, attribute);
}

/// `function` as seen from within `primal`, whose type it may be a member of.
static Candidate findFrom(Context &ctx, FunctionDecl *primal,
                          FunctionDecl *function) {
  if (function->isMember() && primal->isMember())
    for (const Candidate &candidate :
         lookupMember(ctx, getThisType(ctx, primal), function->name))
      if (candidate.ref.decl == function)
        return candidate;
  return {{function, {}}};
}

static void resolveReverse(Context &ctx, FunctionDecl *function,
                           const Role &role, Attribute *attribute) {
  DeclScope scope(ctx, function);
  OverloadsExpr *primals = findFunctions(ctx, attribute);
  if (!primals)
    return;
  for (const Candidate &candidate : primals->candidates) {
    auto *primal = cast<FunctionDecl>(candidate.ref.decl);
    ensureSignature(ctx, primal);
    DeclScope primalScope(ctx, primal);
    Candidate self = findFrom(ctx, primal, function);
    // The generic arguments of another type's member cannot be inferred.
    if (self.ref.args.size() != getAllParams(ctx, function->parent).size())
      continue;
    FuncType *signature = getExpectedSignature(ctx, primal, role);
    DeclRef ref =
        match(ctx, attribute->loc, primal, self, std::nullopt, signature);
    if (!ref && primals->candidates.size() == 1)
      ref = adapt(ctx, attribute->loc, primal, self, signature);
    if (!ref)
      continue;
    ctx.observe(&Observer::resolved, primals->loc, candidate.ref);
    return attach(ctx, attribute->loc,
                  primal->definition ? primal->definition : primal, role, ref);
  }
  reportMismatch(ctx, attribute->loc, role, function->name,
                 cast<FunctionDecl>(primals->candidates.front().ref.decl));
}

static void registerMembers(Context &ctx, ContainerDecl *container) {
  // Resolving one may add synthesized members.
  for (Decl *member : llvm::to_vector(container->members)) {
    if (auto *nested = dyn_cast<ContainerDecl>(member))
      registerMembers(ctx, nested);
    auto *function = dyn_cast<FuncDecl>(member);
    if (!function)
      continue;
    if (function->extension)
      registerFuncExtension(ctx, function);
    for (const Role &role : roles) {
      if (Attribute *attribute = findLink(function, role.reverseAttribute)) {
        ensureSignature(ctx, function);
        resolveReverse(ctx, function, role, attribute);
      }
    }
  }
}

void shader::frontend::registerDerivatives(Context &ctx, ModuleDecl *module) {
  registerMembers(ctx, module);
}
