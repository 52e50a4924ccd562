// Checks `T(args)` and `(T)arg`. Built-in types are constructed natively; other
// types by their constructors, or by conversion.

#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Calls.h"
#include "Types/Types.h"

namespace shader::frontend {

/// Takes from the front of `args` the scalars and vectors that fill `type`.
static Expr *takeVector(Context &ctx, SourceLoc loc, VectorType *type,
                        ArrayRef<Expr *> &args) {
  Type *component = type->getElement();
  std::optional<int64_t> missing = getConstant(type->getCount());
  ExprList parts;
  for (; missing > 0 && !args.empty() && isValue(args.front());
       args = args.drop_front()) {
    Type *from = args.front()->type;
    bool isRun = isa<VectorType>(from) && !isa<VectorType>(component);
    std::optional<int64_t> count = isRun ? countComponents(from) : 1;
    parts.push_back(
        count ? tryCast(ctx, args.front(),
                        isRun ? withComponentType(ctx, from, component)
                              : component)
              : nullptr);
    if (!parts.back() || (!isRun && isa<MatrixType>(from)))
      return nullptr;
    *missing -= *count;
  }
  if (missing != 0)
    return nullptr;
  return parts.size() == 1 && parts.front()->type == type
             ? parts.front()
             : makeConstruct(ctx, loc, type, parts);
}

static ExprList getRows(Context &ctx, Expr *matrix) {
  ExprList rows;
  int64_t count =
      getConstant(cast<MatrixType>(matrix->type)->getRows()).value_or(0);
  for (int64_t row = 0; row < std::min<int64_t>(count, 4); ++row) {
    auto *index = ctx.create<IndexExpr>(matrix->loc);
    index->base = matrix;
    index->args = {makeInteger(ctx, matrix->loc,
                               getScalarType(ctx, ScalarKind::Int32), row)};
    rows.push_back(checkExpr(ctx, index));
  }
  return rows;
}

Expr *tryCompose(Context &ctx, SourceLoc loc, Type *type,
                 ArrayRef<Expr *> args) {
  if (auto *vector = dyn_cast<VectorType>(type)) {
    Expr *result = takeVector(ctx, loc, vector, args);
    return args.empty() ? result : nullptr;
  }
  auto *matrix = dyn_cast<MatrixType>(type);
  if (!matrix)
    return nullptr;
  auto *rowType = cast<VectorType>(
      getVectorType(ctx, matrix->getElement(), matrix->getColumns()));
  auto *inner = llvm::find_if(
      args, [](Expr *arg) { return isa_and_present<MatrixType>(arg->type); });
  if (inner != args.end() && args.size() > 1)
    return makeLet(ctx, *inner, [&](Expr *block) {
      ExprList spread(args.begin(), inner);
      spread.append(getRows(ctx, block));
      spread.append(inner + 1, args.end());
      return tryCompose(ctx, loc, type, spread);
    });
  ExprList rows;
  while (!args.empty()) {
    rows.push_back(takeVector(ctx, loc, rowType, args));
    if (!rows.back())
      return nullptr;
  }
  return getConstant(matrix->getRows()) == std::ssize(rows)
             ? makeConstruct(ctx, loc, type, rows)
             : nullptr;
}

Expr *tryComposeHalves(Context &ctx, SourceLoc loc, Type *type,
                       ArrayRef<Expr *> args) {
  if (!isa<VectorType>(type) || countComponents(type) != 4 ||
      args.size() != 2 || !isValue(args[0]) || !isValue(args[1]) ||
      isScalar(ctx, args[0]->type) == isScalar(ctx, args[1]->type))
    return nullptr;
  Type *half = getVectorType(ctx, getComponentType(type), ctx.ast.getInt(2));
  Expr *low = tryConvert(ctx, args[0], half).expr,
       *high = tryConvert(ctx, args[1], half).expr;
  if (!low || !high)
    return nullptr;
  ctx.report(loc, diag::scalarFillsHalf, type);
  return makeConstruct(ctx, loc, type, {low, high});
}

/// A `type` from `args`, if each converts to the one of `partTypes` beside it.
static Expr *tryFromParts(Context &ctx, SourceLoc loc, Type *type,
                          ArrayRef<Expr *> args, ArrayRef<Val *> partTypes) {
  if (partTypes.size() != args.size())
    return nullptr;
  ExprList parts;
  for (auto [arg, partType] : llvm::zip(args, partTypes)) {
    parts.push_back(tryConvert(ctx, arg, cast<Type>(partType)).expr);
    if (!parts.back())
      return nullptr;
  }
  return makeConstruct(ctx, loc, type, parts);
}

Expr *tryComposeRows(Context &ctx, SourceLoc loc, Type *type,
                     ArrayRef<Expr *> args) {
  auto *matrix = dyn_cast<MatrixType>(type);
  if (!matrix || getConstant(matrix->getRows()) != std::ssize(args))
    return nullptr;
  ValList rowTypes(args.size(), getVectorType(ctx, matrix->getElement(),
                                              matrix->getColumns()));
  return tryFromParts(ctx, loc, type, args, rowTypes);
}

/// An array or a tuple from all its elements.
static Expr *tryElementwise(Context &ctx, SourceLoc loc, Type *type,
                            ArrayRef<Expr *> args) {
  ValList elementTypes;
  if (auto *tuple = dyn_cast<TupleType>(type))
    elementTypes = getElements(tuple->getElements());
  else if (auto *array = dyn_cast<ArrayType>(type);
           array && getConstant(array->getCount()) == std::ssize(args))
    elementTypes.assign(args.size(), array->getElement());
  return tryFromParts(ctx, loc, type, args, elementTypes);
}

static Expr *tryBuiltinConstruction(Context &ctx, const CallSite &site,
                                    Type *type) {
  if (site.args.empty())
    return makeDefaultValue(ctx, site.loc, type);
  if (site.args.size() == 1 && isValue(site.args.front()))
    if (Expr *converted = tryCast(ctx, site.args.front(), type))
      return converted;
  for (auto *compose :
       {tryCompose, tryComposeHalves, tryComposeRows, tryElementwise})
    if (Expr *composed = compose(ctx, site.loc, type, site.args))
      return composed;
  return nullptr;
}

static Candidates findConstructors(Context &ctx, Type *type) {
  Candidates constructors = lookupMember(ctx, type, ConstructorDecl::declName);
  // An existential has no dynamic type to construct.
  if (isExistential(type))
    constructors.clear();
  return constructors;
}

SmallVector<Decl *> getWrittenConstructors(Context &ctx, Type *type) {
  SmallVector<Decl *> written;
  for (const Candidate &candidate :
       lookupMember(ctx, type, ConstructorDecl::declName))
    if (!candidate.ref.decl->has(Modifier::Synthesized) &&
        !candidate.ref.decl->isRequirement())
      written.push_back(candidate.ref.decl);
  return written;
}

Expr *tryConstructor(Context &ctx, SourceLoc loc, Type *type, ExprList args) {
  Candidates constructors = findConstructors(ctx, type);
  llvm::erase_if(constructors, [&](const Candidate &candidate) {
    return !isVisible(ctx, candidate.ref.decl);
  });
  if (constructors.empty())
    return nullptr;
  return tryResolveCall(
      ctx, {.loc = loc, .name = type->str(), .args = std::move(args)},
      constructors);
}

/// What serves when no constructor does.
static Expr *tryFallback(Context &ctx, const CallSite &site, Type *type) {
  if (site.args.size() > 1 || (site.args.empty() && isExistential(type)))
    return nullptr;
  auto *list = ctx.create<InitListExpr>(site.loc, nullptr);
  if (site.args.empty())
    return tryConvert(ctx, list, type).expr;
  Expr *arg = site.args.front();
  if (!isValue(arg))
    return tryConvert(ctx, arg, type).expr;
  // HLSL clears a struct with `(S)0`.
  if (auto *literal = dyn_cast<IntLiteralExpr>(arg);
      literal && literal->value == 0 &&
      (getUserStruct(type) || isa<ArrayType>(type)))
    return makeDefaultValue(ctx, site.loc, type);
  return tryCast(ctx, arg, type);
}

static bool isBuiltinValueType(Context &ctx, Type *type) {
  return isNumeric(ctx, type) || getEnumDecl(type) || isVoid(type) ||
         isa<ArrayType, TupleType, OptionalType, PointerType>(type);
}

/// `(S)0` means `{}`, even if a constructor takes one integer.
static bool isClearingCast(const CallSite &site, Type *type) {
  StructDecl *decl = getUserStruct(type);
  auto *literal = site.args.size() == 1
                      ? dyn_cast<IntLiteralExpr>(site.args.front())
                      : nullptr;
  return site.isCast && decl && literal && literal->value == 0;
}

Expr *checkConstruction(Context &ctx, CallSite site, Type *type) {
  if (type->hasError)
    return ctx.getErrorExpr(site.loc);
  if (Type *equal = applyEqualities(ctx, type); equal != type)
    return checkConstruction(ctx, std::move(site), equal);
  if (auto *array = dyn_cast<ArrayType>(type);
      array && array->isUnsized() && !site.isCast && !site.args.empty())
    type = getArrayType(ctx, array->getElement(),
                        ctx.ast.getInt(std::ssize(site.args)));
  if (isClearingCast(site, type))
    return convertInitList(ctx, ctx.create<InitListExpr>(site.loc, nullptr),
                           type);
  if (site.args.size() == 1 && site.args.front()->type == type &&
      !getUserStruct(type))
    return site.args.front();
  if (isBuiltinValueType(ctx, type))
    if (Expr *value = tryBuiltinConstruction(ctx, site, type))
      return value;

  site.name = type->str();
  Candidates constructors = findConstructors(ctx, type);
  Candidates visible = constructors;
  llvm::erase_if(visible, [&](const Candidate &candidate) {
    // The requirements of a built-in type lead back to the cases above.
    return !isVisible(ctx, candidate.ref.decl) ||
           (candidate.ref.decl->isRequirement() && isa<DeclType>(type) &&
            isBuiltinValueType(ctx, type));
  });
  if (Expr *call = tryResolveCall(ctx, site, visible))
    return call;
  if (Expr *value = tryFallback(ctx, site, type))
    return value;
  // The core library's few constructors say nothing of what a built-in type
  // converts from.
  auto isUsers = [](const Candidate &candidate) {
    return !candidate.ref.decl->getModule()->isCore;
  };
  if (isBuiltinValueType(ctx, type) ? llvm::any_of(visible, isUsers)
                                    : !visible.empty())
    return resolveCall(ctx, site, visible);
  if (getUserStruct(type) && !constructors.empty() &&
      !keepVisible(ctx, constructors, site.loc))
    return ctx.getErrorExpr(site.loc);
  return ctx.fail(site.loc, diag::cannotConstruct, type,
                  spellArguments(site.args));
}

} // namespace shader::frontend
