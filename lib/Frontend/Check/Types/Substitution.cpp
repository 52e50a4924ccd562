// Replaces parts of compile-time values, and brings the result back to
// canonical form.

#include "Caches.h"
#include "Conformance/Conformance.h"
#include "Fold/Fold.h"
#include "Types/Types.h"

namespace shader::frontend {

static IntVal *fold(Context &ctx, Operator op, int64_t first,
                    ArrayRef<Val *> operands) {
  IntVal *result = ctx.ast.getInt(first);
  for (Val *operand : operands)
    result = ctx.ast.getOperation(op, result, cast<IntVal>(operand));
  return result;
}

static Val *rebuildInteger(Context &ctx, Val *val, const ValList &operands) {
  auto getOperand = [&](size_t i) {
    return i < operands.size() ? cast<IntVal>(operands[i]) : nullptr;
  };
  switch (val->kind) {
  case ValKind::SumInt:
    return fold(ctx, Operator::Add, val->number, operands);
  case ValKind::ProductInt:
    return fold(ctx, Operator::Multiply, val->number, operands);
  case ValKind::OperatorInt:
    return ctx.ast.getOperation(cast<OperatorInt>(val)->getOperator(),
                                getOperand(0), getOperand(1),
                                cast<OperatorInt>(val)->getSignedness());
  case ValKind::CastInt:
    return ctx.ast.getCast(getOperand(0), static_cast<ScalarKind>(val->number));
  case ValKind::SelectInt:
    return ctx.ast.getSelect(getOperand(0), getOperand(1), getOperand(2));
  default:
    IntVal *value = tryFoldConstant(ctx, saveRef(ctx, val->decl, operands));
    return value ? value : ctx.ast.get<DeclInt>(val->decl, operands);
  }
}

static Val *rebuildWitness(Context &ctx, const ValList &operands) {
  if (Witness *witness = findWitness(ctx, cast<Type>(operands[0]),
                                     cast<DeclType>(operands[1])))
    return witness;
  return ctx.ast.get<AbsentWitness>(nullptr, {operands[0], operands[1]});
}

/// The canonical value like `val` that has these operands.
static Val *rebuild(Context &ctx, Val *val, ValList &operands) {
  switch (val->kind) {
  case ValKind::DeclType:
    return getDeclaredType(ctx, {val->decl, operands});
  case ValKind::AssociatedType:
    return getAssociatedType(ctx, {val->decl, operands});
  case ValKind::ModifiedType:
    return getModifiedType(ctx, cast<Type>(operands[0]), val->number);
  case ValKind::ConjunctionType:
    llvm::sort(operands,
               [](Val *lhs, Val *rhs) { return lhs->serial < rhs->serial; });
    [[fallthrough]];
  case ValKind::OpenedType:
  case ValKind::FuncType:
    return ctx.ast.intern(val->kind, val->decl, val->number, operands);
  case ValKind::EachType:
  case ValKind::EachInt:
    // An empty pack does not tell whether it holds types or integers.
    if (isa<Pack>(operands[0]))
      return ctx.ast.intern(val->kind, nullptr, 0, operands);
    return getEach(ctx, operands[0]);
  case ValKind::Pack:
    return getPack(ctx, operands);
  case ValKind::Expansion:
    return getExpansion(ctx, operands[0], ArrayRef(operands).drop_front());
  case ValKind::QueryInt:
    if (operands.size() > 1)
      return ctx.ast.get<QueryInt>(nullptr, operands, val->number);
    [[fallthrough]];
  case ValKind::PackSlice:
  case ValKind::PackElementType:
    return getQuery(ctx, static_cast<Query>(val->number), operands[0]);
  default:
    return isa<Witness>(val) ? rebuildWitness(ctx, operands)
                             : rebuildInteger(ctx, val, operands);
  }
}

namespace {
struct Rewriter {
  Val *visit(Val *val) {
    if (Val *replacement = replace(val))
      return replacement;
    if (val->operands.empty())
      return val;
    if (Val *known = done.lookup(val))
      return known;
    ValList operands;
    for (Val *operand : val->operands)
      operands.push_back(visit(operand));
    Val *result = val;
    if (llvm::any_of(operands,
                     [](Val *operand) { return operand->hasError; }) &&
        !isa<FuncType>(val))
      result = isa<IntVal>(val) ? static_cast<Val *>(ctx.ast.getErrorInt())
                                : ctx.ast.getErrorType();
    else if (ArrayRef(operands) != val->operands)
      result = rebuild(ctx, val, operands);
    return done[val] = result;
  }

  Context &ctx;
  llvm::function_ref<Val *(Val *)> replace;
  /// Values share their parts, so a plain walk could take exponential time.
  llvm::SmallDenseMap<Val *, Val *, 8> done{0};
};
} // namespace

Val *rewrite(Context &ctx, Val *root,
             llvm::function_ref<Val *(Val *)> replace) {
  return Rewriter{ctx, replace}.visit(root);
}

Val *substitute(Context &ctx, Val *val, DeclRef ref) {
  if (!val->isDependent || ref.args.empty())
    return val;
  ArrayRef<GenericParamDecl *> params =
      getAllParams(ctx, ref.decl).take_front(ref.args.size());
  return rewrite(ctx, val, [&](Val *part) -> Val * {
    if (!part->isDependent)
      return part;
    if (!isa<ParamType, ParamInt>(part))
      return nullptr;
    unsigned index = cast<GenericParamDecl>(part->decl)->index;
    return index < params.size() && params[index] == part->decl
               ? ref.args[index]
               : part;
  });
}

Type *substitute(Context &ctx, Type *type, DeclRef ref) {
  return cast<Type>(substitute(ctx, static_cast<Val *>(type), ref));
}

DeclRef substitute(Context &ctx, DeclRef target, DeclRef ref) {
  ValList args;
  for (Val *arg : target.args)
    args.push_back(substitute(ctx, arg, ref));
  return saveRef(ctx, target.decl, args);
}

} // namespace shader::frontend
