// Finds the declaration that defines a name: `extern` is matched with `export`,
// and a function with its variants for particular targets.

#include "ModuleEmitter.h"

#include "ShaderDialect/Frontend/FrontendOptions.h"

using namespace shader::frontend;

/// Each function has its own generic parameters, so those match by name. An
/// export of `getDescriptorFromHandle` cannot know that of the library.
static bool areAlike(const Type *lhs, const Type *rhs) {
  if (lhs == rhs || !lhs->isDependent)
    return lhs == rhs;
  return lhs->str() == rhs->str() ||
         (lhs->decl == rhs->decl && rhs->isDependent && lhs->decl &&
          lhs->decl->name == "DescriptorHandle");
}

static bool haveSameParams(const FunctionDecl *lhs, const FunctionDecl *rhs) {
  return llvm::equal(lhs->params, rhs->params,
                     [](ParamDecl *left, ParamDecl *right) {
                       return areAlike(left->type, right->type) &&
                              isByReference(left->getDirection()) ==
                                  isByReference(right->getDirection());
                     });
}

void ModuleEmitter::noteLinkage(Decl *decl) {
  if (decl->has(Modifier::Export))
    exports[getQualifiedName(decl)].push_back(decl);
  hasTargetVariants |=
      decl->findAttribute("__specialized_for_target") != nullptr;
}

/// The `export`s that define the `extern` declaration `decl`.
SmallVector<Decl *, 1> ModuleEmitter::findExports(Decl *decl) {
  SmallVector<Decl *, 1> found = exports.lookup(getQualifiedName(decl));
  auto *function = dyn_cast<FunctionDecl>(decl);
  llvm::erase_if(found, [&](Decl *exported) {
    return exported->kind != decl->kind ||
           (function &&
            !haveSameParams(function, cast<FunctionDecl>(exported)));
  });
  return found;
}

/// The type of a variable, or a function's result; else null.
static Type *getLinkedValueType(Decl *decl) {
  if (auto *variable = dyn_cast<VarDecl>(decl))
    return variable->type;
  auto *function = dyn_cast<FunctionDecl>(decl);
  return function ? function->resultType : nullptr;
}

void ModuleEmitter::checkLink(Decl *decl) {
  SmallVector<Decl *, 1> found = findExports(decl);
  if (found.empty())
    return;
  Decl *first = found.front();
  Type *declared = getLinkedValueType(decl),
       *defined = getLinkedValueType(first);
  if (first->getModule() != found.back()->getModule()) {
    diags.report(found.back()->loc, diag::exportedTwice, decl->name);
    diags.report(first->loc, diag::otherLinkedDeclaration);
  } else if (declared && !areAlike(declared, defined)) {
    diags.report(first->loc, diag::exportOfOtherType, decl->name,
                 defined->str(), declared->str());
    diags.report(decl->loc, diag::otherLinkedDeclaration);
  }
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
    if (SmallVector<Decl *, 1> found = findExports(decl); !found.empty())
      return found.front();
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
