// What IR generation asks of syntax, without the checker's help.

#include "Queries.h"

namespace shader::frontend {

static bool isSpellingOf(StringRef written, StringRef name) {
  if (!name.consume_front("vk::"))
    return written.equals_insensitive(name);
  return (written.consume_front("vk::") || written.consume_front("vk_") ||
          written.consume_front("gl::")) &&
         written == name;
}

Attribute *findAttribute(const Modifiers &modifiers, StringRef name) {
  for (Attribute *attribute : modifiers.attributes)
    if (isSpellingOf(attribute->name, name))
      return attribute;
  return nullptr;
}

StringRef getWord(const Attribute *attribute, unsigned index) {
  if (!attribute || index >= attribute->arguments.size())
    return {};
  if (auto *name = dyn_cast<NameExpr>(attribute->arguments[index]))
    return name->name;
  auto *text = dyn_cast<StringLiteralExpr>(attribute->arguments[index]);
  return text ? text->value : StringRef();
}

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
  if (isa_and_present<NamespaceDecl, AggregateDecl, StorageDecl>(decl->parent))
    return getQualifiedName(decl->parent) + "." + name;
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

bool isImmutable(const VarDeclBase *variable) {
  const auto *decl = dyn_cast<VarDecl>(variable);
  return variable->has(Modifier::Const) || variable->has(Modifier::Constexpr) ||
         (decl && decl->isLet);
}

Storage getStorage(const VarDeclBase *variable) {
  const auto *decl = dyn_cast<VarDecl>(variable);
  if (!decl)
    return Storage::Automatic;
  if (findAttribute(decl, "vk::constant_id") ||
      findAttribute(decl, "SpecializationConstant") ||
      findAttribute(decl, "vk::specialization_constant"))
    return Storage::SpecializationConstant;
  if (decl->has(Modifier::GroupShared))
    return Storage::GroupShared;
  bool isConst = isImmutable(decl);
  if (!isa_and_present<ContainerDecl>(decl->parent))
    return decl->has(Modifier::Static) && !isConst ? Storage::Static
                                                   : Storage::Automatic;
  if (decl->has(Modifier::Static))
    return isConst ? Storage::Constant : Storage::Static;
  if (decl->isMember())
    return Storage::Automatic;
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
                   derivative->mode != DerivativeMode::Forward
               ? Direction::In
               : primal;
  }
  DeclRef method = getPrimal(callee);
  return method ? cast<FunctionDecl>(method.decl)->getThisDirection()
                : Direction::In;
}

bool isModifiedBy(const Val *type, Modifier modifier) {
  return isa<ModifiedType>(type) && (type->number & maskOf(modifier)) != 0;
}

Direction getPassing(const Val *param) {
  if (isModifiedBy(param, Modifier::Ref))
    return Direction::Ref;
  if (!isModifiedBy(param, Modifier::Out))
    return Direction::In;
  return isModifiedBy(param, Modifier::In) ? Direction::InOut : Direction::Out;
}

bool isUnsized(const ParamDecl *param) {
  const auto *array = dyn_cast<ArrayType>(param->type);
  return array && array->isUnsized();
}

bool isIntegral(const Val *type) {
  if (std::optional<ScalarKind> kind = getScalarKind(type))
    return !isFloatingPoint(*kind);
  return isa<DeclType>(type) && isa<EnumDecl>(type->decl);
}

SmallVector<DeclType *, 2> getConjuncts(Val *existential) {
  if (!isa<ConjunctionType>(existential))
    return {cast<DeclType>(existential)};
  SmallVector<DeclType *, 2> interfaces;
  for (Val *operand : existential->operands)
    interfaces.push_back(cast<DeclType>(operand));
  return interfaces;
}

} // namespace shader::frontend
