// Checks `base.name` and `base[index]`.

#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "ShaderDialect/Frontend/Diagnostics/Names.h"
#include "Types/Types.h"
#include "Validation/Validation.h"

namespace shader::frontend {

/// The first case of the core library's `Access` is the writable one.
static bool isWritable(PointerType *type) {
  return getConstant(type->operands[1]) == 0;
}

Expr *tryDereference(Context &ctx, Expr *value) {
  if (getReferent(value->type) && !getBufferContents(value->type))
    return checkExpr(ctx, makeMember(ctx, value, "__referent"));
  auto *pointer = dyn_cast<PointerType>(value->type);
  Type *contents =
      pointer ? pointer->getElement() : getBufferContents(value->type);
  if (!contents || isVoid(contents))
    return nullptr;
  auto *expr = ctx.create<DerefExpr>(value->loc, contents);
  expr->base = value;
  expr->isLValue = pointer && isWritable(pointer);
  return expr;
}

Expr *evaluateAfter(Context &ctx, Expr *self, Expr *member) {
  Expr *root = self;
  while (root && isa<FieldExpr>(root))
    root = cast<FieldExpr>(root)->base;
  if (!self || isa<DeclRefExpr, ThisExpr>(root) || member->isLValue)
    return member;
  return makeLet(ctx, self, [&](Expr *) { return member; });
}

Expr *makeStorage(Context &ctx, SourceLoc loc, DeclRef ref, Expr *self,
                  ExprList args) {
  auto *storage = cast<StorageDecl>(ref.decl);
  bool hasThis = storage->isInstanceMember();
  if (hasThis && !self)
    return ctx.fail(loc, diag::memberNeedsObject, storage->name);
  if (AccessorDecl *getter = storage->findAccessor(AccessorKind::Get);
      hasThis && getter && getter->getThisDirection() == Direction::InOut &&
      !checkWritable(ctx, self, "call a mutating 'get' on"))
    return ctx.getErrorExpr(loc);
  auto *expr = ctx.create<StorageExpr>(loc, getValueType(ctx, ref));
  expr->ref = ref;
  expr->self = hasThis ? self : nullptr;
  expr->args = std::move(args);
  expr->isLValue =
      llvm::any_of(storage->accessors, [&](AccessorDecl *accessor) {
        Direction direction = accessor->getThisDirection();
        return accessor->accessorKind != AccessorKind::Get &&
               isVisible(ctx, accessor) &&
               (!hasThis || self->isLValue || direction == Direction::In ||
                direction == Direction::ConstRef);
      });
  return hasThis ? expr : evaluateAfter(ctx, self, expr);
}

static Expr *checkValueMember(Context &ctx, MemberExpr *member, Expr *base) {
  while (true) {
    if (Expr *swizzle = trySwizzle(ctx, member->loc, base, member->name))
      return swizzle;
    base = openIfExistential(ctx, base);
    Candidates candidates = lookupMember(ctx, base->type, member->name, base);
    // The `kind` of a constant buffer must not hide a field of its contents.
    if (getBufferContents(base->type))
      llvm::erase_if(candidates, [](const Candidate &found) {
        return found.ref.decl->getModule()->isCore;
      });
    if (!candidates.empty())
      return referTo(ctx, member->loc, std::move(candidates));
    Expr *contents = tryDereference(ctx, base);
    if (!contents)
      return reportMissingMember(ctx, member, base->type, /*hasObject=*/true);
    base = contents;
  }
}

static Expr *checkTypeMember(Context &ctx, MemberExpr *member, Type *type) {
  if (type->hasError)
    return ctx.getErrorExpr(member->loc);
  Candidates candidates = lookupMember(ctx, type, member->name);
  if (candidates.empty())
    return reportMissingMember(ctx, member, type, /*hasObject=*/false);
  // In a method, `Base::member` is a member of `this`.
  AggregateDecl *enclosing = getEnclosingAggregate(ctx);
  if (candidates.front().ref.decl->isInstanceMember() && enclosing &&
      !ctx.env.satisfiedRequirement)
    if (Expr *self = getThis(ctx, member->loc))
      if (Expr *part = self->type == type ? self : tryUpcast(ctx, self, type))
        candidates = lookupMember(ctx, type, member->name, part);
  return referTo(ctx, member->loc, std::move(candidates));
}

static Expr *checkOverloadsMember(Context &ctx, MemberExpr *member,
                                  Expr *base) {
  auto *overloads = dyn_cast<OverloadsExpr>(base);
  Decl *decl = overloads ? overloads->candidates.front().ref.decl : nullptr;
  if (isa_and_present<NamespaceDecl>(decl)) {
    Candidates candidates =
        lookupQualified(ctx, decl, member->name, member->loc);
    if (candidates.empty())
      return reportMissingMember(ctx, member, cast<NamespaceDecl>(decl));
    return referTo(ctx, member->loc, std::move(candidates));
  }
  if (decl && declaresType(decl))
    return checkTypeMember(ctx, member, stripModifiers(toType(ctx, base)));
  if (isa_and_present<FunctionDecl>(decl) && member->name == "Context")
    return checkContextName(ctx, member->loc, base);
  if (member->name != "fwd_diff" && member->name != "bwd_diff")
    return ctx.fail(member->loc, diag::hasNoMembers, describe(base));
  auto *derivative = ctx.create<DifferentiateExpr>(member->loc);
  derivative->mode = member->name == "fwd_diff" ? DerivativeMode::Forward
                                                : DerivativeMode::Backward;
  derivative->operand = base;
  return checkDifferentiate(ctx, derivative);
}

Expr *checkMember(Context &ctx, MemberExpr *member) {
  if (member->name == ConstructorDecl::declName)
    return ctx.fail(member->loc, diag::constructorByName);
  // Before `::`, a variable does not hide a type or a namespace.
  auto *scope = member->isScoped ? dyn_cast<NameExpr>(member->base) : nullptr;
  Expr *base = scope ? checkName(ctx, scope, /*wantsType=*/true)
                     : checkTerm(ctx, member->base);
  if (isError(base))
    return base;
  if (isValue(base)) {
    Expr *result = checkValueMember(ctx, member, retypeByEqualities(ctx, base));
    return member->isScoped && isa<FieldExpr>(result)
               ? ctx.fail(member->loc, diag::scopeOfValue, member->name)
               : result;
  }
  if (auto *type = dyn_cast<TypeExpr>(base))
    return checkTypeMember(ctx, member, stripModifiers(type->value));
  return checkOverloadsMember(ctx, member, base);
}

/// `term` as an integer of any width, or null.
static Expr *tryIndex(Context &ctx, Expr *term) {
  if (!isValue(term))
    return nullptr;
  if (Type *tag = getTagType(ctx, term->type))
    term = tryCast(ctx, term, tag);
  Type *type = term->type;
  if (countComponents(type) == 1 &&
      isIntegerScalar(ctx, getComponentType(type)))
    return tryCast(ctx, term, getComponentType(type));
  Type *intType = getScalarType(ctx, ScalarKind::Int32);
  return getScalarKind(type) ? convert(ctx, term, intType) : nullptr;
}

static Expr *tryElement(Context &ctx, SourceLoc loc, Expr *base, Expr *term) {
  Type *type = base->type;
  Expr *index = isa<ArrayType, VectorType, MatrixType, PointerType>(type)
                    ? tryIndex(ctx, term)
                    : nullptr;
  if (!index)
    return nullptr;
  Type *element = stripModifiers(type->operands[0]);
  if (auto *matrix = dyn_cast<MatrixType>(type))
    element = getVectorType(ctx, element, matrix->getColumns());
  auto *pointer = dyn_cast<PointerType>(type);
  std::optional<int64_t> count =
      pointer ? std::nullopt : getConstant(type->operands[1]);
  std::optional<int64_t> position =
      count >= 0 ? getConstant(tryFoldCheaply(ctx, index)) : std::nullopt;
  if (position && (*position < 0 || *position >= *count))
    return ctx.fail(loc, diag::indexOutOfRange, *position, type);
  auto *expr = ctx.create<ElementExpr>(loc, element);
  expr->base = base;
  expr->index = index;
  expr->isLValue = pointer ? isWritable(pointer) : base->isLValue;
  return expr;
}

static Expr *checkSubscript(Context &ctx, IndexExpr *index, Expr *base) {
  auto *literal = index->args.size() == 1
                      ? dyn_cast<IntLiteralExpr>(index->args.front())
                      : nullptr;
  if (literal && literal->value < 0 &&
      (isa<ArrayType>(base->type) || isResource(base->type)))
    return ctx.fail(index->loc, diag::indexOutOfRange, literal->value,
                    base->type);
  if (index->args.size() == 1)
    if (Expr *element = tryElement(ctx, index->loc, base, index->args.front()))
      return element;
  base = openIfExistential(ctx, base);
  Candidates subscripts =
      lookupMember(ctx, base->type, SubscriptDecl::declName, base);
  if (subscripts.empty() && getReferent(base->type))
    if (Expr *contents = tryDereference(ctx, base))
      return checkSubscript(ctx, index, contents);
  if (subscripts.empty())
    return ctx.fail(index->loc, diag::cannotIndex, eraseOpening(base->type),
                    spellArguments(index->args));
  if (!keepVisible(ctx, subscripts, index->loc))
    return ctx.getErrorExpr(index->loc);
  return resolveCall(
      ctx, {.loc = index->loc, .name = "[]", .args = index->args}, subscripts);
}

Expr *checkIndex(Context &ctx, IndexExpr *index) {
  Expr *base = checkTerm(ctx, index->base);
  if (!isValue(base))
    return checkArrayType(ctx, index, toType(ctx, base));
  if (!checkTerms(ctx, index->args) || isError(base))
    return ctx.getErrorExpr(index->loc);
  return checkSubscript(ctx, index, base);
}

} // namespace shader::frontend
