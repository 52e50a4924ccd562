// The rules for the parameters and results of functions and accessors.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

static void validateDefaults(Context &ctx, CallableDecl *callable) {
  bool sawDefault = false;
  for (ParamDecl *param : callable->params) {
    if (param->init && param->has(Modifier::Out))
      ctx.report(param->loc, diag::defaultForOutParam);
    else if (sawDefault && !param->init && !isPack(param->type))
      ctx.report(param->loc, diag::missingDefault, param->name);
    sawDefault |= param->init != nullptr;
  }
}

static void validateAccessor(Context &ctx, AccessorDecl *accessor) {
  auto *storage = cast<StorageDecl>(accessor->parent);
  Type *type = storage->resultType;
  ArrayRef<ParamDecl *> own =
      ArrayRef(accessor->params).drop_front(storage->params.size());
  size_t allowed = accessor->accessorKind == AccessorKind::Set ? 1 : 0;
  if (own.size() > allowed)
    ctx.report(own[allowed]->loc, diag::accessorParameters);
  else if (!own.empty() && own[0]->type != type && !own[0]->type->hasError &&
           !type->hasError)
    ctx.report(own[0]->loc, diag::setterParameterType, type, own[0]->type);

  if (accessor->accessorKind == AccessorKind::Ref &&
      findStoredType(ctx, type, [](Type *part) { return isExistential(part); }))
    ctx.report(accessor->loc, diag::existentialReference, type);
}

void shader::frontend::validateCallable(Context &ctx, CallableDecl *callable) {
  if (auto *accessor = dyn_cast<AccessorDecl>(callable))
    return validateAccessor(ctx, accessor);
  validateDefaults(ctx, callable);
  if (isa<StorageDecl>(callable) && isVoid(callable->resultType))
    ctx.report(callable->loc, diag::voidVariable,
               describeSite(getSite(callable)), callable->resultType);
  auto *function = dyn_cast<FunctionDecl>(callable);
  if (!function)
    return;
  if (function->findAttribute("NoDiscard") && isVoid(function->resultType))
    ctx.report(function->loc, diag::noDiscardOnVoid, function->name);
  if (getDifferentiability(ctx, function) == Differentiability::None)
    return;
  for (ParamDecl *param : function->params)
    if (param->has(Modifier::ConstRef) && !param->has(Modifier::NoDiff) &&
        getDifferentialType(ctx, param->type))
      ctx.report(param->loc, diag::differentiableConstRef);
}
