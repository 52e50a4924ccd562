// The rules for `dyn interface`, which promises that its values are plain data
// and that its methods can be called through a table.

#include "Decls/Decls.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

/// Earlier versions only restrict the fields of conforming structs.
static bool isStrict(Decl *decl) {
  return decl->getModule()->languageVersion >= 2026;
}

/// What a `dyn interface` cannot have that `member` is, or empty.
static StringRef describeForbiddenMember(Decl *member) {
  if (isa<AssociatedTypeDecl>(member))
    return "an associated type";
  if (!isa<FuncDecl>(member))
    return {};
  if (member->isGeneric())
    return "a generic method";
  if (member->findAttribute("mutating"))
    return "a [mutating] method";
  return member->findAttribute("Differentiable") ? "a [Differentiable] method"
                                                 : "";
}

static void validateInterface(Context &ctx, InterfaceDecl *decl) {
  if (decl->isGeneric())
    ctx.report(decl->loc, diag::dynInterfaceHas, "generic parameters");
  for (Decl *member : decl->members)
    if (StringRef what = describeForbiddenMember(member); !what.empty())
      ctx.report(member->loc, diag::dynInterfaceHas, what);
  for (ConstraintDecl *base : decl->bases)
    if (isInheritance(base) && !base->bound->decl->has(Modifier::Dyn))
      ctx.report(decl->loc, diag::dynInterfaceHas, "a base that is not 'dyn'");
}

static bool isNotPlainData(Type *type) {
  auto *array = dyn_cast<ArrayType>(type);
  StructDecl *decl = getStructDecl(type);
  return isResource(type) || (array && array->isUnsized()) ||
         (decl && decl->findAttribute("__NonCopyableType"));
}

void shader::frontend::validateDynInterfaces(Context &ctx,
                                             AggregateDecl *aggregate) {
  if (auto *decl = dyn_cast<InterfaceDecl>(aggregate)) {
    if (decl->has(Modifier::Dyn) && isStrict(decl))
      validateInterface(ctx, decl);
    return;
  }
  const auto *base = llvm::find_if(aggregate->bases, [](ConstraintDecl *entry) {
    return isa_and_present<DeclType>(entry->bound) &&
           entry->bound->decl->has(Modifier::Dyn);
  });
  if (base == aggregate->bases.end())
    return;
  Val *interface = (*base)->bound;
  if (isStrict(aggregate) &&
      (isa<ExtensionDecl>(aggregate) || aggregate->isGeneric()))
    ctx.report(aggregate->loc, diag::indirectDynConformance, interface);
  if (auto *decl = dyn_cast<StructDecl>(aggregate))
    for (VarDecl *field : getFields(ctx, decl))
      if (Type *part = findStoredType(ctx, field->type, isNotPlainData))
        ctx.report(field->loc, diag::dynFieldNotData, part, interface);
}
