// Builds types, and gives the types of declarations.

#include "Types/Types.h"

#include "Caches.h"
#include "Decls/Decls.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"

namespace shader::frontend {

AggregateDecl *getBuiltinDecl(Context &ctx, Builtin builtin) {
  AggregateDecl *&decl = ctx.caches->builtinDecls[static_cast<size_t>(builtin)];
  if (!decl)
    loadCore(ctx, getName(builtin));
  if (!decl)
    llvm::reportFatalInternalError("the core library lacks " +
                                   getName(builtin));
  return decl;
}

Type *getBuiltinType(Context &ctx, Builtin builtin, ArrayRef<Val *> args) {
  Type *&plain = ctx.caches->plainBuiltinTypes[static_cast<size_t>(builtin)];
  if (plain)
    return plain;
  AggregateDecl *decl = getBuiltinDecl(ctx, builtin);
  if (!decl->isGeneric())
    return plain = ctx.ast.get<DeclType>(decl);
  ValList all(args);
  // Modifiers such as `unorm` and `row_major` mean nothing in these.
  if (builtin == Builtin::Vector || builtin == Builtin::Matrix ||
      builtin == Builtin::DifferentialPair)
    all.front() = stripModifiers(all.front());
  for (GenericParamDecl *param :
       ArrayRef(decl->generics->params).drop_front(args.size())) {
    ensureGenerics(ctx, decl);
    all.push_back(substitute(ctx, param->defaultValue, {decl, all}));
  }
  return ctx.ast.get<DeclType>(decl, all);
}

Type *getScalarType(Context &ctx, ScalarKind kind) {
  return getBuiltinType(
      ctx, static_cast<Builtin>(static_cast<unsigned>(Builtin::Bool) +
                                static_cast<unsigned>(kind)));
}

Type *getVectorType(Context &ctx, Type *element, IntVal *count) {
  return getBuiltinType(ctx, Builtin::Vector, {element, count});
}

Type *getMatrixType(Context &ctx, Type *element, IntVal *rows,
                    IntVal *columns) {
  return getBuiltinType(ctx, Builtin::Matrix, {element, rows, columns});
}

Type *getArrayType(Context &ctx, Type *element, IntVal *count) {
  return getBuiltinType(ctx, Builtin::Array, {element, count});
}

Type *getTupleType(Context &ctx, ArrayRef<Val *> elements) {
  return getBuiltinType(ctx, Builtin::Tuple, {getPack(ctx, elements)});
}

Type *withComponentType(Context &ctx, Type *shape, Type *component) {
  if (!isa<VectorType, MatrixType>(shape))
    return component;
  if (shape->operands[0] == component)
    return shape;
  ValList args(shape->operands);
  args[0] = component;
  return ctx.ast.get<DeclType>(shape->decl, args);
}

Type *getModifiedType(Context &ctx, Type *type, uint64_t mask) {
  if (isa<ModifiedType>(type))
    mask |= type->number;
  if (!mask || type->hasError)
    return type;
  return ctx.ast.get<ModifiedType>(nullptr, {stripModifiers(type)},
                                   static_cast<int64_t>(mask));
}

Val *getParamValue(Context &ctx, GenericParamDecl *param) {
  // This numbers the parameters.
  (void)getAllParams(ctx, param);
  if (param->isValue)
    return ctx.ast.get<ParamInt>(param);
  return ctx.ast.get<ParamType>(param);
}

/// The `checked` type of `ref.decl` for these arguments. It is null only while
/// that type is being worked out.
static Type *specialize(Context &ctx, Type *checked, DeclRef ref) {
  if (checked)
    return substitute(ctx, checked, ref);
  DiagnosticEngine::MuteScope unmute(ctx.diags, /*mute=*/false);
  ctx.report(ref.decl->loc, diag::dependsOnItself, ref.decl->name);
  return ctx.ast.getErrorType();
}

Type *getDeclaredType(Context &ctx, DeclRef ref) {
  if (!isa<AggregateDecl>(ref.decl) &&
      ctx.caches->incomplete.contains(ref.decl))
    return ctx.ast.getErrorType();
  if (auto *param = dyn_cast<GenericParamDecl>(ref.decl))
    return cast<Type>(getParamValue(ctx, param));
  if (isa<AssociatedTypeDecl>(ref.decl))
    return ref.decl->isRequirement() ? getAssociatedType(ctx, ref)
                                     : ctx.ast.getErrorType();
  if (auto *alias = dyn_cast<TypeAliasDecl>(ref.decl)) {
    ensureSignature(ctx, alias);
    return specialize(ctx, alias->type, ref);
  }
  Decl *decl = getLinkedDefinition(ctx, ref.decl);
  if (getAllParams(ctx, decl).size() != ref.args.size())
    decl = ref.decl;
  if (auto *alias = dyn_cast<StructDecl>(decl); alias && alias->aliasExpr) {
    ensureSignature(ctx, alias);
    return specialize(ctx, alias->aliasType, ref.with(alias));
  }
  Builtin builtin = cast<AggregateDecl>(decl)->builtin;
  if (builtin != Builtin::None)
    return getBuiltinType(ctx, builtin, ref.args);
  return ctx.ast.get<DeclType>(decl, ref.args);
}

Type *getValueType(Context &ctx, DeclRef ref) {
  ensureSignature(ctx, ref.decl);
  auto *variable = dyn_cast<VarDeclBase>(ref.decl);
  return stripModifiers(specialize(
      ctx, variable ? variable->type : cast<CallableDecl>(ref.decl)->resultType,
      ref));
}

FuncType *getFuncType(Context &ctx, Type *result, ArrayRef<Val *> params) {
  ValList operands{result};
  llvm::append_range(operands, params);
  return ctx.ast.get<FuncType>(nullptr, operands);
}

FuncType *getFuncType(Context &ctx, DeclRef ref) {
  auto *callable = cast<CallableDecl>(ref.decl);
  ensureSignature(ctx, callable);
  auto getType = [&](Decl *decl, Type *checked, Direction direction) {
    uint64_t noDiff = decl->modifiers.mask & maskOf(Modifier::NoDiff);
    return getModifiedType(ctx, specialize(ctx, checked, ref),
                           noDiff | getDirectionMask(direction));
  };
  ValList params;
  for (ParamDecl *param : callable->params)
    params.push_back(getType(param, param->type, param->getDirection()));
  return getFuncType(
      ctx, getType(callable, callable->resultType, Direction::In), params);
}

Type *getThisType(Context &ctx, Decl *member) {
  auto *owner = cast<AggregateDecl>(
      isa<AccessorDecl>(member) ? member->parent->parent : member->parent);
  ensureSignature(ctx, owner);
  return owner->selfType ? owner->selfType : ctx.ast.getErrorType();
}

StructDecl *getUserStruct(Val *type) {
  StructDecl *decl = getStructDecl(type);
  return decl && !decl->getModule()->isCore ? decl : nullptr;
}

bool isIncomplete(Context &ctx, Val *type) {
  return type->hasError || ctx.caches->incomplete.contains(type->decl);
}

bool isCoreType(Val *type, StringRef name) {
  return getStructDecl(type) && type->decl->name == name &&
         !getUserStruct(type);
}

Type *getBaseStruct(Context &ctx, Type *type) {
  StructDecl *decl = getUserStruct(type);
  if (!decl)
    return nullptr;
  ensureSignature(ctx, decl);
  return decl->baseField ? getValueType(ctx, {decl->baseField, type->operands})
                         : nullptr;
}

Type *getTagType(Context &ctx, Type *type) {
  EnumDecl *decl = getEnumDecl(type);
  if (!decl)
    return nullptr;
  ensureSignature(ctx, decl);
  return decl->tagType ? decl->tagType : getScalarType(ctx, ScalarKind::Int32);
}

std::optional<ScalarKind> getUnderlyingKind(Context &ctx, Type *type) {
  return getScalarKind(getEnumDecl(type) ? getTagType(ctx, type) : type);
}

Type *getBufferContents(Type *type) {
  Builtin builtin = getBuiltin(type);
  if (builtin >= Builtin::ConstantBuffer && builtin <= Builtin::TextureBuffer)
    return stripModifiers(type->operands[0]);
  return nullptr;
}

/// The first argument of `type`, if that is the core library's struct `name`.
static Type *getArgumentOf(Type *type, StringRef name) {
  StructDecl *decl = getStructDecl(type);
  return decl && decl->name == name && decl->getModule()->isCore
             ? stripModifiers(type->operands[0])
             : nullptr;
}

Type *getHandleTarget(Type *type) {
  return getArgumentOf(type, "DescriptorHandle");
}

Type *getReferent(Type *type) {
  if (Type *contents = getBufferContents(type))
    return contents;
  Type *target = getHandleTarget(type);
  return target ? target : getArgumentOf(type, "GLSLShaderStorageBuffer");
}

Type *eraseOpening(Type *type) {
  auto *opened = dyn_cast<OpenedType>(type);
  return opened ? opened->getExistential() : type;
}

SmallVector<VarDecl *> getFields(Context &ctx, StructDecl *decl) {
  ensureSignature(ctx, decl);
  SmallVector<VarDecl *> fields;
  if (decl->baseField)
    fields.push_back(decl->baseField);
  for (Decl *member : decl->members)
    if (isa<VarDecl>(member) && !member->has(Modifier::Static))
      fields.push_back(cast<VarDecl>(member));
  for (VarDecl *field : fields)
    ensureSignature(ctx, field);
  return fields;
}

} // namespace shader::frontend
