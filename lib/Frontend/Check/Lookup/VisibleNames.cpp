// Lists the names that code could use, for suggestions and for completion.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Lookup/Lookup.h"
#include "Types/Types.h"

namespace shader::frontend {

static void visitIfVisible(Context &ctx, Decl *decl, DeclVisitor visit) {
  if (!decl->name.empty() && isVisible(ctx, decl))
    visit(decl);
}

void forEachMemberOf(Context &ctx, Type *type, DeclVisitor visit) {
  auto visitMembers = [&](Decl *container) {
    for (Decl *member : cast<ContainerDecl>(container)->members)
      visitIfVisible(ctx, member, visit);
  };
  loadCore(ctx, extensionsOfAnyType);
  for (; type && !type->hasError; type = getBaseStruct(ctx, type)) {
    if (isa<DeclType>(type))
      visitMembers(type->decl);
    for (ExtensionDecl *extension : getExtensions(ctx, type, ""))
      if (matchExtension(ctx, extension, type))
        visitMembers(extension);
    for (Witness *witness : getConformances(ctx, type))
      visitMembers(witness->getInterface()->decl);
  }
}

void forEachNameIn(Context &ctx, Decl *container, DeclVisitor visit) {
  Decl *space = getNameSpace(ctx, container);
  SmallVector<Decl *> found;
  for (const auto &[key, namesakes] : ctx.caches->names.members)
    if (key.first == space)
      llvm::append_range(found, namesakes);
  // The index is in no order.
  llvm::sort(found, [](Decl *lhs, Decl *rhs) { return lhs->loc < rhs->loc; });
  for (Decl *decl : found)
    if (seesModule(ctx, getCurrentModule(ctx), decl->getModule()) &&
        !decl->has(Modifier::Transparent))
      visitIfVisible(ctx, decl, visit);
}

static void forEachUsedName(Context &ctx, ArrayRef<UsingDecl *> usings,
                            DeclVisitor visit) {
  for (UsingDecl *decl : usings)
    if (!decl->blocks.empty() && decl->getModule() == getCurrentModule(ctx))
      forEachNameIn(ctx, decl->blocks.front(), visit);
}

static void forEachNameOf(Context &ctx, Decl *decl, DeclVisitor visit) {
  if (decl->generics)
    for (Decl *param : decl->generics->params)
      visitIfVisible(ctx, param, visit);
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    for (Decl *param : function->params)
      visitIfVisible(ctx, param, visit);
  if (auto *aggregate = dyn_cast<AggregateDecl>(decl)) {
    // What a type conforms to cannot be asked while its header is checked.
    if (aggregate->genericsState == CheckState::Done)
      forEachMemberOf(ctx, aggregate->selfType, visit);
    return;
  }
  if (!isa<ContainerDecl>(decl))
    return;
  forEachNameIn(ctx, decl, visit);
  forEachUsedName(ctx, ctx.caches->names.usings.lookup(getNameSpace(ctx, decl)),
                  visit);
}

void forEachNameInScope(Context &ctx, DeclVisitor visit) {
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent) {
    for (auto [name, local] : scope->locals)
      visit(local);
    if (scope->isBlock)
      forEachUsedName(ctx, scope->usings, visit);
    else
      forEachNameOf(ctx, scope->decl, visit);
  }
}

} // namespace shader::frontend
