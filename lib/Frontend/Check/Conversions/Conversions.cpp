// Converts values implicitly and by casts, and says what each conversion costs.

#include "Conversions/Conversions.h"
#include "Caches.h"
#include "Calls/Calls.h"
#include "Conformance/Conformance.h"
#include "Exprs/Exprs.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

// On the scale of NumericConversions.cpp and of `__implicit_conversion(cost)`.
static constexpr unsigned dereferenceCost = 10;
static constexpr unsigned unsizedArrayCost = 30;
static constexpr unsigned upcastCost = 50;
static constexpr unsigned wrapCost = 150;
static constexpr unsigned pointerToBoolCost = 400;
static constexpr unsigned defaultUserCost = 500;

Expr *retypeByEqualities(Context &ctx, Expr *value) {
  Type *equal = applyEqualities(ctx, value->type);
  return equal == value->type
             ? value
             : makeConvert(ctx, Conversion::Retype, value, equal);
}

Expr *tryUpcast(Context &ctx, Expr *value, Type *base) {
  while (getUserStruct(base) && getBaseStruct(ctx, value->type)) {
    value = makeField(ctx, value, getStructDecl(value->type)->baseField);
    if (value->type == base)
      return value;
  }
  return nullptr;
}

static Converted tryToExistential(Context &ctx, Expr *value, Type *type) {
  if (isPack(value->type))
    return {};
  value = openIfExistential(ctx, value);
  auto *wrapped = cast<ConvertExpr>(
      makeConvert(ctx, Conversion::ToExistential, value, type));
  // Of two interfaces, the one that inherits more is the closer fit.
  constexpr unsigned maxCloseness = 20;
  size_t closeness = 0;
  for (DeclType *interface : getInterfaces(type)) {
    wrapped->witnesses.push_back(findWitness(ctx, value->type, interface));
    if (!wrapped->witnesses.back())
      return {};
    closeness += getAssumedWitnesses(ctx, interface).size();
  }
  return {wrapped, upcastCost + maxCloseness -
                       std::min<unsigned>(closeness, maxCloseness)};
}

static Converted tryToOptional(Context &ctx, Expr *value, OptionalType *type) {
  Expr *none = ctx.create<DefaultExpr>(value->loc, type);
  if (getBuiltin(value->type) == Builtin::NoneType)
    return {none, wrapCost};
  unsigned cost = wrapCost;
  auto wrap = [&](Expr *contents) -> Expr * {
    Converted element = tryConvert(ctx, contents, type->getElement());
    cost += element.cost;
    return element
               ? makeConvert(ctx, Conversion::ToOptional, element.expr, type)
               : nullptr;
  };
  // An empty Optional stays empty, even if the target could hold it whole.
  bool isOptional = isa<OptionalType>(value->type);
  Expr *result = isOptional ? makeUnwrap(ctx, value, none, wrap) : nullptr;
  if (!result && (!isOptional || !isa<OptionalType>(type->getElement())))
    result = wrap(value);
  return {result, cost};
}

static Converted tryFromPointer(Context &ctx, Expr *value, Type *type,
                                bool isCast) {
  auto *from = cast<PointerType>(value->type);
  auto getAddress = [&] {
    return makeConvert(ctx, Conversion::Pointer, value,
                       getScalarType(ctx, ScalarKind::UInt64));
  };
  if (isBool(type))
    return {makeConvert(ctx, Conversion::Numeric, getAddress(), type),
            pointerToBoolCost};
  if (std::optional<ScalarKind> kind = getScalarKind(type);
      isCast && kind && isInteger(*kind))
    return {tryCast(ctx, getAddress(), type), wrapCost};
  bool isAllowed = false;
  if (auto *to = dyn_cast<PointerType>(type)) {
    // The operands are the pointee, the access, the address space and the
    // layout.
    bool sharesSpace = from->operands[2] == to->operands[2];
    isAllowed =
        sharesSpace &&
        (isCast || (isVoid(to->getElement()) &&
                    from->operands.drop_front() == to->operands.drop_front()));
  }
  return {isAllowed ? makeConvert(ctx, Conversion::Pointer, value, type)
                    : nullptr,
          wrapCost};
}

