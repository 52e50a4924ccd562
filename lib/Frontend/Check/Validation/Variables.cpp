// The rules for the types and the initial values of variables.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/AST/Traversal.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"

using namespace shader::frontend;

/// The argument of the `__intrinsic_type` of `type` at `index`, if any.
static StringRef getIntrinsicTypeWord(Type *type, unsigned index) {
  StructDecl *decl = getStructDecl(type);
  return decl ? getWord(decl->findAttribute("__intrinsic_type"), index) : "";
}

bool shader::frontend::isResource(Type *type) {
  StringRef kind = getIntrinsicTypeWord(type, 0);
  return !llvm::is_contained({"", "underlying", "scalar", "handle",
                              "ray_object", "patch", "stream",
                              "cooperative_matrix"},
                             kind);
}

static void validateElement(Context &ctx, Decl *variable, Type *element) {
  if (isUnsized(ctx, element))
    ctx.report(variable->loc, diag::unsizedElement, element);
}

static void validateType(Context &ctx, VarDeclBase *variable) {
  Type *type = variable->type;
  validateSize(ctx, variable->loc, type);
  Type *element = type;
  while (auto *array = dyn_cast<ArrayType>(element))
    element = array->getElement();

  if (isVoid(element) && variable->typeExpr)
    ctx.report(variable->loc, diag::voidVariable,
               describeSite(getSite(variable)), type);
  if (element != type && findStoredType(ctx, element, [](Type *part) {
        return getBuiltin(part) == Builtin::ParameterBlock;
      }))
    ctx.report(variable->loc, diag::arrayOfParameterBlocks, type);
  if (auto *array = dyn_cast<ArrayType>(type))
    validateElement(ctx, variable, array->getElement());
  if (getIntrinsicTypeWord(element, 1) == "structured") {
    Type *stored = stripModifiers(element->operands.front());
    validateElement(ctx, variable, stored);
    if (Type *resource = findStoredType(ctx, stored, isResource))
      ctx.report(variable->loc, diag::resourceInBuffer, resource);
  }
  if (auto *optional = dyn_cast<OptionalType>(element))
    if (Type *resource = findStoredType(ctx, optional, isResource))
      ctx.report(variable->loc, diag::optionalResource, resource);
  if (isa<PointerType>(element) && variable->has(Modifier::GloballyCoherent))
    ctx.report(variable->loc, diag::coherentPointer);
  if (variable->has(Modifier::GenericLayout) && !isAutomatic(variable))
    ctx.report(variable->loc, diag::storedGenericLayout);
}

Decl *shader::frontend::findRuntimeInput(Expr *expr) {
  Expr *found = findSubexpr(expr, [](Expr *part) {
    auto *use = dyn_cast<DeclRefExpr>(part);
    auto *variable = use ? dyn_cast<VarDecl>(use->ref.decl) : nullptr;
    return variable && !isAutomatic(variable) &&
           !isSpecializationConstant(variable) &&
           !(variable->has(Modifier::Static) && isConstant(variable));
  });
  return found ? cast<DeclRefExpr>(found)->ref.decl : nullptr;
}

static void validateStaticConstant(Context &ctx, VarDecl *variable) {
  if (!variable->init) {
    if (!variable->has(Modifier::Extern) && !variable->isRequirement())
      ctx.report(variable->loc, diag::missingConstantValue, variable->name);
    return;
  }
  // A constant may be another name for a resource, or for a struct of them.
  if (getSite(variable) == site::Global &&
      getScalarKind(getComponentType(variable->type)))
    if (Decl *input = findRuntimeInput(variable->init))
      ctx.report(variable->loc, diag::constantNotConstant, variable->name,
                 input->name);
}

static void validateHostConstant(Context &ctx, VarDecl *variable) {
  if (variable->has(Modifier::Static))
    ctx.report(variable->loc, diag::staticHostConstant);
  if (!isSpecializationConstant(variable))
    return;
  if (isPushConstant(variable))
    ctx.report(variable->loc, diag::pushAndSpecializationConstant,
               variable->name);
  Type *type = variable->type;
  if (!getScalarKind(type) && !getEnumDecl(type) && !type->hasError)
    ctx.report(variable->loc, diag::specializationConstantType, type);
}

static void validateGlobal(Context &ctx, VarDecl *variable) {
  bool isStatic = variable->has(Modifier::Static);
  if (variable->has(Modifier::Extern) || variable->has(Modifier::Export)) {
    if (isStatic != isConstant(variable) && !isSpecializationConstant(variable))
      ctx.report(variable->loc, diag::linkedVariable, variable->name);
  } else if (isStatic) {
    if (!variable->init && !isConstant(variable) && isResource(variable->type))
      ctx.report(variable->loc, diag::staticResource, variable->name);
  } else if (variable->init && !variable->isLet &&
             (variable->has(Modifier::Uniform) || isConstant(variable)) &&
             !isSpecializationConstant(variable)) {
    ctx.report(variable->loc, diag::initializedShaderParameter, variable->name);
  }
}

static void validateStorage(Context &ctx, VarDecl *variable) {
  Sites site = getSite(variable);
  bool isStatic = variable->has(Modifier::Static);
  if (variable->bitWidth)
    ctx.report(variable->loc, diag::misplacedBitField);
  if (site == site::Local && !variable->semantic.empty())
    ctx.report(variable->loc, diag::semanticOnLocal, variable->semantic);
  if ((site == site::Local || isStatic ||
       variable->has(Modifier::GroupShared)) &&
      isUnsized(ctx, variable->type))
    ctx.report(variable->loc, diag::unsizedVariable, variable->name,
               variable->type);
  if (site == site::Global)
    validateGlobal(ctx, variable);
  if (isConstant(variable) && !variable->isLet &&
      isa_and_present<PointerTypeExpr>(variable->typeExpr))
    ctx.report(variable->loc, diag::constPointer);

  if (isSpecializationConstant(variable) || isPushConstant(variable))
    validateHostConstant(ctx, variable);
  else if (variable->has(Modifier::GroupShared) && variable->init)
    ctx.report(variable->loc, diag::initializedGroupShared);
  else if (isStatic && isConstant(variable))
    validateStaticConstant(ctx, variable);
}

void shader::frontend::validateVariable(Context &ctx, VarDeclBase *variable) {
  validateType(ctx, variable);
  validateBindings(ctx, variable);
  if (auto *stored = dyn_cast<VarDecl>(variable))
    validateStorage(ctx, stored);
}
