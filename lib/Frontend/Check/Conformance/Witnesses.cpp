// Searches for the proof that a type conforms to an interface.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "Types/Types.h"

namespace shader::frontend {

/// Returns true to end the search.
using WitnessVisitor = llvm::function_ref<bool(Witness *)>;

/// Visits the tables of `owner`, which `getRef` applies to `type` or rejects.
static bool visitTables(Context &ctx, Type *type, AggregateDecl *owner,
                        llvm::function_ref<DeclRef()> getRef,
                        InterfaceFilter filter, WitnessVisitor visit) {
  ensureSignature(ctx, owner);
  if (owner->signatureState != CheckState::Done)
    markProvisional(ctx);
  for (ConstraintDecl *table :
       SmallVector<ConstraintDecl *, 16>(ArrayRef(owner->bases))) {
    if (!filter.accepts(table->bound->decl))
      continue;
    DeclRef ref = getRef();
    if (!ref)
      return false;
    ValList operands{type, substitute(ctx, table->bound, ref)};
    llvm::append_range(operands, ref.args);
    if (!operands[1]->hasError &&
        visit(ctx.ast.get<DeclaredWitness>(table, operands)))
      return true;
  }
  return false;
}

static void visitConformances(Context &ctx, Type *type, InterfaceFilter filter,
                              WitnessVisitor visit) {
  for (Witness *witness : getAssumedWitnesses(ctx, type))
    if (filter.accepts(witness->getInterface()->decl) && visit(witness))
      return;
  type = applyEqualities(ctx, type, Reach::Everywhere);
  if (isa<DeclType>(type) && !isExistential(type) &&
      visitTables(
          ctx, type, cast<AggregateDecl>(type->decl),
          [&] { return cast<DeclType>(type)->getRef(); }, filter, visit))
    return;
  if (isPack(type))
    return;
  for (ExtensionDecl *extension : getConformingExtensions(
           ctx, type,
           filter.interface ? filter.interface->name : filter.member))
    if (visitTables(
            ctx, type, extension,
            [&] { return matchExtension(ctx, extension, type); }, filter,
            visit))
      return;
}

SmallVector<Witness *> getConformances(Context &ctx, Type *type,
                                       InterfaceFilter filter) {
  SmallVector<Witness *> witnesses;
  llvm::SmallPtrSet<Val *, 8> seen;
  visitConformances(ctx, stripModifiers(type), filter, [&](Witness *witness) {
    if (seen.insert(witness->getInterface()).second)
      witnesses.push_back(witness);
    return false;
  });
  return witnesses;
}

static Witness *findPackWitness(Context &ctx, Type *pack, DeclType *interface) {
  ValList operands{pack, interface};
  for (Val *part : isa<Pack, PackSlice>(pack) ? ValList(pack->operands)
                                              : ValList{getEach(ctx, pack)}) {
    operands.push_back(isa<Type>(part)
                           ? findWitness(ctx, cast<Type>(part), interface)
                           : nullptr);
    if (!operands.back())
      return nullptr;
  }
  return ctx.ast.get<PackWitness>(nullptr, operands);
}

/// The user's generic extension that `witness` comes from, or null.
static ExtensionDecl *getGenericExtension(Witness *witness) {
  auto *extension = isa<DeclaredWitness>(witness)
                        ? dyn_cast<ExtensionDecl>(witness->decl->parent)
                        : nullptr;
  return extension && extension->isGeneric() && !extension->getModule()->isCore
             ? extension
             : nullptr;
}

static Witness *searchWitness(Context &ctx, Type *type, DeclType *interface) {
  if (getBuiltin(interface) == Builtin::Conversion)
    return findConversionWitness(ctx, type, interface);
  loadCore(ctx, interface->decl->name);
  Type *wanted = applyEqualities(ctx, interface, Reach::Everywhere);
  Witness *best = nullptr;
  // The first wins, except that a generic extension yields to a narrower one.
  auto consider = [&](Witness *witness) {
    if (applyEqualities(ctx, witness->getInterface(), Reach::Everywhere) !=
        wanted)
      return false;
    if (!best || isNarrower(ctx, cast<ExtensionDecl>(witness->decl->parent),
                            getGenericExtension(best)))
      best = witness;
    return !getGenericExtension(best);
  };
  visitConformances(ctx, type, {.interface = interface->decl}, consider);
  return !best && isPack(type) ? findPackWitness(ctx, type, interface) : best;
}

Witness *findWitness(Context &ctx, Type *type, DeclType *interface) {
  type = stripModifiers(type);
  if (type->hasError || interface->hasError)
    return nullptr;
  WitnessCache &cache = ctx.caches->witnesses;
  std::pair<Type *, Type *> key(type, interface);
  if (auto known = cache.found.find(key); known != cache.found.end())
    return known->second;
  // What is assumed needs no search, even while one is under way.
  for (Witness *witness : getAssumedWitnesses(ctx, type))
    if (witness->getInterface() == interface)
      return witness;
  if (!cache.inProgress.insert(key).second) {
    markProvisional(ctx);
    return nullptr;
  }
  CacheGuard guard(ctx);
  Witness *witness = searchWitness(ctx, type, interface);
  cache.inProgress.erase(key);
  if (guard.isFinal())
    cache.found[key] = witness;
  return witness;
}

Witness *findWitness(Context &ctx, Type *type, Builtin interface) {
  return findWitness(ctx, type, cast<DeclType>(getBuiltinType(ctx, interface)));
}

DeclRef getMemberContext(Context &ctx, Witness *witness) {
  auto *interface = cast<InterfaceDecl>(witness->getInterface()->decl);
  ensureGenerics(ctx, interface);
  ValList args(witness->getInterface()->operands);
  args.push_back(witness->getSubject());
  return saveRef(ctx, interface->thisParam, args);
}

Witness *getRequirementWitness(Context &ctx, DeclRef requirement) {
  Decl *interface = requirement.decl->parent;
  if (isa<AccessorDecl>(requirement.decl))
    interface = interface->parent;
  size_t thisIndex = getAllParams(ctx, interface).size();
  return findWitness(
      ctx, cast<Type>(requirement.args[thisIndex]),
      ctx.ast.get<DeclType>(interface, requirement.args.take_front(thisIndex)));
}

SmallVector<Witness *> getWitnessArgs(Context &ctx, DeclRef ref) {
  SmallVector<Witness *> witnesses;
  for (ConstraintDecl *constraint :
       getAllConformanceConstraints(ctx, ref.decl)) {
    auto *subject = cast<Type>(substitute(ctx, constraint->subject, ref));
    auto *interface = cast<DeclType>(substitute(ctx, constraint->bound, ref));
    Witness *witness = findWitness(ctx, subject, interface);
    witnesses.push_back(
        witness ? witness
                : ctx.ast.get<AbsentWitness>(nullptr, {subject, interface}));
  }
  return witnesses;
}

} // namespace shader::frontend
