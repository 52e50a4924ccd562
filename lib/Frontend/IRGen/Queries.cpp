// What IR generation asks of syntax, without the checker's help.

#include "Queries.h"

namespace shader::frontend {

static StringRef getOwnName(Decl *decl) {
  if (auto *extension = dyn_cast<ExtensionDecl>(decl)) {
    Decl *target = extension->selfType ? extension->selfType->decl : nullptr;
    return target ? target->name : "extension";
  }
  if (isa<ConstructorDecl>(decl))
    return "init";
  if (isa<SubscriptDecl>(decl))
    return "subscript";
  return decl->name.empty() ? "Unnamed" : decl->name;
}

std::string getQualifiedName(Decl *decl) {
  std::string name(getOwnName(decl));
  Decl *parent = decl->parent;
  while (isa_and_present<NamespaceDecl>(parent) && parent->name.empty())
    parent = parent->parent;
  if (isa_and_present<NamespaceDecl, AggregateDecl, StorageDecl>(parent))
    return getQualifiedName(parent) + "." + name;
  return name;
}

void forEachMember(ContainerDecl *container,
                   llvm::function_ref<void(Decl *)> visit) {
  // Visiting may make the checker synthesize more members.
  for (size_t index = 0, count = container->members.size(); index != count;
       ++index) {
    Decl *member = container->members[index];
    visit(member);
    if (auto *nested = dyn_cast<ContainerDecl>(member))
      forEachMember(nested, visit);
    else if (auto *storage = dyn_cast<StorageDecl>(member))
      llvm::for_each(storage->accessors, visit);
  }
}

Storage getStorage(const VarDeclBase *variable) {
  const auto *decl = dyn_cast<VarDecl>(variable);
  if (!decl)
    return Storage::Automatic;
  if (isSpecializationConstant(decl))
    return Storage::SpecializationConstant;
  if (decl->has(Modifier::GroupShared))
    return Storage::GroupShared;
  bool isConst = isConstant(decl);
  if (!isa_and_present<ContainerDecl>(decl->parent))
    return decl->has(Modifier::Static) && !isConst ? Storage::Static
                                                   : Storage::Automatic;
  if (decl->has(Modifier::Static))
    return isConst ? Storage::Constant : Storage::Static;
  if (decl->isMember())
    return Storage::Automatic;
  if ((decl->has(Modifier::In) || decl->has(Modifier::Out)) &&
      !decl->has(Modifier::Uniform))
    return Storage::Varying;
  return isConst && decl->init && !decl->has(Modifier::Uniform)
             ? Storage::Constant
             : Storage::Uniform;
}

StringRef getIntrinsicName(const FunctionDecl *function) {
  return getWord(function->findAttribute("__intrinsic_op"));
}

bool hasCustomDerivative(const FunctionDecl *function) {
  return function->forwardDerivative || function->backwardDerivative ||
         function->primalSubstitute;
}

bool hasImpliedDerivative(FunctionDecl *function) {
  const auto *accessor = dyn_cast<AccessorDecl>(function);
  bool isSetter = accessor && accessor->accessorKind == AccessorKind::Set;
  return (isSetter ||
          function->findInheritedAttribute("__unsafeForceInlineEarly")) &&
         function->hasBody() && !function->isRequirement() &&
         !function->getModule()->isCore;
}

bool isRefAccessor(const FunctionDecl *function) {
  const auto *accessor = dyn_cast<AccessorDecl>(function);
  return accessor && accessor->accessorKind == AccessorKind::Ref;
}

DeclRef getPrimal(Expr *callee) {
  while (auto *derivative = dyn_cast<DifferentiateExpr>(callee))
    callee = derivative->operand;
  auto *named = dyn_cast<DeclRefExpr>(callee);
  return named && isa<FunctionDecl>(named->ref.decl) ? named->ref : DeclRef();
}

Direction getSelfDirection(Expr *callee) {
  if (auto *derivative = dyn_cast<DifferentiateExpr>(callee)) {
    Direction primal = getSelfDirection(derivative->operand);
    return primal == Direction::InOut &&
                   derivative->mode != DerivativeMode::Forward &&
                   derivative->mode != DerivativeMode::Apply
               ? Direction::In
               : primal;
  }
  DeclRef method = getPrimal(callee);
  return method ? cast<FunctionDecl>(method.decl)->getThisDirection()
                : Direction::In;
}

bool isUnsized(const ParamDecl *param) {
  const auto *array = dyn_cast<ArrayType>(param->type);
  return array && array->isUnsized();
}

bool isComposite(Val *type) {
  return !getScalarKind(getComponentType(stripModifiers(type)));
}

bool isIntegral(const Val *type) {
  if (std::optional<ScalarKind> kind = getScalarKind(type))
    return !isFloatingPoint(*kind);
  return getEnumDecl(type);
}

} // namespace shader::frontend
