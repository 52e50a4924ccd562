// Checks the expressions that denote types.

#include "Exprs/Exprs.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Generics.h"
#include "ShaderDialect/Frontend/Diagnostics/Types.h"
#include "ShaderDialect/Support/Limits.h"
#include "Types/Types.h"

namespace shader::frontend {

static bool checkArraySize(Context &ctx, SourceLoc loc, Val *size) {
  std::optional<int64_t> count = getConstant(size);
  if (!count || (*count >= 0 && *count <= limits::arrayElements))
    return !size->hasError;
  ctx.report(loc, diag::invalidArraySize, *count, limits::arrayElements);
  return false;
}

/// The first of the generic types `overloads` that takes `args`.
static Type *applyGenericType(Context &ctx, OverloadsExpr *overloads,
                              ArrayRef<Expr *> args) {
  for (const Candidate &candidate : overloads->candidates) {
    DeclRef ref =
        bindExplicitArgs(ctx, candidate.ref, args, /*isComplete=*/true);
    if (!ref)
      continue;
    noteUse(ctx, overloads->loc, ref.decl);
    if (llvm::any_of(ref.args, [](Val *arg) { return arg->hasError; }) ||
        !checkConstraints(ctx, overloads->loc, ref))
      return ctx.ast.getErrorType();
    Type *type = getDeclaredType(ctx, ref);
    auto *array = dyn_cast<ArrayType>(type);
    if (array && !array->isUnsized() &&
        !checkArraySize(ctx, overloads->loc, array->getCount()))
      return ctx.ast.getErrorType();
    return type;
  }
  std::string reason;
  bindExplicitArgs(ctx, overloads->candidates.front().ref, args,
                   /*isComplete=*/true, Explanation(reason));
  ctx.report(overloads->loc, diag::invalidGenericArguments, overloads->name,
             reason);
  return ctx.ast.getErrorType();
}

/// A layout belongs to memory and not to a value, so no argument tells what
/// `layout` is. A function or an extension then takes the default one.
static void inferAsDefaultLayout(Context &ctx, IntVal *layout) {
  auto *name = dyn_cast<ParamInt>(layout);
  GenericParamDecl *param = name ? name->getParam() : nullptr;
  if (param && !param->defaultValue &&
      isa<CallableDecl, ExtensionDecl>(param->parent))
    param->defaultValue = ctx.ast.getInt(0);
}

/// Whether `type` may be put into memory, which is reported if not.
static bool checkKnownLayout(Context &ctx, SourceLoc loc, Type *type) {
  if (!isa<ModifiedType>(type) ||
      !(type->number & maskOf(Modifier::GenericLayout)))
    return true;
  ctx.report(loc, diag::storedGenericLayout);
  return false;
}

/// `matrix<T, R, C, L>`, where `L` is 1 for `row_major` or 2 for
/// `column_major`.
static Type *applyMatrixLayout(Context &ctx, OverloadsExpr *overloads,
                               ExprList args) {
  Expr *layout = args.pop_back_val();
  IntVal *mode = checkInteger(ctx, layout);
  if (mode->isDependent) {
    inferAsDefaultLayout(ctx, mode);
    return getModifiedType(ctx, applyGenericType(ctx, overloads, args),
                           maskOf(Modifier::GenericLayout));
  }
  std::optional<int64_t> number = getConstant(mode);
  if (!number || *number < 0 || *number > 2) {
    if (!mode->hasError)
      ctx.report(layout->loc, diag::invalidMatrixLayout);
    return ctx.ast.getErrorType();
  }
  uint64_t masks[] = {0, maskOf(Modifier::RowMajor),
                      maskOf(Modifier::ColumnMajor)};
  return getModifiedType(ctx, applyGenericType(ctx, overloads, args),
                         masks[*number]);
}

/// A generic type that is named without `<>`.
static Type *applyNoArguments(Context &ctx, OverloadsExpr *overloads) {
  Decl *decl = overloads->candidates.front().ref.decl;
  if (llvm::all_of(decl->generics->params,
                   [](auto *param) { return param->defaultExpr; }))
    return applyGenericType(ctx, overloads, {});
  // Inside itself, it has its own parameters.
  for (Decl *outer = ctx.env.scope->decl; outer; outer = outer->parent)
    if (outer == decl && isa<StructDecl>(decl))
      return getDeclaredType(ctx, getIdentityRef(ctx, decl));

  ctx.report(overloads->loc, diag::genericWithoutArguments, decl->name);
  return ctx.ast.getErrorType();
}

Type *tryType(Context &ctx, Expr *term) {
  if (auto *type = dyn_cast<TypeExpr>(term))
    return type->value;
  auto *overloads = dyn_cast<OverloadsExpr>(term);
  if (overloads && declaresType(overloads->candidates.front().ref.decl))
    return applyNoArguments(ctx, overloads);
  return nullptr;
}

Type *toType(Context &ctx, Expr *term) {
  if (Type *type = tryType(ctx, term))
    return type;
  if (!isError(term))
    ctx.report(term->loc, diag::expectedType, describe(term));
  return ctx.ast.getErrorType();
}

Type *checkType(Context &ctx, Expr *expr) {
  DepthGuard depth(ctx);
  if (depth.isTooDeep(expr->loc))
    return ctx.ast.getErrorType();
  // A variable may have the name of its type.
  if (auto *name = dyn_cast<NameExpr>(expr))
    return toType(ctx, checkName(ctx, name, /*wantsType=*/true));
  return toType(ctx, checkTerm(ctx, expr));
}

static Type *checkFuncType(Context &ctx, FuncTypeExpr *expr) {
  ValList params;
  for (Expr *param : expr->params)
    params.push_back(checkType(ctx, param));
  return getFuncType(ctx, checkType(ctx, expr->result), params);
}

static Type *checkModifiedType(Context &ctx, ModifiedTypeExpr *expr) {
  uint64_t mask = expr->modifiers & meshOutputModifiers;
  for (Modifier modifier :
       {Modifier::NoDiff, Modifier::Unorm, Modifier::Snorm, Modifier::RowMajor,
        Modifier::ColumnMajor, Modifier::Precise, Modifier::Out, Modifier::Ref,
        Modifier::ConstRef})
    mask |= expr->modifiers & maskOf(modifier);
  if (mask & maskOf(Modifier::Out))
    mask |= expr->modifiers & maskOf(Modifier::In);
  return getModifiedType(ctx, checkType(ctx, expr->base), mask);
}

static Type *checkPointerType(Context &ctx, PointerTypeExpr *expr) {
  Type *pointee = checkType(ctx, expr->base);
  return checkKnownLayout(ctx, expr->loc, pointee)
             ? getBuiltinType(ctx, Builtin::Ptr, {pointee})
             : ctx.ast.getErrorType();
}

Expr *checkTypeSyntax(Context &ctx, Expr *expr) {
  Type *type = nullptr;
  if (auto *pointer = dyn_cast<PointerTypeExpr>(expr))
    type = checkPointerType(ctx, pointer);
  else if (auto *function = dyn_cast<FuncTypeExpr>(expr))
    type = checkFuncType(ctx, function);
  else if (auto *modified = dyn_cast<ModifiedTypeExpr>(expr))
    type = checkModifiedType(ctx, modified);
  else if (auto *known = cast<TypeExpr>(expr); known->value)
    type = known->value;
  else
    type = getDeclaredType(ctx, getIdentityRef(ctx, known->decl));
  return makeTypeExpr(ctx, expr->loc, type);
}

Expr *checkGenericApp(Context &ctx, GenericAppExpr *application) {
  Expr *base = checkTerm(ctx, application->base);
  if (auto *name = dyn_cast<NameExpr>(application->base);
      name && isValue(base) && !isError(base))
    base = checkName(ctx, name, /*wantsType=*/true);
  if (!checkTerms(ctx, application->args) || isError(base))
    return ctx.getErrorExpr(application->loc);
  auto *overloads = dyn_cast<OverloadsExpr>(base);
  if (!overloads || overloads->genericArgs ||
      isa<NamespaceDecl>(overloads->candidates.front().ref.decl))
    return ctx.fail(application->loc, diag::takesNoGenericArguments,
                    describe(base));
  // Overload resolution must find nothing left to report in them.
  ExprList args = application->args;
  for (Expr *&arg : args) {
    if (Type *type = tryType(ctx, arg)) {
      if (type->hasError || !checkKnownLayout(ctx, arg->loc, type))
        return ctx.getErrorExpr(application->loc);
      arg = makeTypeExpr(ctx, arg->loc, type);
    }
  }
  Decl *decl = overloads->candidates.front().ref.decl;
  if (auto *type = dyn_cast<StructDecl>(decl);
      type && type->builtin == Builtin::Matrix && args.size() == 4)
    return makeTypeExpr(ctx, application->loc,
                        applyMatrixLayout(ctx, overloads, args));
  if (declaresType(decl))
    return makeTypeExpr(ctx, application->loc,
                        applyGenericType(ctx, overloads, args));
  auto *applied = ctx.ast.create<OverloadsExpr>(*overloads);
  applied->genericArgs = std::move(args);
  return applied;
}

Expr *checkArrayType(Context &ctx, IndexExpr *index, Type *element) {
  if (index->args.size() > 1)
    return ctx.fail(index->loc, diag::severalArraySizes);
  IntVal *count = ctx.ast.getInt(ArrayType::unsized);
  if (!index->args.empty()) {
    count = checkInteger(ctx, index->args.front());
    if (!checkArraySize(ctx, index->loc, count))
      return ctx.getErrorExpr(index->loc);
  }
  if (isVoid(element) || isPack(element))
    return ctx.fail(index->loc, diag::invalidElementType, element);
  // The modifiers of the elements are the array's.
  uint64_t mask = isa<ModifiedType>(element) ? element->number : 0;
  return makeTypeExpr(
      ctx, index->base->loc,
      getModifiedType(ctx, getArrayType(ctx, stripModifiers(element), count),
                      mask));
}

Expr *checkConjunction(Context &ctx, SourceLoc loc, Type *lhs, Type *rhs) {
  ValList interfaces;
  for (Type *side : {lhs, rhs}) {
    if (!isExistential(side))
      return side->hasError
                 ? ctx.getErrorExpr(loc)
                 : ctx.fail(loc, diag::conjunctionOfNonInterface, side);
    llvm::append_range(interfaces, getInterfaces(side));
  }
  llvm::sort(interfaces, [](Val *first, Val *second) {
    return first->serial < second->serial;
  });
  interfaces.erase(llvm::unique(interfaces), interfaces.end());
  return makeTypeExpr(ctx, loc,
                      interfaces.size() == 1
                          ? lhs
                          : ctx.ast.get<ConjunctionType>(nullptr, interfaces));
}

} // namespace shader::frontend
