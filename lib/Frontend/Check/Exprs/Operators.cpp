// Checks unary and binary operators. Those on scalars, vectors, matrices, enums
// and pointers are typed directly; only the rest search for an overload.

#include "Caches.h"
#include "Calls/Calls.h"
#include "Conversions/Conversions.h"
#include "Exprs/Exprs.h"
#include "Fold/Fold.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/AST/Traversal.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

static bool isLogical(Operator op) {
  return op == Operator::LogicalAnd || op == Operator::LogicalOr ||
         op == Operator::LogicalNot;
}

static bool isBitwise(Operator op) {
  return op == Operator::BitAnd || op == Operator::BitOr ||
         op == Operator::BitXor || op == Operator::BitNot;
}

static bool isEquality(Operator op) {
  return op == Operator::Equal || op == Operator::NotEqual;
}

static bool holdsFloats(Context &ctx, Type *type) {
  Type *component = getComponentType(type);
  std::optional<ScalarKind> kind = getScalarKind(component);
  return kind ? isFloatingPoint(*kind)
              : findWitness(ctx, component, Builtin::FloatingPointType) !=
                    nullptr;
}

static Type *withScalar(Context &ctx, Type *shape, ScalarKind kind) {
  return withComponentType(ctx, shape, getScalarType(ctx, kind));
}

static Type *promoteBool(Context &ctx, Type *type) {
  return isBool(getComponentType(type))
             ? withScalar(ctx, type, ScalarKind::Int32)
             : type;
}

static bool mayHaveEffect(Expr *expr) {
  return isa<InvokeExpr, StorageExpr, AssignExpr, UpdateExpr, TryExpr>(expr);
}

/// A shift keeps the components of each operand, and only unites their shapes.
static Expr *tryShift(Context &ctx, SourceLoc loc, Operator op, ExprList args) {
  Type *shape = getCommonNumericType(
      ctx, withScalar(ctx, args[0]->type, ScalarKind::Bool),
      withScalar(ctx, args[1]->type, ScalarKind::Bool));
  if (!shape)
    return nullptr;
  for (Expr *&arg : args)
    arg =
        convert(ctx, arg,
                promoteBool(ctx, withComponentType(
                                     ctx, shape, getComponentType(arg->type))));
  Expr *shift = makeBuiltinOp(ctx, loc, op, args[0]->type, args);
  // A constant may be shifted out entirely, where a device would wrap the
  // count.
  std::optional<int64_t> value = getConstant(tryFoldCheaply(ctx, shift));
  // Folding `int2(1, f()).x` passes over the call.
  if (!value || findSubexpr(shift, mayHaveEffect))
    return shift;
  return makeInteger(ctx, loc, shift->type, *value);
}

/// Whether `op` exists for each type that the components of `type` may have.
static bool suitsComponents(Context &ctx, Operator op, Type *type) {
  Type *component = getComponentType(type);
  if (getScalarKind(component) || getCurrentModule(ctx)->isCore)
    return true;
  Builtin needed = Builtin::ArithmeticType;
  if (isComparison(op) || isLogical(op))
    needed = Builtin::ScalarType;
  else if (isBitwise(op))
    needed = Builtin::LogicalType;
  else if (isShift(op))
    needed = Builtin::IntegerType;
  return findWitness(ctx, component, needed);
}

/// A zero that a condition may guard is left alone.
static bool dividesByZero(Context &ctx, Operator op, Type *type,
                          ArrayRef<Expr *> args) {
  if ((op != Operator::Divide && op != Operator::Remainder) ||
      !isIntegerScalar(ctx, type))
    return false;
  bool isReached = ctx.env.function && !ctx.env.function->hasBranched;
  return (isReached || llvm::all_of(args, llvm::IsaPred<IntLiteralExpr>)) &&
         getConstant(tryFoldCheaply(ctx, args[1])) == 0;
}

static Expr *tryNumeric(Context &ctx, SourceLoc loc, Operator op,
                        ExprList args) {
  Type *type = getCommonNumericType(ctx, args.front()->type, args.back()->type);
  bool needsIntegers = isBitwise(op) || isShift(op);
  if (needsIntegers && llvm::all_of(args, [&](Expr *arg) {
        return isNumeric(ctx, arg->type);
      })) {
    if (holdsFloats(ctx, args.front()->type) ||
        holdsFloats(ctx, args.back()->type))
      return ctx.fail(loc, diag::operatorNeedsIntegers, getSpelling(op),
                      spellArguments(args));
    if (isShift(op) && suitsComponents(ctx, op, args[0]->type) &&
        suitsComponents(ctx, op, args[1]->type))
      return tryShift(ctx, loc, op, args);
  }
  if (!type || isShift(op) || !suitsComponents(ctx, op, type))
    return nullptr;

  if (dividesByZero(ctx, op, type, args))
    return ctx.fail(loc, diag::divisionByZero);
  if (op == Operator::BitNot && isBool(getComponentType(type)))
    op = Operator::LogicalNot;
  if (isLogical(op))
    type = withScalar(ctx, type, ScalarKind::Bool);
  else if (!isBitwise(op) && !isEquality(op))
    type = promoteBool(ctx, type);
  for (Expr *&arg : args)
    arg = isLogical(op) ? tryCast(ctx, arg, type) : convert(ctx, arg, type);
  if (llvm::is_contained(args, nullptr))
    return nullptr;
  return makeBuiltinOp(
      ctx, loc, op,
      isComparison(op) ? withScalar(ctx, type, ScalarKind::Bool) : type, args);
}

