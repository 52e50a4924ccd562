// Queries on compile-time values that need no checking.

#include "ShaderDialect/Frontend/AST/Decl.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace shader::frontend {

GenericParamDecl *ParamType::getParam() const {
  return cast<GenericParamDecl>(decl);
}

GenericParamDecl *ParamInt::getParam() const {
  return cast<GenericParamDecl>(decl);
}

ConstraintDecl *Witness::getConstraint() const {
  return cast<ConstraintDecl>(decl);
}

bool isPack(const Val *val) {
  if (isa<ParamType, ParamInt>(val))
    return cast<GenericParamDecl>(val->decl)->isPack;
  return isa<Pack, Expansion, PackSlice>(val);
}

bool holdsIntegers(const Val *val) {
  if (isa<Pack, Expansion, PackSlice>(val))
    return !val->operands.empty() && holdsIntegers(val->operands[0]);
  return isa<IntVal>(val);
}

std::optional<int64_t> getConstant(const Val *val) {
  if (isa_and_present<ConstantInt>(val))
    return val->number;
  return std::nullopt;
}

bool isExistential(const Val *val) {
  return isa<ConjunctionType>(val) ||
         (isa<DeclType>(val) && isa<InterfaceDecl>(val->decl));
}

Type *stripModifiers(Val *type) {
  if (auto *modified = dyn_cast<ModifiedType>(type))
    return modified->getBase();
  return cast<Type>(type);
}

bool isNoDiff(const Val *type) {
  return isa<ModifiedType>(type) && (type->number & maskOf(Modifier::NoDiff));
}

uint64_t getDirectionMask(Direction direction) {
  static constexpr uint64_t masks[] = {
      0, maskOf(Modifier::Out), maskOf(Modifier::In) | maskOf(Modifier::Out),
      maskOf(Modifier::Ref), maskOf(Modifier::ConstRef)};
  return masks[static_cast<size_t>(direction)];
}

Direction getDirection(const Val *funcTypeParam) {
  uint64_t mask = isa<ModifiedType>(funcTypeParam) ? funcTypeParam->number : 0;
  for (Direction direction :
       {Direction::Ref, Direction::ConstRef, Direction::InOut, Direction::Out})
    if ((mask & getDirectionMask(direction)) == getDirectionMask(direction))
      return direction;
  return Direction::In;
}

StructDecl *getStructDecl(const Val *type) {
  return isa<DeclType>(type) ? dyn_cast<StructDecl>(type->decl) : nullptr;
}

EnumDecl *getEnumDecl(const Val *type) {
  return isa<DeclType>(type) ? dyn_cast<EnumDecl>(type->decl) : nullptr;
}

SmallVector<DeclType *, 2> getInterfaces(Val *existential) {
  if (auto *interface = dyn_cast<DeclType>(existential))
    return {interface};
  return llvm::map_to_vector<2>(existential->operands,
                                [](Val *part) { return cast<DeclType>(part); });
}

bool mentions(Val *val, llvm::function_ref<bool(Val *)> predicate) {
  llvm::SmallPtrSet<Val *, 8> seen;
  for (SmallVector<Val *, 4> pending{val}; !pending.empty();) {
    Val *next = pending.pop_back_val();
    if (predicate(next))
      return true;
    if (!next->operands.empty() && seen.insert(next).second)
      llvm::append_range(pending, next->operands);
  }
  return false;
}

} // namespace shader::frontend
