// Finds the declaration that defines a name: `extern` is matched with `export`,
// and a function with its variants for particular targets.

#include "ModuleEmitter.h"

#include "ShaderDialect/Frontend/FrontendOptions.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

using namespace shader::frontend;

static bool haveSameParams(const FunctionDecl *lhs, const FunctionDecl *rhs) {
  return llvm::equal(lhs->params, rhs->params,
                     [](ParamDecl *left, ParamDecl *right) {
                       // Each function has its own generic parameters, so those
                       // match by name.
                       return left->type == right->type ||
                              left->type->str() == right->type->str();
                     });
}

void ModuleEmitter::collectExports() {
  for (ModuleDecl *user : program.getModules())
    forEachMember(user, [&](Decl *member) {
      if (member->has(Modifier::Export))
        exports[getQualifiedName(member)].push_back(member);
      hasTargetVariants |=
          member->findAttribute("__specialized_for_target") != nullptr;
    });
}

/// The definitions that share the signature of `function`, if any of them is
/// for one target. The one for all other targets comes first.
SmallVector<FunctionDecl *>
ModuleEmitter::getTargetVariants(FunctionDecl *function) {
  auto *container = dyn_cast<ContainerDecl>(function->parent);
  auto isVariant = [](Decl *decl) {
    return decl->findAttribute("__specialized_for_target") != nullptr;
  };
  if (!container || (!hasTargetVariants && !function->getModule()->isCore) ||
      llvm::none_of(container->lookup(function->name), isVariant))
    return {};
  SmallVector<FunctionDecl *> variants;
  for (Decl *member : SmallVector<Decl *>(container->lookup(function->name))) {
    ensureSignature(checker, member);
    if (auto *other = dyn_cast<FunctionDecl>(member);
        other && haveSameParams(function, other))
      variants.push_back(other);
  }
  llvm::sort(variants, [&](FunctionDecl *lhs, FunctionDecl *rhs) {
    return std::tuple(isVariant(lhs), !lhs->hasBody(), lhs->loc) <
           std::tuple(isVariant(rhs), !rhs->hasBody(), rhs->loc);
  });
  return llvm::any_of(variants, isVariant) ? variants
                                           : SmallVector<FunctionDecl *>();
}

Decl *ModuleEmitter::getDefiningDecl(Decl *decl) {
  auto *function = dyn_cast<FunctionDecl>(decl);
  if (function)
    ensureSignature(checker, function);
  if (decl->has(Modifier::Extern))
    for (Decl *exported : exports.lookup(getQualifiedName(decl)))
      if (exported->kind == decl->kind &&
          (!function || haveSameParams(function, cast<FunctionDecl>(exported))))
        return exported;
  if (!function)
    return decl;
  if (SmallVector<FunctionDecl *> variants = getTargetVariants(function);
      !variants.empty())
    return variants.front();
  return function->definition ? function->definition : function;
}

Type *ModuleEmitter::getLinkedType(Val *type) {
  StructDecl *decl = getStructDecl(type);
  if (!decl)
    return nullptr;
  auto *definition = cast<StructDecl>(getDefiningDecl(decl));
  if (Type *linked =
          definition->aliasType ? definition->aliasType : definition->selfType;
      linked && linked != decl->selfType)
    return cast<Type>(resolve(linked, {definition, type->operands}));
  if (decl->has(Modifier::Extern) && !decl->hasBody &&
      !options.emitAllFunctions)
    diags.report(decl->loc, diag::missingExport, decl->name);
  return nullptr;
}