static Converted tryToPointer(Context &ctx, Expr *value, Type *type,
                              bool isCast) {
  if (getBuiltin(value->type) == Builtin::NullPtrType)
    return {ctx.create<DefaultExpr>(value->loc, type), wrapCost};
  if (!isCast || !isIntegerScalar(ctx, value->type))
    return {};
  return {makeConvert(
      ctx, Conversion::Pointer,
      tryCast(ctx, value, getScalarType(ctx, ScalarKind::UInt64)), type)};
}

/// Whether the types differ only in modifiers such as `no_diff` inside them.
static bool differInModifiers(Context &ctx, Type *lhs, Type *rhs) {
  if (lhs->decl != rhs->decl || !isa<ArrayType, TupleType, OptionalType>(lhs))
    return false;
  auto strip = [&](Val *type) {
    return rewrite(ctx, type, [](Val *part) -> Val * {
      return isa<ModifiedType>(part) ? part->operands[0] : nullptr;
    });
  };
  return strip(lhs) == strip(rhs);
}

/// Whether a handle may be cast to `type`.
static bool holdsHandleBits(Type *type) {
  auto *vector = dyn_cast<VectorType>(type);
  return vector ? getConstant(vector->getCount()) == 2 &&
                      getScalarKind(vector->getElement()) == ScalarKind::UInt32
                : getScalarKind(type) == ScalarKind::UInt64;
}

/// An entry of a descriptor heap, or a dynamic resource, is any resource.
static Expr *tryFromUntyped(Context &ctx, Expr *value, Type *type) {
  constexpr llvm::StringLiteral method = "__convert";
  StructDecl *decl = getStructDecl(value->type);
  if (!decl || !decl->getModule()->isCore || decl->lookup(method).empty())
    return nullptr;
  auto *callee = ctx.create<GenericAppExpr>(value->loc);
  callee->base = makeMember(ctx, value, method);
  callee->args = {makeTypeExpr(ctx, value->loc, type)};
  DiagnosticEngine::MuteScope mute(ctx.diags);
  Expr *call = checkExpr(ctx, makeCall(ctx, callee, {}));
  return mute.hadError() || isError(call) ? nullptr : call;
}

static Converted tryBuiltinConversion(Context &ctx, Expr *value, Type *type,
                                      bool isCast) {
  Type *from = value->type;
  if (differInModifiers(ctx, from, type))
    return {makeConvert(ctx, Conversion::Retype, value, type), 1};
  if (Expr *call = tryConvertByConstraint(ctx, value, type, isCast))
    return {call, defaultUserCost};
  if (isExistential(type))
    if (Converted wrapped = tryToExistential(ctx, value, type))
      return wrapped;
  if (auto *optional = dyn_cast<OptionalType>(type))
    return tryToOptional(ctx, value, optional);
  if (isa<PointerType>(from))
    return tryFromPointer(ctx, value, type, isCast);
  if (isa<PointerType>(type))
    return tryToPointer(ctx, value, type, isCast);
  if (isCast && getBuiltin(from) == Builtin::NullPtrType &&
      getScalarKind(type) == ScalarKind::UInt64)
    return {makeInteger(ctx, value->loc, type, 0)};
  if (auto *array = dyn_cast<ArrayType>(type);
      array && array->isUnsized() && isa<ArrayType>(from) &&
      cast<ArrayType>(from)->getElement() == array->getElement())
    return {makeConvert(ctx, Conversion::ToUnsizedArray, value, type),
            unsizedArrayCost};
  if (Expr *base = tryUpcast(ctx, value, type))
    return {base, upcastCost};
  if (Expr *function =
          isa<FuncType>(type) ? tryLambdaToFunction(ctx, value) : nullptr)
    return {function->type == type ? function : nullptr, wrapCost};
  if (isCast && getHandleTarget(from) && holdsHandleBits(type))
    return {makeConvert(ctx, Conversion::Pointer, value, type)};
  if (Expr *resource = tryFromUntyped(ctx, value, type))
    return {resource, dereferenceCost};
  if (Expr *contents =
          getReferent(from) ? tryDereference(ctx, value) : nullptr) {
    Converted result = tryConvert(ctx, contents, type);
    return {result.expr, result.cost + dereferenceCost};
  }
  return tryConvertNumeric(ctx, value, type, isCast);
}

