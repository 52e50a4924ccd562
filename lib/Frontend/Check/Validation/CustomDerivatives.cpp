// Ties functions to their custom derivatives and primal substitutes, and says
// which functions are differentiable.
//
// Either function may name the other. In both cases the link is found by trying
// to call the derivative, from within the primal, with the arguments that
// `fwd_diff` or `bwd_diff` of the primal would take. That picks an overload and
// infers its generic arguments in terms of the primal's.

#include "Calls/Calls.h"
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

static bool isSameSignature(FuncType *actual, FuncType *expected) {
  return llvm::equal(actual->operands, expected->operands, [](Val *a, Val *b) {
    return stripModifiers(a) == stripModifiers(b) &&
           getDirection(a) == getDirection(b);
  });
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
  candidate.self = nullptr;
  if (candidate.ref.decl->isInstanceMember() && !site.args.empty()) {
    candidate.self = site.args.front();
    site.args.erase(site.args.begin());
  }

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
static std::optional<ExprList> forwardGenerics(Context &ctx, Decl *primal) {
  if (!primal->generics)
    return std::nullopt;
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
  if (genericArgs || !primal->generics || !candidate.ref.decl->generics)
    return {};
  return tryCall(ctx, loc, candidate, forwardGenerics(ctx, primal), signature);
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

static void resolve(Context &ctx, FunctionDecl *primal, const Role &role,
                    Attribute *attribute) {
  OverloadsExpr *functions = findFunctions(ctx, attribute);
  if (!functions)
    return;
  FuncType *signature = getExpectedSignature(ctx, primal, role);
  for (const Candidate &candidate : functions->candidates)
    if (DeclRef ref = match(ctx, attribute->loc, primal, candidate,
                            functions->genericArgs, signature))
      return attach(ctx, attribute->loc, primal, role, ref);
  reportMismatch(ctx, attribute->loc, role,
                 functions->candidates.front().ref.decl->name, primal);
}

void shader::frontend::resolveCustomDerivatives(Context &ctx,
                                                FunctionDecl *function) {
  for (const Role &role : roles)
    if (Attribute *attribute = findLink(function, role.attribute))
      resolve(ctx, function, role, attribute);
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
    if (DeclRef ref = match(ctx, attribute->loc, primal, self, std::nullopt,
                            getExpectedSignature(ctx, primal, role)))
      return attach(ctx, attribute->loc,
                    primal->definition ? primal->definition : primal, role,
                    ref);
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

static Differentiability getDeclaredDifferentiability(Decl *decl) {
  Differentiability result = Differentiability::None;
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (llvm::is_contained({"Differentiable", "BackwardDifferentiable",
                            "TreatAsDifferentiable", "MaybeDifferentiable",
                            "BackwardDerivative", "PrimalSubstitute"},
                           attribute->name))
      return Differentiability::Backward;
    if (llvm::is_contained({"ForwardDifferentiable", "ForwardDerivative"},
                           attribute->name))
      result = Differentiability::Forward;
  }
  return result;
}

Differentiability
shader::frontend::getDifferentiability(Context &ctx, FunctionDecl *function) {
  if (function->backwardDerivative || function->primalSubstitute)
    return Differentiability::Backward;
  Differentiability result = getDeclaredDifferentiability(function);
  if (function->forwardDerivative)
    result = std::max(result, Differentiability::Forward);
  if (isa<AccessorDecl>(function))
    result = std::max(result, getDeclaredDifferentiability(function->parent));
  if (function->definition && function->definition != function)
    result = std::max(result, getDifferentiability(ctx, function->definition));
  return result;
}

bool shader::frontend::hasOnlyBackwardDerivative(FunctionDecl *function) {
  auto isMarked = [&](ArrayRef<StringRef> names) {
    return llvm::any_of(names, [&](StringRef name) {
      return function->findAttribute(name) ||
             (isa<AccessorDecl>(function) &&
              function->parent->findAttribute(name));
    });
  };
  return (function->backwardDerivative || isMarked({"BackwardDerivative"})) &&
         !function->forwardDerivative && !function->primalSubstitute &&
         !isMarked({"Differentiable", "ForwardDifferentiable",
                    "BackwardDifferentiable", "TreatAsDifferentiable",
                    "ForwardDerivative", "PrimalSubstitute"});
}

bool shader::frontend::hasDifferentiableThis(Context &ctx,
                                             FunctionDecl *method) {
  if (!method->isInstanceMember() || method->findAttribute("NoDiffThis") ||
      (isa<AccessorDecl>(method) &&
       method->parent->findAttribute("NoDiffThis")))
    return false;
  Type *type = getThisType(ctx, method);
  return findWitness(ctx, type, Builtin::IDifferentiable) ||
         findWitness(ctx, type, Builtin::IDifferentiablePtrType);
}
