// Conversions among scalars, vectors, matrices and enums.

#include "Conversions/Conversions.h"
#include "Fold/Fold.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

namespace shader::frontend {

namespace cost {
// In the order in which Slang prefers conversions.
static constexpr unsigned toScalar = 1, toVector = 2, toMatrix = 10;
static constexpr unsigned literalThatFits = 25, literalOfOtherSign = 35;
static constexpr unsigned fromBool = 120, widening = 150;
static constexpr unsigned toWiderSigned = 200, toUnsigned = 250, toSigned = 300;
static constexpr unsigned toFloat = 400;
/// From here on a conversion earns a warning.
static constexpr unsigned toHalf = 500;
static constexpr unsigned lossy = 900;
} // namespace cost

/// The doublings between two widths, so that the nearer of two targets wins.
static unsigned getWidthDistance(ScalarKind lhs, ScalarKind rhs) {
  return std::abs(llvm::countr_zero(getBitWidth(lhs)) -
                  llvm::countr_zero(getBitWidth(rhs)));
}

unsigned getScalarConversionCost(ScalarKind from, ScalarKind to) {
  if (from == to)
    return 0;
  if (to == ScalarKind::Bool)
    return cost::lossy + 10;
  if (isFloatingPoint(to) && !isFloatingPoint(from))
    return to == ScalarKind::Half ? cost::toHalf
                                  : cost::toFloat + (to == ScalarKind::Double);
  if (!isInteger(from) && isInteger(to))
    return (isFloatingPoint(from) ? cost::lossy : cost::fromBool) +
           (2 * getWidthDistance(ScalarKind::Int32, to)) + !isSigned(to);
  unsigned distance = getWidthDistance(from, to);
  if (getBitWidth(to) < getBitWidth(from))
    return cost::lossy + (2 * distance) + (isSigned(from) != isSigned(to));
  if (isSigned(from) == isSigned(to))
    return cost::widening + distance;
  if (isSigned(from))
    return cost::toUnsigned + distance;
  return distance ? cost::toWiderSigned + distance : cost::toSigned;
}

static unsigned getComponentCost(Expr *value, ScalarKind from, ScalarKind to) {
  auto *literal = dyn_cast<IntLiteralExpr>(value);
  if (literal && from != to && isInteger(from) && isInteger(to) &&
      wrapInteger(literal->value, to) == literal->value)
    return (isSigned(from) == isSigned(to) ? cost::literalThatFits
                                           : cost::literalOfOtherSign) +
           getWidthDistance(from, to);
  return getScalarConversionCost(from, to);
}

/// `value` in the same shape with other components. Literals stay literals.
static Expr *convertComponents(Context &ctx, Expr *value, Type *type) {
  if (value->type == type)
    return value;
  std::optional<ScalarKind> to = getUnderlyingKind(ctx, type);
  auto *integer = dyn_cast<IntLiteralExpr>(value);
  if (integer && to && !isFloatingPoint(*to))
    return makeInteger(ctx, value->loc, type, wrapInteger(integer->value, *to));
  // Larger integers could be rounded twice on the way through a double.
  if (integer && to && llvm::isInt<33>(integer->value) &&
      (integer->value >= 0 || integer->scalarKind != ScalarKind::UInt64)) {
    auto *literal = ctx.create<FloatLiteralExpr>(value->loc, type);
    literal->value = static_cast<double>(integer->value);
    literal->scalarKind = *to;
    return literal;
  }
  return makeConvert(ctx, Conversion::Numeric, value, type);
}

static Converted tryConvertEnum(Context &ctx, Expr *value, Type *type,
                                bool isCast) {
  Type *tag = getTagType(ctx, value->type);
  if (!isCast && type != tag && !isBool(type) &&
      !isUnscoped(getEnumDecl(value->type)))
    return {};
  Expr *number = convertComponents(ctx, value, tag);
  Converted result = type == tag ? Converted{number}
                                 : tryConvertNumeric(ctx, number, type, isCast);
  return {result.expr, result.cost + cost::widening};
}

/// Whether a cast may take the leading components of `from` to fill `to`.
static bool canReshape(Type *from, Type *to) {
  if (!isa<VectorType, MatrixType>(from))
    return false;
  if (!isa<VectorType, MatrixType>(to))
    return countComponents(from) == 1;
  if (from->decl != to->decl)
    return countComponents(from) &&
           countComponents(from) == countComponents(to);
  return llvm::all_of(
      llvm::seq<size_t>(1, isa<MatrixType>(from) ? 3 : 2), [&](size_t axis) {
        std::optional<int64_t> have = getConstant(from->operands[axis]),
                               need = getConstant(to->operands[axis]);
        return from->operands[axis] == to->operands[axis] ||
               (have && need && *need <= *have);
      });
}

static Converted tryConvertComponents(Context &ctx, Expr *value,
                                      Type *component, bool isCast) {
  Type *source = getComponentType(value->type);
  if (source == component)
    return {value};
  std::optional<ScalarKind> from = getScalarKind(source),
                            to = getScalarKind(component);
  // What a generic scalar is may not survive a conversion to any one type.
  if (!isScalar(ctx, source) || !isScalar(ctx, component) || (!from && !isCast))
    return {};
  return {convertComponents(ctx, value,
                            withComponentType(ctx, value->type, component)),
          from && to ? getComponentCost(value, *from, *to) : cost::toHalf};
}

/// A generic enum, which only casts can see through.
static Converted tryConvertGenericEnum(Context &ctx, Expr *value, Type *type,
                                       bool isCast) {
  auto isEnum = [&](Type *side) {
    return !isa<DeclType>(side) && findWitness(ctx, side, Builtin::EnumType);
  };
  if ((isEnum(value->type) && isScalar(ctx, type) &&
       (isCast || isBool(type))) ||
      (isCast && isEnum(type) && isScalar(ctx, value->type)))
    return {makeConvert(ctx, Conversion::Numeric, value, type), cost::lossy};
  return {};
}

Converted tryConvertNumeric(Context &ctx, Expr *value, Type *type,
                            bool isCast) {
  Type *from = value->type;
  if (getEnumDecl(from))
    return tryConvertEnum(ctx, value, type, isCast);
  if (Type *tag = getTagType(ctx, type)) {
    Expr *number = isCast ? tryCast(ctx, value, tag) : nullptr;
    return {number ? convertComponents(ctx, number, type) : nullptr};
  }
  Type *component = getComponentType(type);
  if (from == component && from != type)
    return {makeConvert(ctx, Conversion::Splat, value, type),
            isa<MatrixType>(type) ? cost::toMatrix : cost::toVector};
  if (!isNumeric(ctx, from) || !isNumeric(ctx, type))
    return tryConvertGenericEnum(ctx, value, type, isCast);

  unsigned shapeCost = 0;
  if (!haveSameShape(from, type) && isa<VectorType, MatrixType>(from)) {
    bool isSingle =
        countComponents(from) == 1 && (isCast || isa<VectorType>(from));
    if (!isSingle && !(isCast && canReshape(from, type)))
      return {};
    Type *source = getComponentType(from);
    value =
        makeConvert(ctx, Conversion::Reshape, value,
                    isSingle ? source : withComponentType(ctx, type, source));
    shapeCost = cost::toScalar;
  }
  Converted result = tryConvertComponents(ctx, value, component, isCast);
  if (result && result.expr->type != type) {
    result.expr = makeConvert(ctx, Conversion::Splat, result.expr, type);
    shapeCost += isa<MatrixType>(type) ? cost::toMatrix : cost::toVector;
  }
  return {result.expr, result.cost + shapeCost};
}

void warnIfLossy(Context &ctx, Expr *term, Type *type) {
  if (!isValue(term) || term->type == type)
    return;
  std::optional<ScalarKind> from = getScalarKind(getComponentType(term->type)),
                            to = getScalarKind(getComponentType(type));
  if (!from || !to || *to == ScalarKind::Bool ||
      getScalarConversionCost(*from, *to) < cost::toHalf)
    return;
  if (std::optional<int64_t> constant =
          getConstant(tryFoldCheaply(ctx, term))) {
    unsigned width = getBitWidth(*to);
    if (isInteger(*to) && !llvm::isIntN(width, *constant) &&
        !llvm::isUIntN(width, *constant))
      ctx.report(term->loc, diag::constantOverflow, *constant, type);
    return;
  }
  auto *literal = dyn_cast<FloatLiteralExpr>(term);
  if (!literal ||
      (!isFloatingPoint(*to) && literal->value != std::trunc(literal->value)))
    ctx.report(term->loc, diag::lossyConversion, term->type, type);
}

} // namespace shader::frontend
