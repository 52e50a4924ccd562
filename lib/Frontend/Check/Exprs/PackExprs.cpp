// Checks `expand`, `each`, tuples, and the queries such as `sizeof`.

#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Generics.h"
#include "Types/Types.h"

namespace shader::frontend {

/// The elements of a tuple type; any other type itself.
static Type *getTupleElements(Type *type) {
  auto *tuple = dyn_cast<TupleType>(type);
  return tuple ? tuple->getElements() : type;
}

/// A tuple as the pack of its elements; any other value itself.
static Expr *unpackTuple(Context &ctx, Expr *value) {
  if (!isa<TupleType>(value->type))
    return value;
  Expr *pack = makeConvert(ctx, Conversion::TupleToPack, value,
                           getTupleElements(value->type));
  pack->isLValue = value->isLValue;
  return pack;
}

Expr *checkEach(Context &ctx, EachExpr *each) {
  Expr *term = checkTerm(ctx, each->operand);
  if (isError(term))
    return term;
  if (!ctx.env.expandedPacks)
    return ctx.fail(each->loc, diag::eachOutsideExpand);
  Type *pack = getTupleElements(
      isValue(term) ? term->type : stripModifiers(toType(ctx, term)));
  if (!isPack(pack))
    return pack->hasError
               ? ctx.getErrorExpr(each->loc)
               : ctx.fail(each->loc, diag::expectedPack, describe(term));
  for (Val *other : *ctx.env.expandedPacks)
    if (isFixedPack(pack) && isFixedPack(other) &&
        pack->operands.size() != other->operands.size())
      return ctx.fail(each->loc, diag::packLengthsDiffer,
                      other->operands.size(), pack->operands.size());
  auto *integers = dyn_cast<IntValExpr>(term);
  ctx.env.expandedPacks->append(
      getLengthPacks(integers ? integers->value : pack));
  auto *element = cast<Type>(getEach(ctx, pack));
  if (!isValue(term))
    return makeTypeExpr(ctx, each->loc, element);
  if (integers)
    return makeIntValue(ctx, each->loc, element, getEach(ctx, integers->value));
  auto *result = ctx.create<EachExpr>(each->loc, stripModifiers(element));
  result->operand = unpackTuple(ctx, term);
  result->isLValue = result->operand->isLValue;
  return result;
}

Expr *checkExpand(Context &ctx, ExpandExpr *expand) {
  ValList packs;
  Expr *term = nullptr;
  {
    llvm::SaveAndRestore<SmallVectorImpl<Val *> *> inside(ctx.env.expandedPacks,
                                                          &packs);
    term = checkTerm(ctx, expand->pattern);
  }
  if (isError(term))
    return term;
  if (packs.empty())
    return ctx.fail(expand->loc, diag::expandWithoutEach);
  if (Type *pattern = tryType(ctx, term))
    return makeTypeExpr(ctx, expand->loc,
                        cast<Type>(getExpansion(ctx, pattern, packs)));

  Expr *pattern = toValue(ctx, term);
  Type *type = isVoid(pattern->type)
                   ? pattern->type
                   : cast<Type>(getExpansion(ctx, pattern->type, packs));
  if (auto *integer = dyn_cast<IntValExpr>(pattern);
      integer && llvm::all_of(packs, holdsIntegers))
    return makeIntValue(ctx, expand->loc, type,
                        getExpansion(ctx, integer->value, packs));
  auto *result = ctx.create<ExpandExpr>(expand->loc, type);
  result->pattern = pattern;
  for (Val *pack : packs)
    if (!llvm::is_contained(result->packs, pack))
      result->packs.push_back(pack);
  // `expand each values` is `values`, which may be an l-value.
  auto *each = dyn_cast<EachExpr>(pattern);
  return each && each->operand->type == type ? each->operand : result;
}

/// The number of the rule that a type such as Std430DataLayout stands for.
static IntVal *checkLayoutRule(Context &ctx, Expr *expr) {
  Type *layout = checkType(ctx, expr);
  if (layout->hasError)
    return ctx.ast.getErrorInt();
  if (!findWitness(ctx, layout, Builtin::IBufferDataLayout)) {
    ctx.report(expr->loc, diag::expectedLayout, layout);
    return ctx.ast.getErrorInt();
  }
  Expr *rule = makeMember(ctx, makeTypeExpr(ctx, expr->loc, layout), "__rule");
  return checkInteger(ctx, rule);
}

static Expr *checkMeasure(Context &ctx, QueryExpr *query, Expr *term) {
  Type *type = isValue(term) ? term->type : tryType(ctx, term);
  if (!type || isPack(type) || isa<FuncType>(type))
    return ctx.fail(query->loc, diag::hasNoSize, describe(term));
  type = stripModifiers(type);
  Val *size =
      query->layoutExpr
          ? ctx.ast.get<QueryInt>(
                nullptr, {type, checkLayoutRule(ctx, query->layoutExpr)},
                static_cast<int64_t>(query->query))
          : getQuery(ctx, query->query, type);
  return makeIntValue(ctx, query->loc, getScalarType(ctx, ScalarKind::Int32),
                      size);
}

/// Whether this code is the side of a `__packBranch` where `pack` has elements.
static bool isInNonEmptyBranch(Context &ctx, Val *pack) {
  for (Scope *scope = ctx.env.scope; scope; scope = scope->parent)
    if (ConstraintDecl *proven = scope->provenConstraint;
        proven && proven->constraintKind == ConstraintKind::NonEmpty &&
        proven->subject == pack)
      return true;
  return false;
}

/// `__first` and its kin, of the pack that `term` denotes or has as its type.
static Expr *checkSelection(Context &ctx, QueryExpr *query, Expr *term,
                            Type *pack) {
  bool isElement = query->query == Query::First || query->query == Query::Last;
  if (isElement && !isNonEmpty(pack) && !isInNonEmptyBranch(ctx, pack))
    return ctx.fail(query->loc, diag::packMayBeEmpty, pack);
  if (auto *integers = dyn_cast<IntValExpr>(term)) {
    Val *value = getQuery(ctx, query->query, integers->value);
    Val *element = getEach(ctx, pack);
    return makeIntValue(
        ctx, query->loc,
        cast<Type>(isElement ? element : getExpansion(ctx, element, value)),
        value);
  }
  auto *type = cast<Type>(getQuery(ctx, query->query, pack));
  bool isTuple = !isElement &&
                 isa<TupleType>(isValue(term) ? term->type : toType(ctx, term));
  if (!isValue(term))
    return makeTypeExpr(ctx, query->loc,
                        isTuple ? getTupleType(ctx, type) : type);
  auto *result = ctx.create<QueryExpr>(query->loc, type);
  result->query = query->query;
  result->operand = unpackTuple(ctx, term);
  return isTuple
             ? makeConstruct(ctx, query->loc, getTupleType(ctx, type), {result})
             : result;
}

Expr *checkQuery(Context &ctx, QueryExpr *query) {
  Expr *term = checkTerm(ctx, query->operand);
  if (isError(term))
    return term;
  if (query->query == Query::SizeOf || query->query == Query::AlignOf)
    return checkMeasure(ctx, query, term);
  Type *type = isValue(term) ? term->type : stripModifiers(toType(ctx, term));
  Type *intType = getScalarType(ctx, ScalarKind::Int32);
  auto *array = dyn_cast<ArrayType>(type);
  if (query->query == Query::CountOf && array && !array->isUnsized())
    return makeIntValue(ctx, query->loc, intType, array->getCount());
  Type *pack = getTupleElements(type);
  if (!isPack(pack))
    return pack->hasError
               ? ctx.getErrorExpr(query->loc)
               : ctx.fail(query->loc, diag::expectedPack, describe(term));
  if (query->query == Query::CountOf)
    return makeIntValue(ctx, query->loc, intType,
                        getQuery(ctx, Query::CountOf, pack));
  return checkSelection(ctx, query, term, pack);
}

Expr *checkPackBranch(Context &ctx, SourceLoc loc, ArrayRef<Expr *> args) {
  Expr *term = checkTerm(ctx, args[0]);
  if (isError(term))
    return term;
  Val *pack = getTupleElements(isValue(term) ? term->type : toType(ctx, term));
  if (auto *integers = dyn_cast<IntValExpr>(term))
    pack = integers->value;
  if (!isPack(pack))
    return ctx.fail(loc, diag::expectedPack, describe(term));

  Type *ifEmpty = checkType(ctx, args[1]);
  BlockScope branch(ctx);
  ConstraintDecl *proven = ctx.env.scope->provenConstraint =
      ctx.create<ConstraintDecl>(loc);
  proven->constraintKind = ConstraintKind::NonEmpty;
  proven->subject = pack;
  Type *otherwise = checkType(ctx, args[2]);
  // With one `otherwise` for each element, `ifEmpty` is first if there is none.
  Val *choices = getPack(ctx, {getExpansion(ctx, otherwise, pack), ifEmpty});
  return makeTypeExpr(ctx, loc,
                      isNonEmpty(pack)
                          ? otherwise
                          : cast<Type>(getQuery(ctx, Query::First, choices)));
}

Expr *checkTuple(Context &ctx, TupleExpr *tuple) {
  ValList types;
  for (Expr *&element : tuple->args) {
    element = checkExpr(ctx, element);
    types.push_back(element->type);
  }
  return makeConstruct(ctx, tuple->loc, getTupleType(ctx, types), tuple->args);
}

} // namespace shader::frontend
