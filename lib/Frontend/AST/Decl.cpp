// Queries on declarations that need no checking.

#include "ShaderDialect/Frontend/AST/Decl.h"

using namespace shader::frontend;

Attribute *Modifiers::find(StringRef name) const {
  for (Attribute *attribute : attributes)
    if (attribute->name == name)
      return attribute;
  return nullptr;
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

Direction ParamDecl::getDirection() const {
  if (has(Modifier::Ref))
    return Direction::Ref;
  if (has(Modifier::ConstRef))
    return Direction::ConstRef;
  if (has(Modifier::Out))
    return has(Modifier::In) ? Direction::InOut : Direction::Out;
  return Direction::In;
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