/// An enum counts as its tag, and the bitwise operators give the enum back.
static Expr *tryEnum(Context &ctx, SourceLoc loc, Operator op, ExprList args) {
  Type *lhs = args.front()->type, *rhs = args.back()->type;
  if (getEnumDecl(lhs) && getEnumDecl(rhs) && lhs != rhs &&
      getTagType(ctx, lhs) != getTagType(ctx, rhs))
    return nullptr;
  for (Expr *&arg : args)
    if (Type *tag = getTagType(ctx, arg->type))
      arg = tryCast(ctx, arg, tag);
  Expr *result = tryNumeric(ctx, loc, op, args);
  return result && lhs == rhs && isBitwise(op) ? tryCast(ctx, result, lhs)
                                               : result;
}

static Expr *tryPointer(Context &ctx, SourceLoc loc, Operator op,
                        ExprList args) {
  if (isComparison(op) || isLogical(op)) {
    for (Expr *&arg : args)
      if (Expr *address =
              tryCast(ctx, arg, getScalarType(ctx, ScalarKind::UInt64)))
        arg = address;
    return tryNumeric(ctx, loc, op, args);
  }
  if (op == Operator::Add && isa<PointerType>(args[1]->type))
    std::swap(args[0], args[1]);
  if ((op != Operator::Add && op != Operator::Subtract) ||
      !isIntegerScalar(ctx, args[1]->type))
    return nullptr;
  Type *type = args[0]->type;
  auto *element =
      ctx.create<ElementExpr>(loc, stripModifiers(type->operands[0]));
  element->base = args[0];
  element->index = args[1];
  element->isLValue = true;
  if (op == Operator::Subtract)
    element->index = tryNumeric(
        ctx, loc, Operator::Negate,
        {tryCast(ctx, args[1], getScalarType(ctx, ScalarKind::Int64))});
  return makeBuiltinOp(ctx, loc, Operator::AddressOf, type, {element});
}

/// `optional == none`.
static Expr *tryNoneTest(Context &ctx, SourceLoc loc, Operator op,
                         ExprList args) {
  if (getBuiltin(args.front()->type) == Builtin::NoneType)
    std::swap(args.front(), args.back());
  if (!isEquality(op) || !isa<OptionalType>(args[0]->type) ||
      getBuiltin(args[1]->type) != Builtin::NoneType)
    return nullptr;
  Expr *hasValue = checkExpr(ctx, makeMember(ctx, args[0], "hasValue"));
  return op == Operator::NotEqual
             ? hasValue
             : tryNumeric(ctx, loc, Operator::LogicalNot, {hasValue});
}

static Expr *tryBuiltin(Context &ctx, SourceLoc loc, Operator op,
                        const ExprList &args) {
  Type *lhs = args.front()->type, *rhs = args.back()->type;
  if (isa<PointerType>(lhs) || isa<PointerType>(rhs))
    return tryPointer(ctx, loc, op, args);
  if (getEnumDecl(lhs) || getEnumDecl(rhs))
    return tryEnum(ctx, loc, op, args);
  if (isa<OptionalType>(lhs) || isa<OptionalType>(rhs))
    return tryNoneTest(ctx, loc, op, args);
  return tryNumeric(ctx, loc, op, args);
}

Candidates findOperators(Context &ctx, SourceLoc loc, StringRef name,
                         Expr *first) {
  Candidates candidates = lookupName(ctx, name, loc);
  llvm::erase_if(candidates, [](const Candidate &candidate) {
    return candidate.ref.decl->isMember();
  });
  // slangc sees only the global ones, so those of the user win a tie.
  unsigned beyondGlobals = 0;
  for (const Candidate &global : candidates)
    if (!global.ref.decl->getModule()->isCore)
      beyondGlobals = std::max(beyondGlobals, global.distance + 1);
  Expr *self = openIfExistential(ctx, first);
  for (Candidate member : lookupMember(ctx, self->type, name, self)) {
    member.distance += beyondGlobals;
    if (!member.ref.decl->isInstanceMember())
      member.self = nullptr;
    candidates.push_back(member);
  }
  bool mayFollow = name == "++" || name == "--";
  llvm::erase_if(candidates, [&](const Candidate &candidate) {
    Decl *decl = candidate.ref.decl;
    return !isVisible(ctx, decl) ||
           (decl->has(Modifier::Postfix) && !mayFollow);
  });
  return candidates;
}

