// Knows which extensions there are, and which of them apply to a type.

#include "Caches.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "Types/Inference.h"

namespace shader::frontend {

static void addToIndex(Context &ctx, ExtensionDecl *extension, StringRef key) {
  Type *target = extension->selfType;
  auto &siblings =
      ctx.caches->extensions
          .byTarget[{isa<DeclType>(target) ? target->decl : nullptr, key}];
  // The core library's come first however late they are loaded, so that every
  // search finds the same witness.
  auto *position = siblings.end();
  if (extension->getModule()->isCore)
    position = llvm::find_if(
        siblings, [](Decl *other) { return !other->getModule()->isCore; });
  if (position == siblings.begin() || *std::prev(position) != extension)
    siblings.insert(position, extension);
}

static void addToIndex(Context &ctx, ExtensionDecl *extension) {
  addToIndex(ctx, extension, allExtensions);
  if (!extension->bases.empty() ||
      extension->signatureState != CheckState::Unchecked)
    addToIndex(ctx, extension, conformingExtensions);
  for (Decl *member : extension->members) {
    addToIndex(ctx, extension, member->name);
    if (auto *enumDecl = dyn_cast<EnumDecl>(member);
        enumDecl && isUnscoped(enumDecl))
      for (Decl *enumCase : enumDecl->members)
        addToIndex(ctx, extension, enumCase->name);
  }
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
      addToIndex(ctx, extension);
  }
}

SmallVector<ExtensionDecl *> getExtensions(Context &ctx, Type *type,
                                           StringRef key) {
  resolvePendingExtensions(ctx);
  auto &byTarget = ctx.caches->extensions.byTarget;
  SmallVector<ExtensionDecl *> extensions;
  if (isa<DeclType>(type))
    extensions.append(byTarget.lookup({type->decl, key}));
  extensions.append(byTarget.lookup({nullptr, key}));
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
