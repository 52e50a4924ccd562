// Resolves `T.Assoc`: through T's witness table if it has one, or else through
// an equality that an interface states.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Types/Types.h"

namespace shader::frontend {

static Type *getSubject(Val *associated) {
  return cast<Type>(associated->operands.back());
}

Type *matchPath(Val *path, Type *type) {
  for (; isa<AssociatedType>(path); path = getSubject(path)) {
    if (!isa<AssociatedType>(type) || type->decl != path->decl)
      return nullptr;
    type = getSubject(type);
  }
  return isa<ParamType>(path) ? type : nullptr;
}

/// The type that an interface of one of its prefixes equates `type` with.
static Type *findStatedEquality(Context &ctx, Type *type) {
  for (Type *prefix = type; isa<AssociatedType>(prefix);) {
    prefix = getSubject(prefix);
    for (Witness *witness : getAssumedWitnesses(ctx, prefix))
      for (ConstraintDecl *entry :
           cast<InterfaceDecl>(witness->getInterface()->decl)->bases)
        if (entry->constraintKind == ConstraintKind::Equality &&
            entry->subject != entry->bound &&
            matchPath(entry->subject, type) == prefix)
          return cast<Type>(
              substitute(ctx, entry->bound, getMemberContext(ctx, witness)));
  }
  return nullptr;
}

static Type *resolve(Context &ctx, AssociatedType *type) {
  DepthGuard depth(ctx);
  if (depth.isTooDeep(type->decl->loc))
    return ctx.ast.getErrorType();
  auto *table = dyn_cast_if_present<DeclaredWitness>(
      getRequirementWitness(ctx, type->getRef()));
  if (!table) {
    Type *equal = findStatedEquality(ctx, type);
    return equal ? equal : type;
  }
  if (Val *entry = getWitnessValue(ctx, table->getConstraint(), type->decl))
    return substitute(ctx, cast<Type>(entry), table->getRef());
  markProvisional(ctx);
  return type;
}

Type *getAssociatedType(Context &ctx, DeclRef ref) {
  ValList args(ref.args);
  args.back() = stripModifiers(args.back());
  auto *type = ctx.ast.get<AssociatedType>(ref.decl, args);
  if (type->hasError)
    return ctx.ast.getErrorType();
  if (Type *known = ctx.caches->associatedTypes.lookup(type))
    return known;
  CacheGuard guard(ctx);
  Type *result = resolve(ctx, type);
  if (guard.isFinal())
    ctx.caches->associatedTypes[type] = result;
  return result;
}

} // namespace shader::frontend
