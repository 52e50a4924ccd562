// Decides which modules and declarations the current code may use.

#include "Caches.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Names.h"

namespace shader::frontend {

static void addImports(ModuleDecl *module, bool isDirect,
                       llvm::DenseSet<ModuleDecl *> &visible) {
  for (Decl *member : module->members) {
    auto *import = dyn_cast<ImportDecl>(member);
    if (import && import->module &&
        (isDirect || import->has(Modifier::Exported)) &&
        visible.insert(import->module).second)
      addImports(import->module, /*isDirect=*/false, visible);
  }
}

bool seesModule(Context &ctx, ModuleDecl *from, ModuleDecl *module) {
  if (module == from || module->isCore)
    return true;
  auto [entry, isNew] = ctx.caches->names.visibleModules.try_emplace(from);
  if (isNew)
    addImports(from, /*isDirect=*/true, entry->second);
  return entry->second.contains(module);
}

/// Whether `decl` is as visible as its parent unless it says otherwise.
static bool inheritsVisibility(Decl *decl, ModuleDecl *module) {
  if (isa<AccessorDecl, EnumCaseDecl>(decl) || isa<InterfaceDecl>(decl->parent))
    return true;
  return decl->isMember() && !isa<ExtensionDecl>(decl->parent) &&
         (module->languageVersion >= 2026 || decl->has(Modifier::Synthesized) ||
          decl->parent->name.empty());
}

Modifier getVisibility(Decl *decl) {
  for (Modifier visibility :
       {Modifier::Public, Modifier::Internal, Modifier::Private})
    if (decl->has(visibility))
      return visibility;
  ModuleDecl *module = decl->getModule();
  if (module->isCore || module->isLegacy || !decl->parent ||
      isa<NamespaceDecl, ExtensionDecl, GenericParamDecl, ParamDecl>(decl))
    return Modifier::Public;
  if (!inheritsVisibility(decl, module))
    return Modifier::Internal;
  // The members of a private type are open to whoever can name it.
  Modifier inherited = getVisibility(decl->parent);
  return inherited == Modifier::Private && !isa<AccessorDecl>(decl)
             ? Modifier::Internal
             : inherited;
}

/// What shares the private members of `decl`: a type with its extensions, or
/// the blocks of a namespace.
static Decl *getPrivacyDomain(Context &ctx, Decl *decl) {
  auto *extension = dyn_cast<ExtensionDecl>(decl);
  if (extension && isa_and_present<DeclType>(extension->selfType))
    return extension->selfType->decl;
  return isa<NamespaceDecl>(decl) ? getNameSpace(ctx, decl) : decl;
}

bool opensFields(Context &ctx) {
  return ctx.env.function &&
         ctx.env.function->decl->findAttribute("__OpensFields");
}

bool isVisible(Context &ctx, Decl *decl) {
  Modifier visibility = getVisibility(decl);
  if (visibility == Modifier::Public || !ctx.env.scope ||
      (isa<VarDecl>(decl) && decl->isMember() && opensFields(ctx)))
    return true;
  if (decl->getModule() != getCurrentModule(ctx))
    return false;
  if (visibility == Modifier::Internal)
    return true;
  Decl *owner = isa<AccessorDecl, EnumCaseDecl>(decl) ? decl->parent->parent
                                                      : decl->parent;
  Decl *domain = getPrivacyDomain(ctx, owner);
  for (Decl *user = ctx.env.scope->decl; user; user = user->parent)
    if (getPrivacyDomain(ctx, user) == domain)
      return true;
  return false;
}

bool keepVisible(Context &ctx, Candidates &candidates, SourceLoc loc) {
  Decl *first = candidates.front().ref.decl;
  llvm::erase_if(candidates, [&](const Candidate &candidate) {
    return !isVisible(ctx, candidate.ref.decl);
  });
  if (!candidates.empty())
    return true;
  ctx.report(loc,
             getVisibility(first) == Modifier::Private ? diag::usesPrivate
                                                       : diag::usesInternal,
             first->name);
  ctx.report(first->loc, diag::nameDeclaredHere, first->name);
  return false;
}

} // namespace shader::frontend
