// Compares two candidates that both accept the arguments of a call.

#include "Calls/Calls.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "Types/Inference.h"

namespace shader::frontend {

static Decl *getDecl(const Match &match) { return match.candidate.ref.decl; }

static int64_t getOverloadRank(Decl *decl) {
  Attribute *rank = decl->findAttribute("OverloadRank");
  auto *literal = rank && !rank->arguments.empty()
                      ? dyn_cast<IntLiteralExpr>(rank->arguments.front())
                      : nullptr;
  return literal ? literal->value : 0;
}

/// The match's reference without the arguments of its own generic parameters.
static DeclRef getUnspecialized(const Match &match) {
  DeclRef ref = match.candidate.ref;
  ref.args = ref.args.drop_back(
      ref.decl->generics ? ref.decl->generics->params.size() : 0);
  return ref;
}

/// Whether `general` accepts, as they are, all the arguments that `specific`
/// does.
static bool covers(Context &ctx, const Match &general, const Match &specific) {
  DeclRef ref = getUnspecialized(general);
  ArrayRef<Val *> actuals =
      getFuncType(ctx, getUnspecialized(specific))->getParams();
  ArrayRef<Val *> patterns = getFuncType(ctx, {ref.decl, {}})->getParams();
  Inference inference(ctx, ref);
  Type *unit = getBuiltinType(ctx, Builtin::Void);
  inference.match(getFuncType(ctx, unit, patterns),
                  getFuncType(ctx, unit, actuals));
  // Parameters that no argument determines correspond by position.
  if (ref.decl->generics && getDecl(specific)->generics)
    for (auto [param, other] : llvm::zip(ref.decl->generics->params,
                                         getDecl(specific)->generics->params))
      if (!inference.getGuess(param) && param->isValue == other->isValue &&
          param->isPack == other->isPack)
        inference.assign(param, getParamValue(ctx, other));
  ref = inference.solve();
  auto flatten = [&](ArrayRef<Val *> params) {
    return getPack(ctx, llvm::map_to_vector(params, [](Val *param) -> Val * {
                     return stripModifiers(param);
                   }));
  };
  return ref && flatten(getFuncType(ctx, ref)->getParams()) == flatten(actuals);
}

/// Whether `general` wins although it covers `specific`. slangc does not
/// compare the signatures, but counts: more constraints win, then fewer
/// parameters.
static bool isSimpler(Decl *general, Decl *specific) {
  return !general->getModule()->isCore &&
         general->generics->params.size() < specific->generics->params.size() &&
         general->generics->constraints.size() >=
             specific->generics->constraints.size() &&
         !general->generics->params.back()->isPack;
}

bool isBetter(Context &ctx, const Match &lhs, const Match &rhs) {
  Decl *left = getDecl(lhs), *right = getDecl(rhs);
  auto getKey = [](const Match &match) {
    Decl *decl = getDecl(match);
    return std::tuple(match.cost, match.candidate.distance,
                      -getOverloadRank(decl), decl->isGeneric());
  };
  if (getKey(lhs) != getKey(rhs))
    return getKey(lhs) < getKey(rhs);
  if (bool isSpecial = hasNarrowerParent(ctx, left, right);
      isSpecial != hasNarrowerParent(ctx, right, left))
    return isSpecial;
  if (left->isGeneric())
    if (bool isCovered = covers(ctx, rhs, lhs);
        isCovered != covers(ctx, lhs, rhs))
      return isCovered ? !isSimpler(right, left) : isSimpler(left, right);
  // What is left prefers the less that must be supplied, and definitions.
  auto getTieBreak = [](const Match &match) {
    Decl *decl = getDecl(match);
    auto *function = dyn_cast<FunctionDecl>(decl);
    return std::tuple(
        decl->isGeneric() ? decl->generics->params.size() : 0,
        decl->has(Modifier::Synthesized),
        decl->getModule()->isCore ? llvm::count(match.args, nullptr) : 0,
        decl->has(Modifier::Extern),
        decl->findAttribute("__specialized_for_target") != nullptr,
        function && !function->hasBody());
  };
  return getTieBreak(lhs) < getTieBreak(rhs);
}

bool areInterchangeable(Context &ctx, const Match &lhs, const Match &rhs) {
  Decl *left = getDecl(lhs), *right = getDecl(rhs);
  // The core library's interfaces overlap, and agree where they do.
  if (left->isRequirement() && right->isRequirement() &&
      left->getModule()->isCore && right->getModule()->isCore)
    return lhs.type->getParams() == rhs.type->getParams();
  auto haveSameDirection = [](Val *first, Val *second) {
    return getDirection(first) == getDirection(second);
  };
  return left->getModule() == right->getModule() &&
         llvm::equal(lhs.type->getParams(), rhs.type->getParams(),
                     haveSameDirection) &&
         getNameSpace(ctx, left->parent) == getNameSpace(ctx, right->parent) &&
         covers(ctx, lhs, rhs) && covers(ctx, rhs, lhs);
}

} // namespace shader::frontend
