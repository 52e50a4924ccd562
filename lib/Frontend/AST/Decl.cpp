// Queries on declarations that need no checking.

#include "ShaderDialect/Frontend/AST/Decl.h"

#include "ShaderDialect/Frontend/AST/Expr.h"

using namespace shader::frontend;

Attribute *Modifiers::find(StringRef name) const {
  for (Attribute *attribute : attributes)
    if (attribute->name == name)
      return attribute;
  return nullptr;
}

StringRef shader::frontend::getWord(const Attribute *attribute,
                                    unsigned index) {
  if (!attribute || index >= attribute->arguments.size())
    return {};
  if (auto *name = dyn_cast<NameExpr>(attribute->arguments[index]))
    return name->name;
  auto *text = dyn_cast<StringLiteralExpr>(attribute->arguments[index]);
  return text ? text->value : StringRef();
}

ModuleDecl *Decl::getModule() {
  Decl *decl = this;
  while (decl->parent)
    decl = decl->parent;
  return cast<ModuleDecl>(decl);
}

bool Decl::isMember() const {
  return isa_and_present<AggregateDecl>(parent) && !isa<GenericParamDecl>(this);
}

bool Decl::isInstanceMember() const {
  if (isa<AccessorDecl>(this))
    return parent->isInstanceMember();
  return isa<VarDecl, FuncDecl, StorageDecl>(this) && isMember() &&
         !has(Modifier::Static);
}

bool Decl::isRequirement() const {
  if (isa<AccessorDecl>(this))
    return parent->isRequirement();
  return isa<CallableDecl, VarDecl, AssociatedTypeDecl>(this) &&
         isa<InterfaceDecl>(parent);
}

void ContainerDecl::addMember(Decl *member) {
  member->parent = this;
  members.push_back(member);
}

void ContainerDecl::setMembers(ArrayRef<Decl *> replacement) {
  members.assign(replacement.begin(), replacement.end());
  membersByName.clear();
  indexedMembers = 0;
}

ArrayRef<Decl *> ContainerDecl::lookup(StringRef memberName) {
  // Indexing is put off, since most of the core library is never looked into.
  for (; indexedMembers < members.size(); ++indexedMembers)
    if (Decl *member = members[indexedMembers]; !member->name.empty())
      membersByName[member->name].push_back(member);
  auto found = membersByName.find(memberName);
  if (found == membersByName.end())
    return {};
  return found->second;
}

bool shader::frontend::isAutomatic(const Decl *decl) {
  return isa<ParamDecl>(decl) ||
         (isa<VarDecl>(decl) && isa<FunctionDecl>(decl->parent) &&
          !decl->has(Modifier::Static) && !decl->has(Modifier::GroupShared));
}

bool shader::frontend::isConstant(const VarDeclBase *variable) {
  const auto *declared = dyn_cast<VarDecl>(variable);
  return variable->has(Modifier::Const) ||
         (declared && (declared->isLet || declared->has(Modifier::Constexpr)));
}

bool shader::frontend::isSpecializationConstant(const Decl *decl) {
  return decl->findAttribute("SpecializationConstant") ||
         decl->findAttribute("vk::specialization_constant") ||
         decl->findAttribute("vk::constant_id");
}

bool shader::frontend::isPushConstant(const Decl *decl) {
  return decl->findAttribute("vk::push_constant") ||
         decl->findAttribute("push_constant");
}

Direction ParamDecl::getDirection() const {
  if (has(Modifier::Ref))
    return Direction::Ref;
  if (has(Modifier::ConstRef))
    return Direction::ConstRef;
  if (has(Modifier::Out))
    return has(Modifier::In) ? Direction::InOut : Direction::Out;
  return Direction::In;
}

Attribute *FunctionDecl::findInheritedAttribute(StringRef attribute) const {
  Attribute *own = findAttribute(attribute);
  return own || !isa<AccessorDecl>(this) ? own
                                         : parent->findAttribute(attribute);
}

Direction FunctionDecl::getThisDirection() const {
  if (findAttribute("mutating"))
    return Direction::InOut;
  if (findAttribute("__ref"))
    return Direction::Ref;
  if (findAttribute("constref"))
    return Direction::ConstRef;
  const auto *accessor = dyn_cast<AccessorDecl>(this);
  if (accessor && accessor->accessorKind != AccessorKind::Get &&
      !findAttribute("nonmutating"))
    return Direction::InOut;
  return Direction::In;
}

AccessorDecl *StorageDecl::findAccessor(AccessorKind accessorKind) const {
  for (AccessorDecl *accessor : accessors)
    if (accessor->accessorKind == accessorKind)
      return accessor;
  return nullptr;
}
