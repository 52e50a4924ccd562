// Where each keyword modifier may stand, and the rules of visibility.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

static StringRef getKeyword(Modifier modifier) {
  switch (modifier) {
#define KEYWORD(name, spelling)
#define MODIFIER(name, spelling)                                               \
  case Modifier::name:                                                         \
    return spelling;
#include "ShaderDialect/Frontend/Lex/Keywords.def"
  default:
    return {};
  }
}

/// A modifier that is not listed may stand anywhere.
static constexpr std::pair<Modifier, Sites> allowedSites[] = {
    {Modifier::Static, site::Variable | site::Callable},
    {Modifier::Const, site::Variable | site::Callable},
    {Modifier::In, site::Param | site::Global},
    {Modifier::Out, site::Param | site::Global},
    {Modifier::Ref, site::Param},
    {Modifier::ConstRef, site::Param},
    {Modifier::GroupShared,
     site::Global | site::StaticField | site::Param | site::Local},
    {Modifier::Uniform, site::Global | site::Field | site::Param},
    {Modifier::Inline, site::Callable},
    {Modifier::Override, site::Callable},
    {Modifier::Prefix, site::Function},
    {Modifier::Postfix, site::Function},
    {Modifier::Dyn, site::Interface | site::Variable | site::Callable},
    {Modifier::Exported, site::Import},
    {Modifier::NoInterpolation, site::Variable & ~site::Local},
    {Modifier::NoPerspective, site::Variable & ~site::Local},
    {Modifier::Centroid, site::Variable & ~site::Local},
    {Modifier::Linear, site::Variable & ~site::Local},
    {Modifier::Sample, site::Variable & ~site::Local},
    {Modifier::Point, site::Param | site::Global},
    {Modifier::Line, site::Param | site::Global},
    {Modifier::Triangle, site::Param | site::Global},
    {Modifier::LineAdj, site::Param | site::Global},
    {Modifier::TriangleAdj, site::Param | site::Global},
    {Modifier::Vertices, site::Param},
    {Modifier::Indices, site::Param},
    {Modifier::Primitives, site::Param},
    {Modifier::Payload, site::Param},
    {Modifier::Volatile, site::Variable & ~site::Local},
    {Modifier::ReadOnly, site::Variable & ~site::Local},
    {Modifier::WriteOnly, site::Variable & ~site::Local},
    {Modifier::GloballyCoherent,
     (site::Variable & ~site::Local) | site::TypeAlias},
};

static constexpr std::pair<Modifier, Modifier> exclusive[] = {
    {Modifier::Public, Modifier::Internal},
    {Modifier::Public, Modifier::Private},
    {Modifier::Internal, Modifier::Private},
    {Modifier::RowMajor, Modifier::ColumnMajor},
    {Modifier::Unorm, Modifier::Snorm},
    {Modifier::NoInterpolation, Modifier::Linear},
    {Modifier::NoInterpolation, Modifier::NoPerspective},
    {Modifier::Centroid, Modifier::Sample},
    {Modifier::Static, Modifier::Uniform},
    {Modifier::GroupShared, Modifier::Uniform},
    {Modifier::Out, Modifier::Ref},
    {Modifier::Out, Modifier::ConstRef},
    {Modifier::Ref, Modifier::ConstRef},
    {Modifier::Prefix, Modifier::Postfix},
};

void shader::frontend::validateModifiers(Context &ctx, Decl *decl) {
  if (!decl->modifiers.mask)
    return;
  Sites site = getSite(decl);
  for (auto [modifier, sites] : allowedSites) {
    bool isAllowed =
        (sites & site) &&
        (modifier != Modifier::Override || site == site::Accessor ||
         (decl->isMember() && !decl->isRequirement() &&
          site != site::Constructor));
    if (modifier == Modifier::GroupShared && site == site::Local)
      isAllowed = decl->has(Modifier::Static);
    if (decl->has(modifier) && !isAllowed)
      ctx.report(decl->loc, diag::misplacedModifier, getKeyword(modifier),
                 decl->isRequirement() ? "an interface requirement"
                                       : describeSite(site));
  }
  for (auto [first, second] : exclusive)
    if (decl->has(first) && decl->has(second))
      ctx.report(decl->loc, diag::conflictingModifiers, getKeyword(first),
                 getKeyword(second));
  if (uint64_t roles = decl->modifiers.mask & roleModifiers;
      llvm::popcount(roles) > 1)
    ctx.report(decl->loc, diag::conflictingModifiers,
               getKeyword(static_cast<Modifier>(llvm::countr_zero(roles))),
               getKeyword(static_cast<Modifier>(llvm::bit_width(roles) - 1)));
}

/// The first type that `val` mentions which is not public.
static Val *findHiddenType(Val *val, llvm::DenseSet<Val *> &seen) {
  if (!seen.insert(val).second)
    return nullptr;
  // The struct of a `cbuffer` has no name to hide.
  if (isa<DeclType>(val) && !val->decl->name.empty() &&
      getVisibility(val->decl) != Modifier::Public)
    return val;
  for (Val *operand : val->operands)
    if (Val *hidden = findHiddenType(operand, seen))
      return hidden;
  return nullptr;
}

static SmallVector<Type *> getSignatureTypes(Decl *decl) {
  if (auto *variable = dyn_cast<VarDecl>(decl))
    return {variable->type};
  if (auto *alias = dyn_cast<TypeAliasDecl>(decl))
    return {alias->type};
  auto *callable = dyn_cast<CallableDecl>(decl);
  if (!callable || isa<AccessorDecl>(decl))
    return {};
  SmallVector<Type *> types;
  if (!isa<ConstructorDecl>(decl))
    types.push_back(callable->resultType);
  for (ParamDecl *param : callable->params)
    types.push_back(param->type);
  if (auto *function = dyn_cast<FunctionDecl>(decl);
      function && function->errorType)
    types.push_back(function->errorType);
  return types;
}

void shader::frontend::validateVisibility(Context &ctx, Decl *decl) {
  Decl *parent = decl->parent;
  if (decl->has(Modifier::Private) &&
      !isa<StructDecl, ExtensionDecl, EnumDecl, StorageDecl>(parent))
    ctx.report(decl->loc, diag::privateOutsideType);
  bool isPublic = decl->has(Modifier::Public) ||
                  (decl->isRequirement() && parent->has(Modifier::Public) &&
                   getVisibility(decl) == Modifier::Public);
  if (!isPublic || !isa<ContainerDecl>(parent))
    return;
  if (auto *extension = dyn_cast<ExtensionDecl>(parent);
      extension && !extension->has(Modifier::Public) &&
      getStructDecl(extension->selfType))
    parent = extension->selfType->decl;
  if (isa<StructDecl, InterfaceDecl>(parent) && !parent->name.empty() &&
      getVisibility(parent) != Modifier::Public) {
    ctx.report(decl->loc, diag::moreVisibleThanParent, decl->name,
               parent->name);
    return;
  }
  llvm::DenseSet<Val *> seen;
  for (Type *type : getSignatureTypes(decl))
    if (Val *hidden = findHiddenType(type, seen))
      ctx.report(decl->loc, diag::lessVisibleType, decl->name, hidden);
}
