// Which declarations may stand inside which, and the entry to validation.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

#include <bit>

using namespace shader::frontend;

static Sites getVariableSite(Decl *variable) {
  if (variable->isMember())
    return variable->has(Modifier::Static) ? site::StaticField : site::Field;
  return isa<ContainerDecl>(variable->parent) ? site::Global : site::Local;
}

Sites shader::frontend::getSite(Decl *decl) {
  // In the order of DeclKind.
  static constexpr Sites sites[] = {
      site::Module,         site::Namespace,    site::Struct,
      site::Enum,           site::Interface,    site::Extension,
      site::Function,       site::Constructor,  site::Accessor,
      site::Subscript,      site::Property,     site::Global,
      site::Param,          site::EnumCase,     site::TypeAlias,
      site::AssociatedType, site::GenericParam, site::Directive,
      site::Import,         site::Directive,    site::Directive};
  static_assert(std::size(sites) ==
                static_cast<size_t>(DeclKind::StaticAssert) + 1);
  return isa<VarDecl>(decl) ? getVariableSite(decl)
                            : sites[static_cast<size_t>(decl->kind)];
}

StringRef shader::frontend::describeSite(Sites site) {
  // clang-format off
  static constexpr llvm::StringLiteral names[] = {
      "a namespace", "a struct", "an enum", "an interface", "an extension",
      "a function", "a constructor", "an accessor", "a subscript", "a property",
      "a global variable", "a field", "a static field", "a local variable",
      "a parameter", "an enum case", "a type alias", "an associated type",
      "a generic parameter", "an import", "the global scope", "a directive",
      "a loop", "an 'if'", "a 'switch'", "this statement"};
  // clang-format on
  static_assert(site::Statement == 1 << (std::size(names) - 1));
  return names[std::countr_zero(site)];
}

/// Where a declaration of the kind `member` may stand.
static Sites getAllowedParents(Sites member) {
  constexpr Sites global = site::Module | site::Namespace;
  constexpr Sites types = site::Struct | site::Extension | site::Enum;
  switch (member) {
  case site::Namespace:
  case site::Interface:
  case site::Extension:
    return global;
  case site::Constructor:
  case site::Subscript:
    return types | site::Interface;
  case site::Property:
    return global | types | site::Interface;
  case site::Field:
    return site::Struct | site::Interface;
  case site::AssociatedType:
    return site::Interface;
  case site::Struct:
  case site::Enum:
  case site::TypeAlias:
    return ~site::Interface;
  default:
    return site::AnyDecl;
  }
}

static void validateRequirement(Context &ctx, Decl *decl) {
  if (auto *variable = dyn_cast<VarDecl>(decl)) {
    if (!decl->has(Modifier::Static) || !decl->has(Modifier::Const))
      ctx.report(decl->loc, diag::fieldInInterface, decl->name);
    else if (variable->init)
      ctx.report(decl->loc, diag::requirementInitializer, decl->name);
  } else if (auto *constructor = dyn_cast<ConstructorDecl>(decl)) {
    if (constructor->hasBody())
      ctx.report(decl->loc, diag::constructorRequirementBody);
  } else if (auto *storage = dyn_cast<StorageDecl>(decl)) {
    auto hasBody = [](AccessorDecl *accessor) { return accessor->hasBody(); };
    const auto *defined = llvm::find_if(storage->accessors, hasBody);
    if (defined != storage->accessors.end() &&
        !llvm::all_of(storage->accessors, hasBody))
      ctx.report((*defined)->loc, diag::partialDefaultAccessors);
  }
}

void shader::frontend::validatePlacement(Context &ctx, Decl *decl) {
  Sites parent = getSite(decl->parent);
  if (!(getAllowedParents(getSite(decl)) & parent)) {
    ctx.report(decl->loc, diag::misplacedDeclaration,
               describeSite(getSite(decl)), describeSite(parent));
    return;
  }
  if (decl->isRequirement())
    validateRequirement(ctx, decl);
  auto *constructor = dyn_cast<ConstructorDecl>(decl);
  if (constructor && parent == site::Extension && constructor->params.empty())
    ctx.report(decl->loc, diag::defaultConstructorInExtension);
}

void shader::frontend::validateDecl(Context &ctx, Decl *decl) {
  ctx.observe(&Observer::declared, decl);
  if (!decl->parent || decl->has(Modifier::Synthesized) ||
      decl->parent->has(Modifier::Synthesized))
    return;
  validatePlacement(ctx, decl);
  validateModifiers(ctx, decl);
  validateRedeclaration(ctx, decl);
  validateVisibility(ctx, decl);
  if (auto *variable = dyn_cast<VarDeclBase>(decl))
    validateVariable(ctx, variable);
  else if (auto *callable = dyn_cast<CallableDecl>(decl))
    validateCallable(ctx, callable);
  else if (auto *aggregate = dyn_cast<AggregateDecl>(decl))
    validateAggregate(ctx, aggregate);
}
