// Builds the short operations on doubles that a target lacks. For rounding,
// HLSL has only arithmetic and conversions. Every step of that is exact, so a
// compiler may reorder them as it likes.

#include "Expansions.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static Value getMagnitude(ImplicitLocOpBuilder &b, Value x) {
  return buildIntrinsic(b, Intrinsic::abs, x);
}

/// From 2^52 on, a double is whole. Below that, its whole part fits two `int`s.
static Value buildTrunc(ImplicitLocOpBuilder &b, Value x) {
  auto throughInt = [&](Value value) -> Value {
    Type integer =
        withScalarType(x.getType(), b.getIntegerType(32, /*isSigned=*/true));
    return CastOp::create(b, x.getType(), CastOp::create(b, integer, value));
  };
  Value upper = throughInt(MulOp::create(b, x, getNumberLike(b, x, 0x1p-26)));
  upper = MulOp::create(b, upper, getNumberLike(b, x, 0x1p26));
  Value whole = AddOp::create(b, upper, throughInt(SubOp::create(b, x, upper)));
  Value isSmall = CompareOp::create(b, Predicate::Less, getMagnitude(b, x),
                                    getNumberLike(b, x, 0x1p52));
  return SelectOp::create(b, isSmall, whole, x);
}

static Value buildFloor(ImplicitLocOpBuilder &b, Value x) {
  Value whole = buildTrunc(b, x);
  return SubOp::create(
      b, whole,
      oneWhere(b, x, CompareOp::create(b, Predicate::Greater, whole, x)));
}

/// A tie goes to the even neighbour.
static Value buildRound(ImplicitLocOpBuilder &b, Value x) {
  Value below = buildFloor(b, x), half = getNumberLike(b, x, 0.5);
  Value rest = SubOp::create(b, x, below);
  Value halved = MulOp::create(b, below, half);
  Value isOdd =
      CompareOp::create(b, Predicate::NotEqual, buildTrunc(b, halved), halved);
  Value isOddTie = AndOp::create(
      b, isOdd, CompareOp::create(b, Predicate::Equal, rest, half));
  Value isNearerAbove = CompareOp::create(b, Predicate::Greater, rest, half);
  return AddOp::create(
      b, below, oneWhere(b, x, OrOp::create(b, isNearerAbove, isOddTie)));
}

/// `y` if it is on that side of `x`, or if `x` is NaN. glslang would compute
/// HLSL's own `min` and `max` in `float`.
static Value buildExtreme(ImplicitLocOpBuilder &b, Predicate side, Value x,
                          Value y) {
  Value isBeyond = CompareOp::create(b, side, y, x);
  Value isNaN = CompareOp::create(b, Predicate::NotEqual, x, x);
  return SelectOp::create(b, OrOp::create(b, isBeyond, isNaN), y, x);
}

Value expansions::expandDoubleIntrinsic(ImplicitLocOpBuilder &b,
                                        IntrinsicOp op) {
  if (op.getInputs().empty() || op.getInfo().effect != IntrinsicEffect::Pure ||
      !getScalarType(op.getOperand(0).getType()).isF64())
    return {};
  Intrinsic::ID intrinsic = op.getIntrinsic();
  Value x = op.getInputs().back();
  if (intrinsic == Intrinsic::trunc)
    return buildTrunc(b, x);
  if (intrinsic == Intrinsic::floor)
    return buildFloor(b, x);
  if (intrinsic == Intrinsic::ceil)
    return NegOp::create(b, buildFloor(b, NegOp::create(b, x)));
  if (intrinsic == Intrinsic::round)
    return buildRound(b, x);
  if (intrinsic == Intrinsic::min || intrinsic == Intrinsic::max)
    return buildExtreme(
        b, intrinsic == Intrinsic::min ? Predicate::Less : Predicate::Greater,
        op.getOperand(0), x);
  if (intrinsic == Intrinsic::isnan)
    return computeIn(b, op, b.getF32Type());
  return expandCompositeIntrinsic(b, op);
}

/// Three floats hold a double's digits. Neighbours that are close differ
/// exactly in each, where one float would have rounded their difference away.
Value expansions::expandDoubleDifference(ImplicitLocOpBuilder &b,
                                         IntrinsicOp op) {
  Value rest = op.getOperand(0), sum;
  Type type = rest.getType(), narrow = withScalarType(type, b.getF32Type());
  if (op.getIntrinsic() == Intrinsic::fwidth)
    return buildFilterWidth(b, rest);
  for (int index = 0; index < 3; ++index) {
    Value part = CastOp::create(b, narrow, rest);
    Value difference = CastOp::create(b, type, cloneWith(b, op, narrow, part));
    sum = sum ? AddOp::create(b, sum, difference) : difference;
    if (index < 2)
      rest = SubOp::create(b, rest, CastOp::create(b, type, part));
  }
  return sum;
}
