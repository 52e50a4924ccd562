// Expands the intrinsics that take only a few comparisons, roundings, sums and
// products.

#include "Expansions.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static Value buildClamp(ImplicitLocOpBuilder &b, Value x, Value low,
                        Value high) {
  return buildIntrinsic(b, Intrinsic::min,
                        {buildIntrinsic(b, Intrinsic::max, {x, low}), high});
}

static Value buildSign(ImplicitLocOpBuilder &b, Value x) {
  auto countIf = [&](Predicate side) {
    return oneWhere(b, x,
                    CompareOp::create(b, side, x, getNumberLike(b, x, 0)));
  };
  Value positive = countIf(Predicate::Greater);
  return SubOp::create(b, positive, countIf(Predicate::Less));
}

static Value buildIsInfinite(ImplicitLocOpBuilder &b, Value x) {
  auto scalar = cast<FloatType>(getScalarType(x.getType()));
  Value largest = getNumberLike(
      b, x, APFloat::getLargest(scalar.getFloatSemantics()).convertToDouble());
  return CompareOp::create(b, Predicate::Greater,
                           buildIntrinsic(b, Intrinsic::abs, x), largest);
}

Value expansions::buildFilterWidth(ImplicitLocOpBuilder &b, Value x) {
  auto along = [&](Intrinsic::ID difference) {
    return buildIntrinsic(b, Intrinsic::abs, buildIntrinsic(b, difference, x));
  };
  Value across = along(Intrinsic::ddx);
  return AddOp::create(b, across, along(Intrinsic::ddy));
}

Value expansions::expandCompositeIntrinsic(ImplicitLocOpBuilder &b,
                                           IntrinsicOp op) {
  Value x = op.getInputs().back();
  switch (op.getIntrinsic()) {
  case Intrinsic::frac:
    return SubOp::create(b, x, buildIntrinsic(b, Intrinsic::floor, x));
  case Intrinsic::step:
    return oneWhere(
        b, x,
        CompareOp::create(b, Predicate::GreaterEqual, x, op.getOperand(0)));
  case Intrinsic::clamp:
    return buildClamp(b, op.getOperand(0), op.getOperand(1), x);
  case Intrinsic::saturate: {
    Value zero = getNumberLike(b, x, 0);
    return buildClamp(b, x, zero, getNumberLike(b, x, 1));
  }
  case Intrinsic::sign:
    return buildSign(b, x);
  case Intrinsic::isnan:
    return CompareOp::create(b, Predicate::NotEqual, x, x);
  case Intrinsic::isinf:
    return isFloatShaped(x.getType()) ? buildIsInfinite(b, x) : Value();
  case Intrinsic::any:
  case Intrinsic::all:
    return expandAnyOrAll(b, op);
  case Intrinsic::dot:
    return expandDot(b, op);
  default:
    return expandMatrixIntrinsic(b, op);
  }
}
