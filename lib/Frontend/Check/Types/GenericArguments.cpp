// Binds the arguments written in `<...>`, and tests them against constraints.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Generics.h"
#include "Types/Types.h"

namespace shader::frontend {

static Val *bindValue(Context &ctx, GenericParamDecl *param, DeclRef context,
                      Expr *term, Explanation why) {
  Type *type = substitute(ctx, param->type, context);
  if (isValue(term) && !isPack(term->type) && !type->hasError) {
    // An enum may stand for any integer here, but not the other way round.
    Expr *converted = getEnumDecl(term->type) && !getEnumDecl(type)
                          ? tryCast(ctx, term, type)
                          : tryConvert(ctx, term, type).expr;
    std::optional<ScalarKind> kind = getScalarKind(term->type);
    if (!converted || (kind && isFloatingPoint(*kind))) {
      why.fail(diag::genericArgumentType, param->name, type, term->type);
      return nullptr;
    }
    term = converted;
  }
  Val *value = isValue(term) ? tryFoldArgument(ctx, term) : nullptr;
  if (!value)
    why.fail(diag::genericArgumentNotConstant, param->name, describe(term));
  return value;
}

static Val *bindArgument(Context &ctx, GenericParamDecl *param, DeclRef context,
                         Expr *term, Explanation why) {
  Val *arg = param->isValue ? bindValue(ctx, param, context, term, why)
                            : tryType(ctx, term);
  if (!arg && !param->isValue)
    why.fail(diag::genericArgumentNotType, param->name, describe(term));
  if (arg && isPack(arg) && !param->isPack) {
    why.fail(diag::genericArgumentIsPack, param->name, arg);
    return nullptr;
  }
  return arg;
}

/// Splits each term that is a pack of known types into one for each type.
static ExprList flattenPacks(Context &ctx, ArrayRef<Expr *> written) {
  ExprList terms;
  for (Expr *term : written) {
    auto *type = dyn_cast<TypeExpr>(term);
    if (!type || !isa<Pack>(type->value)) {
      terms.push_back(term);
      continue;
    }
    for (Val *element : type->value->operands)
      terms.push_back(makeTypeExpr(ctx, term->loc, cast<Type>(element)));
  }
  return terms;
}

/// Shares `terms` evenly among the pack parameters `packs`.
static bool bindPacks(Context &ctx, Decl *decl,
                      ArrayRef<GenericParamDecl *> packs,
                      ArrayRef<Expr *> terms, ValList &args, Explanation why) {
  if (terms.size() % packs.size() != 0)
    return why.fail(diag::unevenPacks, terms.size(), packs.size());
  size_t share = terms.size() / packs.size();
  for (auto [index, param] : llvm::enumerate(packs)) {
    ValList elements;
    for (Expr *term : terms.slice(index * share, share)) {
      elements.push_back(bindArgument(ctx, param, {decl, args}, term, why));
      if (!elements.back())
        return false;
    }
    args.push_back(getPack(ctx, elements));
  }
  return true;
}

static bool bindAll(Context &ctx, Decl *decl, ArrayRef<Expr *> terms,
                    bool isComplete, ValList &args, Explanation why) {
  ArrayRef<GenericParamDecl *> params =
      getAllParams(ctx, decl).drop_front(args.size());
  size_t plainCount =
      llvm::find_if(params, [](auto *param) { return param->isPack; }) -
      params.begin();
  if (terms.size() > plainCount && plainCount == params.size())
    return why.fail(diag::tooManyGenericArguments, plainCount, terms.size());
  for (auto [index, param] : llvm::enumerate(params.take_front(plainCount))) {
    if (index < terms.size())
      args.push_back(bindArgument(ctx, param, {decl, args}, terms[index], why));
    else if (!isComplete)
      return true;
    else if (param->defaultValue)
      args.push_back(substitute(ctx, param->defaultValue, {decl, args}));
    else
      return why.fail(diag::missingGenericArgument, param->name);
    if (!args.back())
      return false;
  }
  terms = terms.drop_front(std::min(plainCount, terms.size()));
  if (plainCount == params.size() || (terms.empty() && !isComplete))
    return true;
  return bindPacks(ctx, decl, params.drop_front(plainCount), terms, args, why);
}

DeclRef bindExplicitArgs(Context &ctx, DeclRef ref, ArrayRef<Expr *> written,
                         bool isComplete, Explanation why) {
  ensureGenerics(ctx, ref.decl);
  ValList args(ref.args);
  if (!bindAll(ctx, ref.decl, flattenPacks(ctx, written), isComplete, args,
               why))
    return {};
  return saveRef(ctx, ref.decl, args);
}

bool isNonEmpty(Val *pack) {
  if (!isPack(pack))
    return true;
  if (isa<Pack>(pack))
    return llvm::any_of(pack->operands, isNonEmpty);
  if (auto *expansion = dyn_cast<Expansion>(pack))
    return llvm::any_of(expansion->getPacks(), isNonEmpty);
  return llvm::any_of(getConstraintsOn(pack), [&](ConstraintDecl *constraint) {
    return constraint->constraintKind == ConstraintKind::NonEmpty &&
           constraint->subject == pack;
  });
}

static bool areEqual(Context &ctx, Val *lhs, Val *rhs) {
  if (lhs == rhs)
    return true;
  for (auto [subject, bound] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
    for (ConstraintDecl *known : getConstraintsOn(subject))
      if (known->constraintKind == ConstraintKind::Equality &&
          known->subject == subject && known->bound == bound &&
          isPack(lhs) == isPack(subject) && isInForce(ctx, known))
        return true;
  if (!isa<Type>(lhs) || !isa<Type>(rhs))
    return false;
  if (isPack(lhs) && !isPack(rhs))
    return llvm::all_of(getElements(lhs), [&](Val *element) {
      return areEqual(ctx, isPack(element) ? getEach(ctx, element) : element,
                      rhs);
    });
  return applyEqualities(ctx, stripModifiers(lhs)) ==
         applyEqualities(ctx, stripModifiers(rhs));
}

bool satisfies(Context &ctx, ConstraintKind kind, Val *subject, Val *bound,
               Explanation why) {
  switch (kind) {
  case ConstraintKind::Conformance:
    return findWitness(ctx, cast<Type>(subject), cast<DeclType>(bound)) ||
           isIncomplete(ctx, subject) ||
           why.fail(diag::unmetConformance, subject, bound);
  case ConstraintKind::Equality:
    return areEqual(ctx, subject, bound) ||
           why.fail(diag::unmetEquality, subject, bound);
  case ConstraintKind::NonEmpty:
    return isNonEmpty(subject) || why.fail(diag::unmetNonEmpty);
  default:
    return isConvertible(ctx, stripModifiers(subject), stripModifiers(bound),
                         kind == ConstraintKind::ImplicitConversion) ||
           why.fail(diag::unmetConversion, subject, bound);
  }
}

bool satisfiesConstraints(Context &ctx, DeclRef ref, Explanation why) {
  if (!ref.decl->generics)
    return true;
  ensureGenerics(ctx, ref.decl);
  for (ConstraintDecl *constraint : SmallVector<ConstraintDecl *>(
           ArrayRef(ref.decl->generics->constraints))) {
    if (constraint->isOptional)
      continue;
    Val *subject = substitute(ctx, constraint->subject, ref);
    Val *bound =
        constraint->bound ? substitute(ctx, constraint->bound, ref) : subject;
    if (!subject->hasError && !bound->hasError &&
        !satisfies(ctx, constraint->constraintKind, subject, bound, why))
      return false;
  }
  return true;
}

static bool reportUnmetConstraints(Context &ctx, SourceLoc loc, DeclRef ref) {
  std::string reason;
  if (satisfiesConstraints(ctx, ref, Explanation(reason)))
    return true;
  ctx.report(loc, diag::invalidGenericArguments, ref.decl->name, reason);
  return false;
}

bool checkConstraints(Context &ctx, SourceLoc loc, DeclRef ref) {
  // The core library's uses are the same in every compilation.
  if (!ref.decl->generics || getCurrentModule(ctx)->isCore)
    return true;
  if (ctx.caches->signaturesInProgress == 0)
    return reportUnmetConstraints(ctx, loc, ref);
  ctx.caches->obligations.push_back({loc, ref, ctx.env.scope->decl});
  return true;
}

void checkObligations(Context &ctx) {
  while (ctx.caches->signaturesInProgress == 0 &&
         !ctx.caches->obligations.empty()) {
    for (const Obligation &obligation :
         std::exchange(ctx.caches->obligations, {})) {
      DeclScope scope(ctx, obligation.user);
      reportUnmetConstraints(ctx, obligation.loc, obligation.ref);
    }
  }
}

} // namespace shader::frontend
