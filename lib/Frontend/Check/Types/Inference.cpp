// Infers generic arguments.

#include "Types/Inference.h"

#include "Conformance/Conformance.h"
#include "Conversions/Conversions.h"
#include "Decls/Decls.h"
#include "Exprs/Exprs.h"

using namespace shader::frontend;

Inference::Inference(Context &ctx, DeclRef partial)
    : ctx(ctx), decl(partial.decl), params(getAllParams(ctx, decl)),
      firstUnknown(partial.args.size()), args(partial.args) {
  ensureGenerics(ctx, decl);
  args.resize(params.size());
  strengths.resize(params.size());
}

bool Inference::isUnknown(const Val *val) const {
  if (!isa<ParamType, ParamInt>(val))
    return false;
  unsigned index = cast<GenericParamDecl>(val->decl)->index;
  return index >= firstUnknown && index < params.size() &&
         params[index] == val->decl;
}

bool Inference::isSolved(Val *val) const {
  return !mentions(val, [&](Val *part) {
    return isUnknown(part) && !getGuess(cast<GenericParamDecl>(part->decl));
  });
}

Val *Inference::apply(Val *val) { return substitute(ctx, val, {decl, args}); }

void Inference::assign(GenericParamDecl *param, Val *value) {
  args[param->index] = value;
  strengths[param->index] = Strength::Exact;
}

/// The one of two argument types that both convert to, or null.
static Type *join(Context &ctx, Type *lhs, Type *rhs) {
  if (Type *common = getCommonNumericType(ctx, lhs, rhs))
    return common;
  if (eraseOpening(lhs) == eraseOpening(rhs))
    return eraseOpening(lhs);
  if (tryConvert(ctx, makePlaceholder(ctx, SourceLoc(), rhs), lhs))
    return lhs;
  return tryConvert(ctx, makePlaceholder(ctx, SourceLoc(), lhs), rhs) ? rhs
                                                                      : nullptr;
}

void Inference::guess(Val *unknown, Val *value, Strength strength) {
  auto *param = cast<GenericParamDecl>(unknown->decl);
  bool isEmptyPack = isa<Pack>(value) && value->operands.empty();
  if (param->isPack != isPack(value) ||
      (!isEmptyPack && param->isValue != holdsIntegers(value)))
    return;
  Val *&arg = args[param->index];
  Strength &held = strengths[param->index];
  if (strength > held) {
    arg = value;
    held = strength;
  } else if (strength == held && arg != value) {
    Type *common = strength == Strength::Convertible
                       ? join(ctx, cast<Type>(arg), cast<Type>(value))
                       : nullptr;
    if (common)
      arg = common;
    // An `out int` may still take a `uint`.
    else if (!conflict.unknown && !(getScalarKind(arg) && getScalarKind(value)))
      conflict = {unknown, arg, value};
  }
}

/// Each pack among `patterns` takes an equal share of what the others leave.
void Inference::matchLists(ArrayRef<Val *> patterns, ArrayRef<Val *> actuals) {
  size_t packCount = llvm::count_if(patterns, isPack);
  size_t plainCount = patterns.size() - packCount;
  if (actuals.size() < plainCount)
    return;
  size_t share = packCount ? (actuals.size() - plainCount) / packCount : 0;
  for (Val *pattern : patterns) {
    if (isPack(pattern))
      matchPack(pattern, actuals.take_front(share));
    else
      match(pattern, actuals.front());
    actuals = actuals.drop_front(isPack(pattern) ? share : 1);
  }
}

