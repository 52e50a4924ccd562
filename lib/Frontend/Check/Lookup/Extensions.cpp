// Knows which extensions there are, and which of them apply to a type.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "Types/Inference.h"

namespace shader::frontend {

static void addToIndex(Context &ctx, ExtensionDecl *extension) {
  Type *target = extension->selfType;
  if (target->hasError)
    return;
  auto &siblings =
      ctx.caches->extensions
          .byTarget[isa<DeclType>(target) ? target->decl : nullptr];
  // The core library's come first however late they are loaded, so that every
  // search finds the same witness.
  auto *position = siblings.end();
  if (extension->getModule()->isCore)
    position = llvm::find_if(
        siblings, [](Decl *other) { return !other->getModule()->isCore; });
  siblings.insert(position, extension);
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
    if (extension->selfType)
      addToIndex(ctx, extension);
  }
}

SmallVector<ExtensionDecl *> getExtensions(Context &ctx, Type *type) {
  resolvePendingExtensions(ctx);
  auto &byTarget = ctx.caches->extensions.byTarget;
  SmallVector<ExtensionDecl *> extensions;
  if (isa<DeclType>(type))
    extensions.append(byTarget.lookup(type->decl));
  extensions.append(byTarget.lookup(nullptr));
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
  if (depth.isTooDeep(extension->loc) ||
      !index.matchesInProgress.insert(key).second) {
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

} // namespace shader::frontend