/// The cost of `constructor` as an implicit conversion, if it is one.
static std::optional<unsigned> getImplicitCost(Decl *constructor) {
  Attribute *attribute = constructor->findAttribute("__implicit_conversion");
  if (!attribute)
    return std::nullopt;
  auto *literal = attribute->arguments.empty()
                      ? nullptr
                      : dyn_cast<IntLiteralExpr>(attribute->arguments.front());
  return literal ? literal->value : defaultUserCost;
}

static Converted tryUserConversion(Context &ctx, Expr *value, Type *type) {
  if (ctx.env.isInUserConversion || isExistential(type) ||
      (isNumeric(ctx, type) && isNumeric(ctx, value->type)))
    return {};
  Candidates constructors = lookupMember(ctx, type, ConstructorDecl::declName);
  llvm::erase_if(constructors, [&](const Candidate &candidate) {
    Decl *decl = candidate.ref.decl;
    return !getImplicitCost(decl) || !isVisible(ctx, decl) ||
           (decl->isRequirement() && isa<DeclType>(type));
  });
  llvm::SaveAndRestore inside(ctx.env.isInUserConversion, true);
  CallSite site{.loc = value->loc, .args = {value}};
  SmallVector<Match, 1> best = findBestMatches(ctx, site, constructors);
  if (best.empty())
    return {};
  DiagnosticEngine::MuteScope mute(ctx.diags);
  Match &match = best.front();
  Expr *call = buildCall(ctx, site, match);
  return {isError(call) ? nullptr : call,
          match.cost + *getImplicitCost(match.candidate.ref.decl)};
}

static Expr *tryConvertList(Context &ctx, InitListExpr *list, Type *type) {
  auto &converted = ctx.caches->convertedLists;
  if (auto known = converted.find({list, type}); known != converted.end())
    return known->second;
  DiagnosticEngine::MuteScope mute(ctx.diags);
  Expr *result = convertInitList(ctx, list, type);
  return converted[{list, type}] =
             mute.hadError() || isError(result) ? nullptr : result;
}

Converted tryConvert(Context &ctx, Expr *term, Type *type) {
  type = stripModifiers(type);
  if (term->type == type)
    return {term};
  if (isError(term) || type->hasError)
    return {ctx.getErrorExpr(term->loc)};
  if (Type *equal = applyEqualities(ctx, type);
      equal != type && applyEqualities(ctx, equal) == equal) {
    Converted result = tryConvert(ctx, term, equal);
    return {result ? makeConvert(ctx, Conversion::Retype, result.expr, type)
                   : nullptr,
            result.cost};
  }
  if (auto *list = dyn_cast<InitListExpr>(term))
    return {tryConvertList(ctx, list, type)};
  if (!isValue(term))
    return {isa<FuncType>(type)
                ? tryFunctionValue(ctx, term, cast<FuncType>(type))
                : nullptr};
  if (Converted result =
          tryBuiltinConversion(ctx, term, type, /*isCast=*/false))
    return result;
  return tryUserConversion(ctx, term, type);
}

Expr *tryCast(Context &ctx, Expr *value, Type *type) {
  if (value->type == type || isError(value))
    return value;
  if (isVoid(type))
    return makeConvert(ctx, Conversion::ToVoid, value, type);
  if (Converted result =
          tryBuiltinConversion(ctx, value, type, /*isCast=*/true))
    return result.expr;
  return nullptr;
}

Expr *convert(Context &ctx, Expr *term, Type *type) {
  type = stripModifiers(type);
  if (auto *list = dyn_cast<InitListExpr>(term);
      list && !type->hasError && applyEqualities(ctx, type) == type)
    return convertInitList(ctx, list, type);
  if (Converted result = tryConvert(ctx, term, type)) {
    warnIfLossy(ctx, term, type);
    return result.expr;
  }
  if (isValue(term) && isIncomplete(ctx, term->type))
    return ctx.getErrorExpr(term->loc);
  if (isValue(term) && isExistential(type))
    return ctx.fail(term->loc, diag::doesNotConform, term->type, type);
  bool isCastable = isValue(term) && !isVoid(type) && tryCast(ctx, term, type);
  return ctx.fail(term->loc, isCastable ? diag::needsCast : diag::typeMismatch,
                  type, describe(term));
}

} // namespace shader::frontend
