// Checks variables, enum cases and the declarations inside functions.

#include "Caches.h"
#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Hooks.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Statements.h"
#include "Types/Types.h"

namespace shader::frontend {

bool isMutable(const VarDeclBase *variable) {
  if (isConstant(variable) || variable->has(Modifier::ConstRef))
    return false;
  // Any other global is a shader parameter.
  return !isa<ModuleDecl, NamespaceDecl>(variable->parent) ||
         variable->has(Modifier::Static) ||
         variable->has(Modifier::GroupShared) ||
         ((variable->has(Modifier::In) || variable->has(Modifier::Out)) &&
          !variable->has(Modifier::Uniform));
}

Type *checkDeclaredType(Context &ctx, Decl *decl, Expr *typeExpr) {
  Type *type = checkType(ctx, typeExpr);
  if (isa<ModifiedType>(type))
    decl->modifiers.mask |= type->number;
  return stripModifiers(type);
}

static Type *inferType(Context &ctx, VarDeclBase *variable) {
  if (!variable->init) {
    ctx.report(variable->loc, diag::variableWithoutType, variable->name);
    return ctx.ast.getErrorType();
  }
  variable->init = checkExpr(ctx, variable->init);
  Type *type = variable->init->type;
  // A variable that may change is of more use with any conforming value.
  bool erases = isa<OpenedType>(type) && !type->decl && !isConstant(variable);
  return erases ? eraseOpening(type) : type;
}

/// The type of `T a[] = init`.
static Type *inferArrayType(Context &ctx, VarDeclBase *variable,
                            ArrayType *unsized) {
  Expr *term = checkTerm(ctx, variable->init);
  auto *list = dyn_cast<InitListExpr>(term);
  variable->init =
      list ? convertToArrayOf(ctx, list, cast<Type>(unsized->operands[0]))
           : toValue(ctx, term);
  auto *sized = dyn_cast<ArrayType>(variable->init->type);
  return sized && sized->getElement() == unsized->getElement() ? sized
                                                               : unsized;
}

/// A stream or an array of a mesh is the stage's output itself, which other
/// invocations may share, so no call works on a copy.
static void passOutputsByReference(ParamDecl *param, Type *type) {
  StructDecl *record = getStructDecl(type);
  if (!(param->modifiers.mask & meshOutputModifiers) &&
      !(record &&
        getWord(record->findAttribute("__intrinsic_type")) == "stream"))
    return;
  param->modifiers.mask &= ~(maskOf(Modifier::In) | maskOf(Modifier::Out));
  param->modifiers.add(Modifier::Ref);
}

void checkVariableType(Context &ctx, VarDeclBase *variable) {
  if (!variable->typeExpr) {
    if (!variable->type)
      variable->type = inferType(ctx, variable);
    return;
  }
  Type *type = checkDeclaredType(ctx, variable, variable->typeExpr);
  if (isPack(type) && isa<VarDecl>(variable) &&
      (variable->isMember() || !isa<ExpandExpr>(variable->typeExpr))) {
    ctx.report(variable->loc, diag::variableOfPackType, variable->name, type);
    type = ctx.ast.getErrorType();
  }
  auto *array = dyn_cast<ArrayType>(type);
  if (array && array->isUnsized() && variable->init && isa<VarDecl>(variable))
    type = inferArrayType(ctx, variable, array);
  if (auto *param = dyn_cast<ParamDecl>(variable))
    passOutputsByReference(param, type);
  variable->type = type;
}

/// The call that gives a value to `T x;`, if T declares how.
static Expr *findImplicitInitializer(Context &ctx, VarDeclBase *variable) {
  Type *type = variable->type;
  bool isOwnStorage = isAutomatic(variable) || variable->has(Modifier::Static);
  if (!isa<VarDecl>(variable) || !isOwnStorage || variable->isRequirement() ||
      variable->has(Modifier::Extern) || variable->has(Modifier::GroupShared))
    return nullptr;
  if (!getUserStruct(type))
    return isa<DeclType>(type) || isScalar(ctx, type)
               ? nullptr
               : tryConstructor(ctx, variable->loc, type, {});
  if (!getWrittenConstructors(ctx, type).empty())
    return tryConstructor(ctx, variable->loc, type, {});
  bool isDeclared = findWitness(ctx, type, Builtin::IDefaultInitializable);
  for (Type *base = type; !isDeclared && (base = getBaseStruct(ctx, base));)
    isDeclared = !getWrittenConstructors(ctx, base).empty();
  return isDeclared ? makeDefaultValue(ctx, variable->loc, type) : nullptr;
}

void checkInitializer(Context &ctx, VarDeclBase *variable) {
  if (variable->init)
    variable->init = checkExpr(ctx, variable->init, variable->type);
  else
    variable->init = findImplicitInitializer(ctx, variable);
  // A constant that recurses without end is an error even if no type needs it.
  if (variable->init && isa<ContainerDecl>(variable->parent) &&
      !variable->getModule()->isCore)
    tryFoldCheaply(ctx, variable->init);
}

static IntVal *getImplicitCaseValue(Context &ctx, EnumCaseDecl *enumCase) {
  bool isFlags = enumCase->parent->findAttribute("Flags");
  // Working forwards keeps a long enum from recursing deeply.
  SmallVector<EnumCaseDecl *> earlier;
  for (EnumCaseDecl *next = enumCase;
       (next = ctx.caches->previousCases.lookup(next));) {
    earlier.push_back(next);
    if (next->init || next->signatureState != CheckState::Unchecked)
      break;
  }
  if (earlier.empty())
    return ctx.ast.getInt(isFlags);
  for (EnumCaseDecl *next : llvm::reverse(earlier))
    ensureSignature(ctx, next);
  IntVal *previous = earlier.front()->value;
  if (!previous) {
    ctx.report(enumCase->loc, diag::circularEnumCase, enumCase->name);
    return ctx.ast.getErrorInt();
  }
  if (isFlags && getConstant(previous) != 0)
    return ctx.ast.getOperation(Operator::Multiply, previous,
                                ctx.ast.getInt(2));
  return ctx.ast.getOperation(Operator::Add, previous, ctx.ast.getInt(1));
}

void checkEnumCase(Context &ctx, EnumCaseDecl *enumCase) {
  IntVal *value = enumCase->init ? checkInteger(ctx, enumCase->init)
                                 : getImplicitCaseValue(ctx, enumCase);
  Type *tag = getTagType(ctx, cast<EnumDecl>(enumCase->parent)->selfType);
  enumCase->value = isa<ConstantInt>(value)
                        ? ctx.ast.getCast(value, *getScalarKind(tag))
                        : value;
}

static void declareLocal(Context &ctx, Decl *decl) {
  if (decl->name.empty())
    return;
  auto [entry, isNew] = ctx.env.scope->locals.try_emplace(decl->name, decl);
  if (isNew)
    return;
  ctx.report(decl->loc, diag::localRedeclared, decl->name);
  ctx.report(entry->second->loc, diag::firstOne);
  entry->second = decl;
}

static void checkLocalVariable(Context &ctx, VarDecl *variable) {
  variable->genericsState = CheckState::Done;
  variable->signatureState = variable->definitionState = CheckState::Done;
  checkVariableType(ctx, variable);
  checkAttributes(ctx, variable);
  checkInitializer(ctx, variable);
  // Its own initializer still sees an outer variable of that name.
  declareLocal(ctx, variable);
  if (variable->init && isAutomatic(variable))
    trackExistential(ctx, variable);
  // Folding now keeps a long chain of constants from recursing later.
  if (variable->init && isConstant(variable))
    tryFoldCheaply(ctx, makeVarRef(ctx, variable->loc, variable));
  if (!variable->getModule()->isCore)
    validateDecl(ctx, variable);
}

void checkLocalDecl(Context &ctx, Decl *decl) {
  decl->parent = ctx.env.scope->decl;
  ctx.caches->localScopes[decl] = ctx.env.scope;
  if (auto *variable = dyn_cast<VarDecl>(decl))
    return checkLocalVariable(ctx, variable);
  if (isa<AggregateDecl>(decl))
    declareLocal(ctx, decl);
  checkRecursively(ctx, decl);
  if (auto *usingDecl = dyn_cast<UsingDecl>(decl))
    ctx.env.scope->usings.push_back(usingDecl);
  else if (isa<TypeAliasDecl>(decl))
    declareLocal(ctx, decl);
  else if (auto *enumDecl = dyn_cast<EnumDecl>(decl);
           enumDecl && isUnscoped(enumDecl))
    for (Decl *enumCase : enumDecl->members)
      if (isa<EnumCaseDecl>(enumCase))
        declareLocal(ctx, enumCase);
}

} // namespace shader::frontend