void Inference::matchPack(Val *pattern, ArrayRef<Val *> actuals) {
  if (isUnknown(pattern))
    return guess(pattern, getPack(ctx, actuals), Strength::Exact);
  auto *expansion = dyn_cast<Expansion>(pattern);
  if (!expansion)
    return;
  llvm::SmallDenseMap<Val *, ValList> matched;
  for (Val *actual : actuals) {
    llvm::SmallDenseMap<Val *, Val *> elements;
    llvm::SaveAndRestore inside(currentElements, &elements);
    match(expansion->getPattern(),
          isPack(actual) ? getEach(ctx, actual) : actual);
    for (auto [pack, element] : elements)
      matched[pack].push_back(
          isPack(actual) ? getExpansion(ctx, element, actual) : element);
  }
  for (Val *pack : expansion->getPacks())
    if (isUnknown(pack) && matched[pack].size() == actuals.size())
      guess(pack, getPack(ctx, matched[pack]), Strength::Exact);
}

void Inference::match(Val *pattern, Val *actual) {
  if (!pattern->isDependent)
    return;
  if (isPack(pattern))
    return matchLists(getElements(pattern), getElements(actual));
  if (isUnknown(pattern))
    return guess(pattern, actual, Strength::Exact);
  if (isa<EachType, EachInt>(pattern) && currentElements) {
    currentElements->try_emplace(pattern->operands[0], actual);
  } else if (isa<ModifiedType>(pattern) || isa<ModifiedType>(actual)) {
    if (isa<Type>(pattern) && isa<Type>(actual))
      match(stripModifiers(pattern), stripModifiers(actual));
  } else if (isa<FuncType>(pattern) && isa<FuncType>(actual)) {
    matchLists(pattern->operands, actual->operands);
  } else if (pattern->kind == actual->kind && pattern->decl == actual->decl &&
             pattern->number == actual->number &&
             !isa<AssociatedType>(pattern)) {
    for (auto [inner, other] : llvm::zip(pattern->operands, actual->operands))
      match(inner, other);
  }
}

void Inference::matchInterface(DeclType *pattern, Type *actual) {
  if (isSolved(pattern))
    return;
  SmallVector<Witness *> witnesses =
      getConformances(ctx, actual, {.interface = pattern->decl});
  // Of several conformances, take the first that agrees with what is known.
  for (Witness *witness : witnesses) {
    auto agrees = [&](auto pair) {
      auto [expected, found] = pair;
      return !isSolved(expected) || apply(expected) == found;
    };
    if (llvm::all_of(
            llvm::zip(pattern->operands, witness->getInterface()->operands),
            agrees))
      return match(pattern, witness->getInterface());
  }
}

/// Matches a vector or a matrix, whose components may convert, and which a
/// scalar may fill.
bool Inference::matchShape(Type *pattern, Type *actual) {
  if (!isa<VectorType, MatrixType>(pattern))
    return false;
  if (pattern->decl == actual->decl) {
    matchArgument(pattern->operands[0], getComponentType(actual));
    for (auto [extent, other] :
         llvm::drop_begin(llvm::zip(pattern->operands, actual->operands)))
      match(extent, other);
  } else if (isScalar(ctx, actual) || !isa<DeclType>(actual)) {
    matchArgument(pattern->operands[0], actual);
    if (isa<VectorType>(pattern) && isUnknown(pattern->operands[1]))
      guess(pattern->operands[1], ctx.ast.getInt(1), Strength::Fallback);
  }
  return true;
}

void Inference::matchArgument(Val *declared, Type *actual) {
  if (!declared->isDependent)
    return;
  Type *pattern = stripModifiers(declared);
  Direction direction = getDirection(declared);
  if (isPack(pattern) ||
      (direction != Direction::In && direction != Direction::ConstRef))
    return match(pattern, actual);
  if (isUnknown(pattern)) {
    bool isLiteral = getBuiltin(actual) == Builtin::NoneType ||
                     getBuiltin(actual) == Builtin::NullPtrType;
    return guess(pattern, actual,
                 isLiteral ? Strength::Fallback : Strength::Convertible);
  }
  if (isExistential(pattern)) {
    for (DeclType *interface : getInterfaces(pattern))
      matchInterface(interface, actual);
  } else if (pattern->decl != actual->decl && getReferent(actual)) {
    matchArgument(pattern, getReferent(actual));
  } else if (isa<OptionalType>(pattern) && !isa<OptionalType>(actual)) {
    if (getBuiltin(actual) != Builtin::NoneType)
      matchArgument(pattern->operands[0], actual);
  } else if (FuncDecl *lambda =
                 isa<FuncType>(pattern) ? getLambdaFunction(actual) : nullptr) {
    match(pattern, getFuncType(ctx, {lambda, actual->operands}));
  } else if (!matchShape(pattern, actual)) {
    while (actual && actual->decl != pattern->decl)
      actual = getBaseStruct(ctx, actual);
    if (actual)
      match(pattern, actual);
  }
}

