// Derives the conformances that rest on constraints and existentials instead of
// on witness tables.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Decls/Decls.h"
#include "Types/Types.h"

namespace shader::frontend {

SmallVector<Decl *, 2> getGenericOwners(Val *val) {
  SmallVector<Decl *, 2> owners;
  if (val->isDependent) {
    mentions(val, [&](Val *part) {
      Decl *owner =
          isa<ParamType, ParamInt>(part) ? part->decl->parent : nullptr;
      if (owner && owner->generics && !llvm::is_contained(owners, owner))
        owners.push_back(owner);
      return false;
    });
  }
  return owners;
}

SmallVector<ConstraintDecl *> getConstraintsOn(Val *val) {
  SmallVector<ConstraintDecl *> constraints;
  for (Decl *owner : getGenericOwners(val))
    constraints.append(owner->generics->constraints);
  return constraints;
}

bool isInForce(Context &ctx, ConstraintDecl *constraint) {
  if (!constraint->isOptional)
    return true;
  markProvisional(ctx);
  // IR generation has no scope, and asks only what the checker has allowed.
  if (!ctx.env.scope)
    return constraint->constraintKind == ConstraintKind::Conformance;
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent)
    if (scope->provenConstraint == constraint)
      return true;
  return false;
}

namespace {
class WitnessCollector {
public:
  WitnessCollector(Context &ctx, Type *type) : ctx(ctx), type(type) {}
  SmallVector<Witness *> collect();

private:
  template <typename T>
  void add(Decl *constraint, Val *interface, ArrayRef<Val *> parts = {});
  void addFromConstraints();
  void addFromPrefixes();
  void addFromEqualTypes();
  void addFromPack(Val *pack);
  void addInherited(Witness *witness);
  InterfaceDecl *getCheckedInterface(Witness *witness);

  Context &ctx;
  Type *type;
  SmallVector<Witness *> witnesses;
  llvm::SmallPtrSet<Val *, 8> interfaces;
};
} // namespace

template <typename T>
void WitnessCollector::add(Decl *constraint, Val *interface,
                           ArrayRef<Val *> parts) {
  if (interface->hasError || !interfaces.insert(interface).second)
    return;
  ValList operands{type, interface};
  llvm::append_range(operands, parts);
  witnesses.push_back(ctx.ast.get<T>(constraint, operands));
}

InterfaceDecl *WitnessCollector::getCheckedInterface(Witness *witness) {
  auto *decl = cast<InterfaceDecl>(witness->getInterface()->decl);
  ensureSignature(ctx, decl);
  if (decl->signatureState != CheckState::Done)
    markProvisional(ctx);
  return decl;
}

void WitnessCollector::addFromConstraints() {
  mentions(type, [&](Val *part) {
    if (isa<ParamType>(part) &&
        part->decl->parent->genericsState != CheckState::Done)
      markProvisional(ctx);
    return false;
  });
  auto *owner = isa<ParamType>(type)
                    ? dyn_cast<InterfaceDecl>(type->decl->parent)
                    : nullptr;
  if (owner && owner->thisParam == type->decl)
    add<ParamWitness>(owner->thisConstraint, owner->thisConstraint->bound);

  SmallVector<ConstraintDecl *> constraints = getConstraintsOn(type);
  // With `T == U`, a constraint on `T.A` is one on `U.A`.
  auto isAboutType = [&](Val *subject) {
    return subject == type ||
           (isa<AssociatedType>(subject) && subject->decl == type->decl &&
            applyEqualities(ctx, cast<Type>(subject->operands.back()),
                            Reach::Everywhere) == type->operands.back() &&
            subject->operands.drop_back() == type->operands.drop_back());
  };
  // A required constraint is a better proof than an optional one.
  for (bool isOptional : {false, true})
    for (ConstraintDecl *constraint : constraints)
      if (constraint->constraintKind == ConstraintKind::Conformance &&
          constraint->isOptional == isOptional &&
          isAboutType(constraint->subject) && isInForce(ctx, constraint))
        add<ParamWitness>(constraint, constraint->bound);
}

/// Whether `entry` of an interface is on an associated type that the interface
/// equates with another, and so constrains that one.
static bool isRenamed(ConstraintDecl *entry) {
  return isa<AssociatedType>(entry->subject) &&
         isa<ParamType>(entry->subject->operands.back()) &&
         llvm::any_of(cast<InterfaceDecl>(entry->parent)->bases,
                      [&](ConstraintDecl *other) {
                        return other->constraintKind ==
                                   ConstraintKind::Equality &&
                               other->subject == entry->subject &&
                               isa<AssociatedType>(other->bound) &&
                               isa<ParamType>(other->bound->operands.back());
                      });
}

