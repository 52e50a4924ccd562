// Knows which extensions there are, and which of them apply to a type.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "Types/Inference.h"

namespace shader::frontend {

static const void *getTarget(ExtensionDecl *extension) {
  Type *type = extension->selfType;
  if (!extension->isGeneric())
    return type;
  return isa<DeclType>(type) ? type->decl : nullptr;
}

/// The targets of the extensions that may apply to `type`.
static SmallVector<const void *, 3> getTargets(Type *type) {
  if (isa<DeclType>(type))
    return {type, type->decl, nullptr};
  return {nullptr};
}

static void addToIndex(ExtensionIndex::Map &index, ExtensionDecl *extension,
                       StringRef key) {
  auto &siblings = index[{getTarget(extension), key}];
  if (siblings.empty() || siblings.back() != extension)
    siblings.push_back(extension);
}

static void indexMembers(ExtensionIndex &index, ExtensionDecl *extension) {
  addToIndex(index.byMember, extension, "");
  for (Decl *member : extension->members) {
    addToIndex(index.byMember, extension, member->name);
    if (auto *enumDecl = dyn_cast<EnumDecl>(member);
        enumDecl && isUnscoped(enumDecl))
      for (Decl *enumCase : enumDecl->members)
        addToIndex(index.byMember, extension, enumCase->name);
  }
  if (!extension->bases.empty())
    index.withUncheckedBases[getTarget(extension)].push_back(extension);
}

void checkAndIndexBases(Context &ctx, ExtensionDecl *extension) {
  ExtensionIndex &index = ctx.caches->extensions;
  index.withBasesInProgress.push_back(extension);
  checkAggregateSignature(ctx, extension);
  index.withBasesInProgress.pop_back();
  for (ConstraintDecl *table : extension->bases) {
    auto *interface = cast<InterfaceDecl>(table->bound->decl);
    addToIndex(index.byInterface, extension, "");
    addToIndex(index.byInterface, extension, interface->name);
    for (Decl *requirement : interface->members)
      addToIndex(index.byInterface, extension, requirement->name);
  }
}

void addExtension(Context &ctx, ExtensionDecl *extension) {
  extension->serial = ctx.caches->extensions.count++;
  ctx.caches->extensions.pending.push_back(extension);
}

void resolvePendingExtensions(Context &ctx) {
  ExtensionIndex &index = ctx.caches->extensions;
  if (index.isResolving)
    return markProvisional(ctx);
  llvm::SaveAndRestore resolving(index.isResolving, true);
  while (!index.pending.empty()) {
    ExtensionDecl *extension = index.pending.front();
    index.pending.pop_front();
    checkExtensionTarget(ctx, extension);
    if (extension->selfType && !extension->selfType->hasError)
      indexMembers(index, extension);
  }
}

/// Those for a named type come first, and within each group the core library's
/// however late they are loaded, so that every search finds the same witness.
static void sortExtensions(SmallVectorImpl<ExtensionDecl *> &extensions) {
  auto getKey = [](ExtensionDecl *extension) {
    return std::tuple(!getTarget(extension), !extension->getModule()->isCore,
                      extension->serial);
  };
  llvm::sort(extensions, [&](ExtensionDecl *lhs, ExtensionDecl *rhs) {
    return getKey(lhs) < getKey(rhs);
  });
}

static SmallVector<ExtensionDecl *>
lookupExtensions(const ExtensionIndex::Map &index, Type *type, StringRef key) {
  SmallVector<ExtensionDecl *> extensions;
  for (const void *target : getTargets(type))
    if (auto found = index.find({target, key}); found != index.end())
      extensions.append(found->second);
  return extensions;
}

SmallVector<ExtensionDecl *> getExtensions(Context &ctx, Type *type,
                                           StringRef member) {
  resolvePendingExtensions(ctx);
  SmallVector<ExtensionDecl *> extensions =
      lookupExtensions(ctx.caches->extensions.byMember, type, member);
  sortExtensions(extensions);
  return extensions;
}

static ExtensionDecl *takeUnchecked(ExtensionIndex &index, const void *target) {
  auto waiting = index.withUncheckedBases.find(target);
  if (waiting == index.withUncheckedBases.end() || waiting->second.empty())
    return nullptr;
  ExtensionDecl *first = waiting->second.front();
  waiting->second.pop_front();
  return first;
}

SmallVector<ExtensionDecl *> getConformingExtensions(Context &ctx, Type *type,
                                                     StringRef name) {
  resolvePendingExtensions(ctx);
  ExtensionIndex &index = ctx.caches->extensions;
  SmallVector<const void *, 3> targets = getTargets(type);
  for (const void *target : targets)
    while (ExtensionDecl *extension = takeUnchecked(index, target))
      ensureSignature(ctx, extension);

  SmallVector<ExtensionDecl *> extensions =
      lookupExtensions(index.byInterface, type, name);
  for (ExtensionDecl *extension : index.withBasesInProgress)
    if (extension->selfType &&
        llvm::is_contained(targets, getTarget(extension)))
      extensions.push_back(extension);
  sortExtensions(extensions);
  return extensions;
}

static DeclRef inferExtensionArgs(Context &ctx, ExtensionDecl *extension,
                                  Type *type) {
  Inference inference(ctx, {extension, {}});
  inference.match(extension->selfType, type);
  DeclRef ref = inference.solve();
  if (ref && substitute(ctx, extension->selfType, ref) == type)
    return ref;
  return {};
}

DeclRef matchExtension(Context &ctx, ExtensionDecl *extension, Type *type) {
  if (extension->selfType == type)
    return getIdentityRef(ctx, extension);
  if (!extension->isGeneric())
    return {};
  ExtensionIndex &index = ctx.caches->extensions;
  std::pair<Decl *, Type *> key(extension, type);
  if (auto known = index.matches.find(key); known != index.matches.end())
    return known->second;
  DepthGuard depth(ctx);
  index.isUnwinding = (index.isUnwinding && !index.matchesInProgress.empty()) ||
                      depth.isTooDeep(extension->loc);
  if (index.isUnwinding || !index.matchesInProgress.insert(key).second) {
    markProvisional(ctx);
    return {};
  }
  CacheGuard guard(ctx);
  DeclRef ref = inferExtensionArgs(ctx, extension, type);
  index.matchesInProgress.erase(key);
  if (guard.isFinal())
    index.matches[key] = ref;
  return ref;
}

bool isNarrower(Context &ctx, ExtensionDecl *lhs, ExtensionDecl *rhs) {
  return matchExtension(ctx, rhs, lhs->selfType) &&
         !matchExtension(ctx, lhs, rhs->selfType);
}

bool hasNarrowerParent(Context &ctx, Decl *lhs, Decl *rhs) {
  if (lhs->parent == rhs->parent)
    return false;
  if (isa<InterfaceDecl>(lhs->parent) && isa<InterfaceDecl>(rhs->parent))
    return inheritsFrom(cast<InterfaceDecl>(lhs->parent),
                        cast<InterfaceDecl>(rhs->parent));
  auto *left = dyn_cast<ExtensionDecl>(lhs->parent),
       *right = dyn_cast<ExtensionDecl>(rhs->parent);
  return left && right && isNarrower(ctx, left, right);
}

} // namespace shader::frontend
