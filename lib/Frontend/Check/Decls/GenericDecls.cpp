// Checks the parameters and constraints of generic declarations.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "ShaderDialect/Frontend/Diagnostics/Generics.h"
#include "Types/Types.h"

namespace shader::frontend {

ConstraintDecl *makeConformance(Context &ctx, SourceLoc loc, Decl *parent,
                                Val *subject, Val *bound) {
  auto *constraint = ctx.create<ConstraintDecl>(loc);
  constraint->parent = parent;
  constraint->subject = subject;
  constraint->bound = bound;
  return constraint;
}

static void declareThisParam(Context &ctx, InterfaceDecl *interface) {
  auto *param = ctx.create<GenericParamDecl>(interface->loc);
  param->name = "This";
  param->parent = interface;
  param->index = interface->allParams->size();
  interface->thisParam = param;
  interface->selfType = ctx.ast.get<ParamType>(param);
  interface->thisConstraint = makeConformance(
      ctx, interface->loc, interface, interface->selfType,
      ctx.ast.get<DeclType>(interface, getIdentityRef(ctx, interface).args));
}

ArrayRef<GenericParamDecl *> getAllParams(Context &ctx, Decl *decl) {
  if (decl->allParams)
    return *decl->allParams;
  ArrayRef<GenericParamDecl *> outer;
  if (decl->parent)
    outer = getAllParams(ctx, decl->parent);
  auto *interface = dyn_cast_if_present<InterfaceDecl>(decl->parent);
  if (interface && !interface->thisParam)
    return outer;
  if (interface || decl->isGeneric()) {
    SmallVector<GenericParamDecl *> params(outer);
    if (interface)
      params.push_back(interface->thisParam);
    for (GenericParamDecl *param : decl->isGeneric()
                                       ? ArrayRef(decl->generics->params)
                                       : ArrayRef<GenericParamDecl *>()) {
      param->index = params.size();
      params.push_back(param);
    }
    outer = ctx.ast.save(params);
  }
  decl->allParams = outer;
  if (auto *self = dyn_cast<InterfaceDecl>(decl))
    declareThisParam(ctx, self);
  return outer;
}

DeclRef getIdentityRef(Context &ctx, Decl *decl) {
  ValList args;
  for (GenericParamDecl *param : getAllParams(ctx, decl))
    args.push_back(ctx.ast.intern(
        param->isValue ? ValKind::ParamInt : ValKind::ParamType, param, 0, {}));
  return saveRef(ctx, decl, args);
}

SmallVector<ConstraintDecl *> getAllConformanceConstraints(Context &ctx,
                                                           Decl *decl) {
  SmallVector<ConstraintDecl *> constraints;
  ensureGenerics(ctx, decl);
  if (decl->parent)
    constraints = getAllConformanceConstraints(ctx, decl->parent);
  if (auto *interface = dyn_cast_if_present<InterfaceDecl>(decl->parent))
    constraints.push_back(interface->thisConstraint);
  if (decl->generics)
    for (ConstraintDecl *constraint : decl->generics->constraints)
      if (constraint->constraintKind == ConstraintKind::Conformance)
        constraints.push_back(constraint);
  return constraints;
}

/// Checks one side of a constraint: a type, a pack or a count.
static Val *checkOperand(Context &ctx, Expr *expr) {
  // A constraint on a pack is one on each element.
  if (auto *each = dyn_cast<EachExpr>(expr))
    expr = each->operand;
  Expr *term = checkTerm(ctx, expr);
  if (!isValue(term) || isError(term))
    return stripModifiers(toType(ctx, term));
  if (Val *value = tryFoldArgument(ctx, term))
    return value;
  return toType(ctx, term);
}

static bool isOwnParam(Val *val, Decl *owner) {
  return isa<ParamType, ParamInt>(val) && val->decl->parent == owner;
}

/// Whether `val` names a parameter of `owner` that is declared after `loc`,
/// which is then reported.
static bool refersForward(Context &ctx, Val *val, Decl *owner, SourceLoc loc) {
  return mentions(val, [&](Val *part) {
    if (!isOwnParam(part, owner) || part->decl->loc <= loc)
      return false;
    ctx.report(loc, diag::laterGenericParameter, part);
    return true;
  });
}

static bool isValidConstraint(Context &ctx, ConstraintDecl *constraint) {
  Val *subject = constraint->subject, *bound = constraint->bound;
  auto fail = [&](const DiagnosticKind &kind, Val *culprit) {
    ctx.report(constraint->loc, kind, culprit);
    return false;
  };
  if (subject->hasError || (bound && bound->hasError))
    return false;
  auto mentionsOwnParam = [&](Val *val) {
    return mentions(
        val, [&](Val *part) { return isOwnParam(part, constraint->parent); });
  };
  switch (constraint->constraintKind) {
  case ConstraintKind::NonEmpty:
    return isPack(subject) || fail(diag::constraintNeedsPack, subject);
  case ConstraintKind::Conformance:
    if (!isExistential(bound))
      return fail(diag::boundNotInterface, bound);
    if (holdsIntegers(subject))
      return fail(diag::invalidConstraintSubject, subject);
    break;
  case ConstraintKind::Equality:
    if (isExistential(bound) || holdsIntegers(subject) != holdsIntegers(bound))
      return fail(diag::invalidEquality, bound);
    if (holdsIntegers(subject) && !isa<QueryInt>(subject))
      return fail(diag::invalidConstraintSubject, subject);

    return subject->isDependent ||
           fail(diag::invalidConstraintSubject, subject);
  default:
    return (isa<Type>(subject) && isa<Type>(bound)) ||
           fail(diag::invalidConstraintSubject, subject);
  }
  return mentionsOwnParam(subject) ||
         fail(diag::invalidConstraintSubject, subject);
}

void checkConstraint(Context &ctx, ConstraintDecl *constraint,
                     SmallVectorImpl<ConstraintDecl *> &checked) {
  constraint->subject = checkOperand(ctx, constraint->subjectExpr);
  if (constraint->boundExpr)
    constraint->bound = checkOperand(ctx, constraint->boundExpr);
  // An equality is about its generic side, and about each element of a pack.
  if (constraint->constraintKind == ConstraintKind::Equality &&
      constraint->bound->isDependent &&
      (!constraint->subject->isDependent ||
       (isPack(constraint->bound) && !isPack(constraint->subject))))
    std::swap(constraint->subject, constraint->bound);
  if (!isValidConstraint(ctx, constraint)) {
    if (isOwnParam(constraint->subject, constraint->parent) ||
        isa<AssociatedType>(constraint->subject))
      ctx.caches->incomplete.insert(constraint->subject->decl);
    return;
  }
  ConstraintKind kind = constraint->constraintKind;
  if (kind != ConstraintKind::Conformance) {
    checked.push_back(constraint);
    // What an interface asks of its conformers is checked after its generics.
    if (constraint->parent->genericsState != CheckState::Done)
      assumeEquality(ctx, constraint);
    if ((kind == ConstraintKind::Conversion ||
         kind == ConstraintKind::ImplicitConversion) &&
        !isPack(constraint->subject) && !isa<InterfaceDecl>(constraint->parent))
      checked.push_back(makeConversionConformance(ctx, constraint));
    return;
  }
  refersForward(ctx, constraint->bound, constraint->parent, constraint->loc);
  for (DeclType *interface : getInterfaces(cast<Type>(constraint->bound))) {
    auto *part = ctx.ast.create<ConstraintDecl>(*constraint);
    part->bound = interface;
    checked.push_back(part);
  }
}

static void checkValueParamType(Context &ctx, GenericParamDecl *param) {
  param->type = ctx.ast.getErrorType();
  if (!param->typeExpr && !param->defaultExpr)
    return ctx.report(param->loc, diag::valueParameterWithoutType, param->name);
  if (!param->typeExpr)
    param->defaultExpr = checkExpr(ctx, param->defaultExpr);
  Type *type = param->typeExpr ? stripModifiers(checkType(ctx, param->typeExpr))
                               : param->defaultExpr->type;
  std::optional<ScalarKind> kind = getScalarKind(type);
  if ((kind && !isFloatingPoint(*kind)) || getEnumDecl(type) ||
      isa<ParamType>(type))
    param->type = type;
  else if (!type->hasError)
    ctx.report(param->loc, diag::valueParameterType, param->name, type);
}

static void checkDefault(Context &ctx, GenericParamDecl *param) {
  Val *value = nullptr;
  if (param->isValue)
    value = checkInteger(ctx, param->defaultExpr, param->type);
  else
    value = checkType(ctx, param->defaultExpr);
  if (refersForward(ctx, value, param->parent, param->loc))
    value = param->isValue ? static_cast<Val *>(ctx.ast.getErrorInt())
                           : ctx.ast.getErrorType();
  param->defaultValue = value;
}

/// Whether a `where` clause of `interface` is on `This` or an associated type.
static bool constrainsConformers(InterfaceDecl *interface,
                                 ConstraintDecl *constraint) {
  Expr *root = constraint->subjectExpr;
  while (auto *member = dyn_cast<MemberExpr>(root))
    root = member->base;
  auto *name = dyn_cast<NameExpr>(root);
  return name && llvm::none_of(interface->generics->params, [&](Decl *param) {
           return param->name == name->name;
         });
}

void checkGenerics(Context &ctx, Decl *decl) {
  DeclRef identity = getIdentityRef(ctx, decl);
  if (isa<StructDecl, EnumDecl>(decl))
    cast<AggregateDecl>(decl)->selfType =
        ctx.ast.get<DeclType>(decl, identity.args);
  if (!decl->generics)
    return;
  bool followsPack = false;
  for (GenericParamDecl *param : decl->generics->params) {
    if (followsPack && !param->isPack) {
      ctx.report(param->loc, diag::parameterAfterPack, param->name);
      param->isPack = true;
    }
    followsPack = param->isPack;
    if (param->isPack && param->defaultExpr)
      ctx.report(std::exchange(param->defaultExpr, nullptr)->loc,
                 diag::defaultForPack, param->name);
    if (param->isValue)
      checkValueParamType(ctx, param);
  }
  auto *interface = dyn_cast<InterfaceDecl>(decl);
  for (ConstraintDecl *constraint :
       std::exchange(decl->generics->constraints, {})) {
    if (interface && constrainsConformers(interface, constraint))
      ctx.caches->conformerConstraints[interface].push_back(constraint);
    else
      checkConstraint(ctx, constraint, decl->generics->constraints);
  }
  for (GenericParamDecl *param : decl->generics->params)
    if (param->defaultExpr)
      checkDefault(ctx, param);
}

} // namespace shader::frontend