/// For `T.A.B`: what the interfaces of `T.A` and of `T` require of it.
void WitnessCollector::addFromPrefixes() {
  for (Type *prefix = type; isa<AssociatedType>(prefix);) {
    prefix = cast<Type>(prefix->operands.back());
    for (Witness *witness : getAssumedWitnesses(ctx, prefix)) {
      DeclRef context = getMemberContext(ctx, witness);
      for (ConstraintDecl *entry : SmallVector<ConstraintDecl *>(
               ArrayRef(getCheckedInterface(witness)->bases)))
        if (entry->constraintKind == ConstraintKind::Conformance &&
            (matchPath(entry->subject, type) == prefix || isRenamed(entry)) &&
            substitute(ctx, entry->subject, context) == type)
          add<LookupWitness>(entry, substitute(ctx, entry->bound, context),
                             witness);
    }
  }
}

void WitnessCollector::addFromEqualTypes() {
  SmallVector<Type *, 1> replaced = getReplacedTypes(ctx, type);
  if (replaced.empty())
    return;
  // With `T.A == T`, the witnesses of each lead to those of the other.
  auto &inProgress = ctx.caches->witnesses.equalTypesInProgress;
  if (!inProgress.insert(type).second)
    return markProvisional(ctx);
  for (Type *equal : replaced) {
    for (Witness *witness : getAssumedWitnesses(ctx, equal)) {
      if (!interfaces.insert(witness->getInterface()).second)
        continue;
      ValList operands(witness->operands);
      operands.front() = type;
      witnesses.push_back(cast<Witness>(
          ctx.ast.intern(witness->kind, witness->decl, 0, operands)));
    }
  }
  inProgress.erase(type);
}

/// For an element of `pack`: what all its elements conform to.
void WitnessCollector::addFromPack(Val *pack) {
  Val *sample = pack;
  while (isa<PackSlice, Pack>(sample) && !sample->operands.empty())
    sample = sample->operands.front();
  if (isa<Expansion>(sample))
    sample = getEach(ctx, sample);
  if (!isa<Type>(sample) || isa<Pack>(sample))
    return;
  SmallVector<Witness *> candidates =
      isPack(sample) && sample == pack
          ? SmallVector<Witness *>(getAssumedWitnesses(ctx, cast<Type>(pack)))
          : getConformances(
                ctx,
                cast<Type>(isPack(sample) ? getEach(ctx, sample) : sample));
  for (Witness *candidate : candidates)
    if (Witness *all =
            findWitness(ctx, cast<Type>(pack), candidate->getInterface()))
      add<EachWitness>(nullptr, all->getInterface(), all);
}

void WitnessCollector::addInherited(Witness *witness) {
  if (ctx.caches->incomplete.contains(witness->getInterface()->decl))
    return;
  for (ConstraintDecl *entry : SmallVector<ConstraintDecl *>(
           ArrayRef(getCheckedInterface(witness)->bases))) {
    if (!isInheritance(entry))
      continue;
    Val *base = substitute(ctx, entry->bound, getMemberContext(ctx, witness));
    if (isa<DynamicWitness>(witness))
      add<DynamicWitness>(nullptr, base);
    else
      add<LookupWitness>(entry, base, witness);
  }
}

SmallVector<Witness *> WitnessCollector::collect() {
  if (isExistential(type))
    for (DeclType *interface : getInterfaces(type))
      add<DynamicWitness>(nullptr, interface);
  if (auto *opened = dyn_cast<OpenedType>(type))
    for (DeclType *interface : getInterfaces(opened->getExistential()))
      add<OpenedWitness>(nullptr, interface);
  addFromConstraints();
  addFromPrefixes();
  addFromEqualTypes();
  if (isa<EachType, PackElementType>(type))
    addFromPack(type->operands[0]);
  // Only single witnesses have entries; a pack's bases are proved by element.
  for (size_t i = 0;
       i < witnesses.size() && !isPack(type) &&
       checkInterfaceCount(ctx, witnesses.front()->getInterface()->decl,
                           witnesses.size());
       ++i)
    addInherited(witnesses[i]);
  return std::move(witnesses);
}

ArrayRef<Witness *> getAssumedWitnesses(Context &ctx, Type *type) {
  if (isa<DeclType>(type) && !type->isDependent && !isExistential(type))
    return {};
  auto &cache = ctx.caches->witnesses.assumed;
  if (auto known = cache.find(type); known != cache.end())
    return known->second;
  CacheGuard guard(ctx);
  ArrayRef<Witness *> witnesses =
      ctx.ast.save(WitnessCollector(ctx, type).collect());
  if (guard.isFinal())
    cache[type] = witnesses;
  return witnesses;
}

} // namespace shader::frontend
