// Finds the name that a misspelled one was meant to be.

#include "Conformance/Conformance.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

namespace {
/// Keeps the one closest name. A tie suggests nothing.
class Suggester {
public:
  Suggester(Context &ctx, StringRef typo)
      : ctx(ctx), typo(typo),
        bestDistance(std::min<size_t>(2, typo.size() / 3)) {}

  void consider(Decl *decl);
  void considerMembers(ContainerDecl *container);
  void considerType(Type *type);
  void considerScope(Scope *scope);
  StringRef getResult() const { return isTied ? StringRef() : best; }

private:
  Context &ctx;
  StringRef typo, best;
  unsigned bestDistance;
  bool isTied = false;
};
} // namespace

void Suggester::consider(Decl *decl) {
  // Comparing takes quadratic time.
  constexpr size_t longestName = 128;
  StringRef name = decl->name;
  if (name.empty() || name == best || name == typo || name.size() > longestName)
    return;
  unsigned distance =
      typo.edit_distance_insensitive(name, true, bestDistance + 1);
  if (distance > bestDistance || !isVisible(ctx, decl))
    return;
  isTied = !best.empty() && distance == bestDistance;
  best = name;
  bestDistance = distance;
}

void Suggester::considerMembers(ContainerDecl *container) {
  for (Decl *member : container->members)
    consider(member);
}

void Suggester::considerType(Type *type) {
  for (; type && !type->hasError; type = getBaseStruct(ctx, type)) {
    if (isa<DeclType>(type))
      considerMembers(cast<ContainerDecl>(type->decl));
    for (ExtensionDecl *extension : getExtensions(ctx, type, ""))
      if (matchExtension(ctx, extension, type))
        considerMembers(extension);
    for (Witness *witness : getConformances(ctx, type))
      considerMembers(cast<ContainerDecl>(witness->getInterface()->decl));
  }
}

void Suggester::considerScope(Scope *scope) {
  for (auto [name, local] : scope->locals)
    consider(local);
  if (scope->isBlock)
    return;
  Decl *decl = scope->decl;
  if (decl->generics)
    for (Decl *param : decl->generics->params)
      consider(param);
  if (auto *function = dyn_cast<FunctionDecl>(decl))
    for (Decl *param : function->params)
      consider(param);
  if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    considerType(aggregate->selfType);
  else if (auto *container = dyn_cast<ContainerDecl>(decl))
    considerMembers(container);
}

/// A search visits every name, which is too slow for errors that are not shown.
static bool isWorthSearching(Context &ctx) {
  return ctx.diags.getErrorCount() <= limits::errors;
}

StringRef suggestName(Context &ctx, StringRef name) {
  if (!isWorthSearching(ctx))
    return {};
  Suggester suggester(ctx, name);
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent)
    suggester.considerScope(scope);
  for (ModuleDecl *module : ctx.modules)
    if (seesModule(ctx, getCurrentModule(ctx), module))
      suggester.considerMembers(module);
  return suggester.getResult();
}

StringRef suggestMember(Context &ctx, Type *type, StringRef name) {
  if (!isWorthSearching(ctx))
    return {};
  Suggester suggester(ctx, name);
  suggester.considerType(type);
  return suggester.getResult();
}

} // namespace shader::frontend
