// The rules for structs, interfaces and extensions, and the search through what
// a type stores.

#include "Caches.h"
#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"
#include "ShaderDialect/Support/Limits.h"

using namespace shader;
using namespace shader::frontend;

/// The types of the elements or the fields that a `type` holds in place.
static SmallVector<Type *> getStoredTypes(Context &ctx, Type *type) {
  if (auto *array = dyn_cast<ArrayType>(type))
    return {array->getElement()};
  SmallVector<Type *> types;
  if (auto *tuple = dyn_cast<TupleType>(type)) {
    if (isa<Pack>(tuple->getElements()))
      for (Val *element : tuple->getElements()->operands)
        types.push_back(stripModifiers(element));
  } else if (StructDecl *decl = getStructDecl(type)) {
    DeclRef ref = cast<DeclType>(type)->getRef();
    for (VarDecl *field : getFields(ctx, decl))
      types.push_back(getValueType(ctx, ref.with(field)));
  }
  return types;
}

Type *
shader::frontend::findStoredType(Context &ctx, Type *type,
                                 llvm::function_ref<bool(Type *)> matches) {
  // A struct that holds ever larger instances of itself has no end.
  SmallVector<std::pair<Type *, unsigned>> pending = {{type, 0}};
  llvm::SmallDenseSet<Type *, 8> seen = {type};
  while (!pending.empty()) {
    auto [next, depth] = pending.pop_back_val();
    if (matches(next))
      return next;
    if (depth > limits::nesting)
      return nullptr;
    for (Type *part : getStoredTypes(ctx, next))
      if (seen.insert(part).second)
        pending.emplace_back(part, depth + 1);
  }
  return nullptr;
}

/// Whether a value of `type` has an end. `path` holds the types around it.
static bool isFinite(Context &ctx, Type *type, llvm::DenseSet<Type *> &path) {
  if (ctx.caches->finiteTypes.contains(type))
    return true;
  if (path.size() > limits::nesting || !path.insert(type).second)
    return false;
  bool result = llvm::all_of(getStoredTypes(ctx, type), [&](Type *part) {
    return isFinite(ctx, part, path);
  });
  path.erase(type);
  // A fault is reported once, so that those who hold the type stay quiet.
  ctx.caches->finiteTypes.insert(type);
  return result;
}

bool shader::frontend::isUnsized(Context &ctx, Type *type) {
  for (unsigned depth = 0; depth < limits::nesting; ++depth) {
    if (auto *array = dyn_cast<ArrayType>(type))
      return array->isUnsized();
    SmallVector<Type *> parts = getStoredTypes(ctx, type);
    if (parts.empty())
      break;
    type = parts.back();
  }
  return false;
}

static void validateFields(Context &ctx, StructDecl *decl) {
  llvm::DenseSet<Type *> path;
  if (!isFinite(ctx, decl->selfType, path)) {
    ctx.report(decl->loc, diag::recursiveStruct, decl->name);
    return;
  }
  SmallVector<VarDecl *> fields = getFields(ctx, decl);
  for (VarDecl *field : fields) {
    if (field != fields.back() && isUnsized(ctx, field->type))
      ctx.report(field->loc, diag::unsizedFieldNotLast, field->name);
    if (Attribute *link = field->findAttribute("DerivativeMember");
        link && !decl->isGeneric() && !getDifferentialType(ctx, decl->selfType))
      ctx.report(link->loc, diag::derivativeMemberNotDifferentiable,
                 decl->name);
  }
}

static void validateDifferentiable(Context &ctx, AggregateDecl *decl) {
  Type *type = decl->selfType;
  if (findWitness(ctx, type, Builtin::IDifferentiablePtrType))
    ctx.report(decl->loc, diag::valueAndPointerDifferentiable, type);
  Type *first = getDifferentialType(ctx, type);
  Type *second = first ? getDifferentialType(ctx, first) : nullptr;
  if (second && second != first && !second->hasError)
    ctx.report(decl->loc, diag::differentialNotItsOwn, first, second);
}

void shader::frontend::validateAggregate(Context &ctx,
                                         AggregateDecl *aggregate) {
  if (auto *decl = dyn_cast<StructDecl>(aggregate))
    validateFields(ctx, decl);
  if (isa<ExtensionDecl>(aggregate) && isa<ParamType>(aggregate->selfType) &&
      aggregate->generics && aggregate->generics->constraints.empty())
    ctx.report(aggregate->loc, diag::extendsEveryType, aggregate->selfType);
  validateDynInterfaces(ctx, aggregate);
  if (isa<EnumDecl, InterfaceDecl>(aggregate))
    return;
  bool isSealed = false;
  for (ConstraintDecl *base : aggregate->bases) {
    auto *bound = dyn_cast_if_present<DeclType>(base->bound);
    if (!bound)
      continue;
    if (getBuiltin(bound) == Builtin::IDifferentiable)
      validateDifferentiable(ctx, aggregate);
    if (!isSealed && bound->decl->findAttribute("sealed") &&
        bound->decl->getModule() != aggregate->getModule()) {
      ctx.report(base->loc, diag::sealedBase, bound);
      isSealed = true;
    }
  }
}