/// Spares arithmetic on numbers a search through the overloads for structs.
static bool mayBeOverloaded(Context &ctx, const CallSite &site) {
  auto found = ctx.caches->names.operators.find(site.name);
  if (found == ctx.caches->names.operators.end())
    return false;
  if (!llvm::all_of(site.args,
                    [&](Expr *arg) { return isNumeric(ctx, arg->type); }))
    return true;
  OperatorOverloads &overloads = found->second;
  auto takesStruct = [&](FuncDecl *function) {
    ensureSignature(ctx, function);
    return llvm::any_of(function->params, [](ParamDecl *param) {
      return param->type && getUserStruct(param->type);
    });
  };
  if (!overloads.mayTakeNumbers)
    overloads.mayTakeNumbers = !llvm::all_of(overloads.functions, takesStruct);
  return *overloads.mayTakeNumbers;
}

/// A user's overload for these very types, which replaces the built-in
/// operator.
static Expr *tryUserOverload(Context &ctx, const CallSite &site) {
  if (getCurrentModule(ctx)->isCore || !mayBeOverloaded(ctx, site))
    return nullptr;
  Candidates candidates =
      findOperators(ctx, site.loc, site.name, site.args.front());
  llvm::erase_if(candidates, [&](const Candidate &candidate) {
    // A generic one is meant for other types than those that have the operator.
    Decl *decl = candidate.ref.decl;
    return decl->getModule()->isCore ||
           llvm::all_of(getFuncType(ctx, candidate.ref)->getParams(),
                        llvm::IsaPred<ParamType>);
  });
  SmallVector<Match, 1> best = findBestMatches(ctx, site, candidates);
  return best.size() == 1 && best.front().cost == 0
             ? buildCall(ctx, site, best.front())
             : nullptr;
}

Expr *applyOperator(Context &ctx, SourceLoc loc, Operator op, ExprList args) {
  if (llvm::any_of(args, isError))
    return ctx.getErrorExpr(loc);
  for (Expr *&arg : args)
    if (getBufferContents(arg->type))
      if (Expr *contents = tryDereference(ctx, arg))
        arg = contents;
  CallSite site{.loc = loc,
                .name = getSpelling(op).str(),
                .args = args,
                .isOperator = true};
  if (Expr *call = tryUserOverload(ctx, site))
    return call;
  if (Expr *result = tryBuiltin(ctx, loc, op, args))
    return result;
  Candidates candidates =
      findOperators(ctx, loc, getSpelling(op), args.front());

  if (Expr *call = tryResolveCall(ctx, site, candidates))
    return call;
  // The core library's overloads are no help to the reader.
  llvm::erase_if(candidates, [](const Candidate &candidate) {
    return candidate.ref.decl->getModule()->isCore;
  });
  if (candidates.empty())
    return ctx.fail(loc, diag::noOperator, getSpelling(op),
                    spellArguments(args));
  site.name = "operator" + site.name;
  return resolveCall(ctx, site, candidates);
}

static Expr *checkDereference(Context &ctx, SourceLoc loc, Expr *operand) {
  if (Expr *contents = tryDereference(ctx, operand))
    return contents;
  Candidates candidates = findOperators(ctx, loc, "*", operand);
  Expr *call = tryResolveCall(
      ctx,
      {.loc = loc, .name = "operator*", .args = {operand}, .isOperator = true},
      candidates);
  return call ? call : ctx.fail(loc, diag::cannotDereference, operand->type);
}

Expr *checkOperator(Context &ctx, OperatorExpr *expr) {
  if (isLogical(expr->op))
    noteBranch(ctx);
  ExprList args = expr->args;
  if (!checkTerms(ctx, args))
    return ctx.getErrorExpr(expr->loc);
  if (expr->op == Operator::BitAnd && !isValue(args[0]))
    return checkConjunction(ctx, expr->loc, toType(ctx, args[0]),
                            toType(ctx, args[1]));
  // The parser takes `(A::B) - x` for a subtraction.
  if (isa<TypeExpr>(args[0]) &&
      (expr->op == Operator::Add || expr->op == Operator::Subtract)) {
    Operator sign =
        expr->op == Operator::Add ? Operator::Plus : Operator::Negate;
    return checkCall(
        ctx, expr->loc, args[0],
        {applyOperator(ctx, expr->loc, sign, {toValue(ctx, args[1])})});
  }
  for (Expr *&arg : args)
    arg = toValue(ctx, arg);
  if (llvm::any_of(args, isError))
    return ctx.getErrorExpr(expr->loc);
  switch (expr->op) {
  case Operator::Comma:
    if (Expr *call =
            tryResolveCall(ctx,
                           {.loc = expr->loc,
                            .name = "operator,",
                            .args = args,
                            .isOperator = true},
                           findOperators(ctx, expr->loc, ",", args[0])))
      return call;
    return makeBuiltinOp(ctx, expr->loc, expr->op, args[1]->type, args);
  case Operator::Coalesce:
    return checkCoalesce(ctx, expr->loc, args[0], args[1]);
  case Operator::AddressOf:
    return checkAddressOf(ctx, expr->loc, args[0]);
  case Operator::Dereference:
    return checkDereference(ctx, expr->loc, args[0]);
  default:
    if (expr->op >= Operator::PreIncrement)
      return checkIncrement(ctx, expr->loc, expr->op, args[0]);
    return applyOperator(ctx, expr->loc, expr->op, args);
  }
}

} // namespace shader::frontend