/// `S : IStack<D>` gives D once S is known, and `T == U` one from the other.
void Inference::matchConstraints() {
  if (!decl->generics)
    return;
  for (ValList before; before != args;) {
    before = args;
    for (ConstraintDecl *constraint :
         SmallVector<ConstraintDecl *>(ArrayRef(decl->generics->constraints))) {
      Val *subject = constraint->subject, *bound = constraint->bound;
      if (constraint->isOptional || !bound ||
          isSolved(subject) == isSolved(bound))
        continue;
      if (constraint->constraintKind == ConstraintKind::Equality &&
          isSolved(subject))
        match(bound, apply(subject));
      else if (constraint->constraintKind == ConstraintKind::Equality)
        match(subject, apply(bound));
      else if (constraint->constraintKind == ConstraintKind::Conformance &&
               isSolved(subject))
        matchInterface(cast<DeclType>(bound), cast<Type>(apply(subject)));
    }
  }
}

bool Inference::meetsConformances(GenericParamDecl *param, Type *type) {
  return llvm::all_of(
      param->parent->generics->constraints, [&](ConstraintDecl *constraint) {
        if (constraint->constraintKind != ConstraintKind::Conformance ||
            constraint->isOptional ||
            constraint->subject != getParamValue(ctx, param) ||
            constraint->bound->isDependent)
          return true;
        return findWitness(ctx, type, cast<DeclType>(constraint->bound)) !=
               nullptr;
      });
}

void Inference::promoteScalars() {
  for (GenericParamDecl *param : params.drop_front(firstUnknown)) {
    if (strengths[param->index] != Strength::Convertible)
      continue;
    auto *type = cast<Type>(getGuess(param));
    std::optional<ScalarKind> from = getScalarKind(getComponentType(type));
    if (!from || meetsConformances(param, type))
      continue;
    SmallVector<ScalarKind, 16> kinds;
    for (auto kind = static_cast<unsigned>(ScalarKind::Double); kind > 0;
         --kind)
      kinds.push_back(static_cast<ScalarKind>(kind));
    llvm::sort(kinds, [&](ScalarKind lhs, ScalarKind rhs) {
      return std::pair(getScalarConversionCost(*from, lhs), lhs) <
             std::pair(getScalarConversionCost(*from, rhs), rhs);
    });
    for (ScalarKind kind : kinds) {
      if (isFloatingPoint(*from) && !isFloatingPoint(kind))
        continue;
      Type *promoted = withComponentType(ctx, type, getScalarType(ctx, kind));
      if (meetsConformances(param, promoted)) {
        args[param->index] = promoted;
        break;
      }
    }
  }
}

DeclRef Inference::solve(Explanation why) {
  if (conflict.unknown) {
    why.fail(diag::conflictingInference, conflict.unknown, conflict.first,
             conflict.second);
    return {};
  }
  for (GenericParamDecl *param : params.drop_front(firstUnknown)) {
    if (!getGuess(param))
      matchConstraints();
    if (getGuess(param))
      continue;
    if (!param->defaultValue && !param->isPack) {
      why.fail(diag::cannotInfer, param->name);
      return {};
    }
    assign(param,
           param->isPack ? getPack(ctx, {}) : apply(param->defaultValue));
  }
  DeclRef ref = saveRef(ctx, decl, args);
  return satisfiesConstraints(ctx, ref, why) ? ref : DeclRef();
}
