// Turns `where A == B` clauses into rules that give equal types one spelling.
//
// A rule replaces a parameter or an associated type. It leads to the side that
// is concrete, or else to the one from the innermost generic. What a clause
// adds to a type is then found from that type alone, and never leaks to where
// the clause does not hold.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

static bool isReplaceable(Val *type) {
  return isa<ParamType, AssociatedType>(type);
}

/// How deep the innermost generic that `type` depends on lies.
static size_t getGenericDepth(Context &ctx, Val *type) {
  size_t depth = 0;
  for (Decl *owner : getGenericOwners(type))
    depth = std::max(depth, getAllParams(ctx, owner).size());
  return depth;
}

static bool contains(Val *whole, Val *part) {
  return mentions(whole, [&](Val *other) { return other == part; });
}

static void equate(Context &ctx, ConstraintDecl *origin, Type *lhs, Type *rhs);

/// Adds a rule, and restates those that replace a type which contains `from`.
static void addRule(Context &ctx, ConstraintDecl *origin, Type *from,
                    Type *to) {
  SmallVector<Equality, 1> earlier =
      ctx.caches->equalities.lookup(origin->parent);
  ctx.caches->equalities[origin->parent].push_back({from, to, origin});
  if (origin->isOptional || isPack(from))
    return;
  for (const Equality &rule : earlier) {
    if (rule.origin->isOptional || !contains(rule.from, from))
      continue;
    Val *restated = rewrite(
        ctx, rule.from, [&](Val *part) { return part == from ? to : nullptr; });
    equate(ctx, origin, cast<Type>(restated), rule.to);
  }
}

static void equate(Context &ctx, ConstraintDecl *origin, Type *lhs, Type *rhs) {
  DepthGuard depth(ctx);
  if (depth.isTooDeep(origin->loc))
    return;
  lhs = applyEqualities(ctx, lhs);
  rhs = applyEqualities(ctx, rhs);
  if (lhs == rhs || lhs->hasError || rhs->hasError)
    return;
  if (isa<DeclType>(lhs) && lhs->decl == rhs->decl) {
    for (auto [left, right] : llvm::zip(lhs->operands, rhs->operands))
      if (isa<Type>(left) && isa<Type>(right))
        equate(ctx, origin, stripModifiers(left), stripModifiers(right));
    return;
  }
  // A clause on a pack applies to each element, so the pack must stay left.
  if (isReplaceable(rhs) && isPack(lhs) == isPack(rhs) &&
      (!isReplaceable(lhs) || contains(rhs, lhs) ||
       getGenericDepth(ctx, lhs) > getGenericDepth(ctx, rhs)))
    std::swap(lhs, rhs);
  if (isReplaceable(lhs) && !contains(rhs, lhs))
    addRule(ctx, origin, lhs, rhs);
}

void assumeEquality(Context &ctx, ConstraintDecl *constraint) {
  if (constraint->constraintKind != ConstraintKind::Equality ||
      !isa<Type>(constraint->subject) || !isa<Type>(constraint->bound))
    return;
  DeclScope scope(ctx, constraint->parent);
  equate(ctx, constraint, cast<Type>(constraint->subject),
         cast<Type>(constraint->bound));
}

/// What a rule within `reach` replaces `type` by, or null.
static Type *findReplacement(Context &ctx, Val *type, Reach reach) {
  auto findIn = [&](Decl *owner) -> Type * {
    for (const Equality &rule : ctx.caches->equalities.lookup(owner))
      if (rule.from == type &&
          (!rule.origin->isOptional ||
           (reach == Reach::Scope && isInForce(ctx, rule.origin))))
        return rule.to;
    return nullptr;
  };
  for (Decl *owner : getGenericOwners(type))
    if (Type *equal = findIn(owner))
      return equal;
  if (reach == Reach::Everywhere)
    return nullptr;
  // A member's clause may replace a parameter of its parent.
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent) {
    if (Type *equal = scope->isBlock ? nullptr : findIn(scope->decl)) {
      markProvisional(ctx);
      return equal;
    }
  }
  return nullptr;
}

Type *applyEqualities(Context &ctx, Type *type, Reach reach) {
  if (ctx.caches->equalities.empty())
    return type;
  auto replace = [&](Val *part) -> Val * {
    if (!part->isDependent || isPack(part))
      return part;
    Val *subject = isa<EachType>(part) ? part->operands[0] : part;
    Type *equal =
        isReplaceable(subject) ? findReplacement(ctx, subject, reach) : nullptr;
    return equal && isPack(equal) ? getEach(ctx, equal) : equal;
  };
  // One rule may lead to another. The bound only stops those that cycle through
  // an associated type.
  constexpr int maxRounds = 32;
  for (int round = 0; round < maxRounds && type->isDependent &&
                      type->partCount <= limits::typeParts;
       ++round) {
    auto *next = cast<Type>(rewrite(ctx, type, replace));
    if (next == std::exchange(type, next))
      break;
  }
  return type;
}

SmallVector<Type *, 1> getReplacedTypes(Context &ctx, Type *type) {
  SmallVector<Type *, 1> replaced;
  if (ctx.caches->equalities.empty())
    return replaced;
  for (Decl *owner : getGenericOwners(type))
    for (const Equality &rule : ctx.caches->equalities.lookup(owner))
      if (rule.to == type && !rule.origin->isOptional &&
          isPack(rule.from) == isPack(type))
        replaced.push_back(rule.from);
  return replaced;
}

} // namespace shader::frontend
