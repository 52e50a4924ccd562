// The rules for structs, interfaces and extensions.

#include "Validation/Validation.h"

#include "ShaderDialect/Frontend/Diagnostics/Attributes.h"
#include "ShaderDialect/Frontend/Diagnostics/Declarations.h"

using namespace shader::frontend;

static void validateFields(Context &ctx, StructDecl *decl) {
  if (!validateSize(ctx, decl->loc, decl->selfType))
    return;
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
