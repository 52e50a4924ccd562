// Evaluates the common intrinsics on constants.
//
// Floats are computed in double precision and rounded once. A result that is
// not finite is left to the device, since the targets do not define it.

#include "Scalars.h"
#include "ShaderDialect/Dialect/ArithmeticOps.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace mlir;
using namespace mlir::slangir;

using Reals = ArrayRef<double>;
using RealFunction = double (*)(Reals);

static double clamp(double x, double low, double high) {
  return std::min(std::max(x, low), high);
}

static RealFunction getRealFunction(Intrinsic::ID intrinsic) {
  static constexpr std::pair<Intrinsic::ID, RealFunction> functions[] = {
      {Intrinsic::sin, [](Reals x) { return std::sin(x[0]); }},
      {Intrinsic::cos, [](Reals x) { return std::cos(x[0]); }},
      {Intrinsic::tan, [](Reals x) { return std::tan(x[0]); }},
      {Intrinsic::asin, [](Reals x) { return std::asin(x[0]); }},
      {Intrinsic::acos, [](Reals x) { return std::acos(x[0]); }},
      {Intrinsic::atan, [](Reals x) { return std::atan(x[0]); }},
      {Intrinsic::atan2, [](Reals x) { return std::atan2(x[0], x[1]); }},
      {Intrinsic::sinh, [](Reals x) { return std::sinh(x[0]); }},
      {Intrinsic::cosh, [](Reals x) { return std::cosh(x[0]); }},
      {Intrinsic::tanh, [](Reals x) { return std::tanh(x[0]); }},
      {Intrinsic::asinh, [](Reals x) { return std::asinh(x[0]); }},
      {Intrinsic::acosh, [](Reals x) { return std::acosh(x[0]); }},
      {Intrinsic::atanh, [](Reals x) { return std::atanh(x[0]); }},
      {Intrinsic::exp, [](Reals x) { return std::exp(x[0]); }},
      {Intrinsic::exp2, [](Reals x) { return std::exp2(x[0]); }},
      {Intrinsic::log, [](Reals x) { return std::log(x[0]); }},
      {Intrinsic::log2, [](Reals x) { return std::log2(x[0]); }},
      {Intrinsic::log10, [](Reals x) { return std::log10(x[0]); }},
      {Intrinsic::pow, [](Reals x) { return std::pow(x[0], x[1]); }},
      {Intrinsic::sqrt, [](Reals x) { return std::sqrt(x[0]); }},
      {Intrinsic::rsqrt, [](Reals x) { return 1 / std::sqrt(x[0]); }},
      {Intrinsic::floor, [](Reals x) { return std::floor(x[0]); }},
      {Intrinsic::ceil, [](Reals x) { return std::ceil(x[0]); }},
      {Intrinsic::trunc, [](Reals x) { return std::trunc(x[0]); }},
      {Intrinsic::round, [](Reals x) { return std::nearbyint(x[0]); }},
      {Intrinsic::frac, [](Reals x) { return x[0] - std::floor(x[0]); }},
      {Intrinsic::abs, [](Reals x) { return std::fabs(x[0]); }},
      {Intrinsic::min, [](Reals x) { return std::min(x[0], x[1]); }},
      {Intrinsic::max, [](Reals x) { return std::max(x[0], x[1]); }},
      {Intrinsic::clamp, [](Reals x) { return clamp(x[0], x[1], x[2]); }},
      {Intrinsic::saturate, [](Reals x) { return clamp(x[0], 0, 1); }},
      {Intrinsic::lerp, [](Reals x) { return std::lerp(x[0], x[1], x[2]); }},
  };
  const auto *row = llvm::find_if(
      functions, [&](auto entry) { return entry.first == intrinsic; });
  return row == std::end(functions) ? nullptr : row->second;
}

static Attribute getFiniteConstant(Type type, double value) {
  auto constant = FloatAttr::get(type, value);
  return constant.getValue().isFinite() ? constant : Attribute();
}

static Attribute foldReals(Intrinsic::ID intrinsic,
                           ArrayRef<Attribute> scalars) {
  auto inputs = llvm::map_to_vector<3>(scalars, [](Attribute scalar) {
    return cast<FloatAttr>(scalar).getValueAsDouble();
  });
  RealFunction function = getRealFunction(intrinsic);
  if (!function || llvm::any_of(inputs, [](double x) { return std::isnan(x); }))
    return {};
  return getFiniteConstant(cast<FloatAttr>(scalars[0]).getType(),
                           function(inputs));
}

static Attribute foldIntegers(Intrinsic::ID intrinsic,
                              ArrayRef<Attribute> scalars) {
  Type type = cast<IntegerAttr>(scalars[0]).getType();
  auto x = llvm::map_to_vector<3>(scalars, [&](Attribute scalar) {
    return APSInt(cast<IntegerAttr>(scalar).getValue(),
                  !type.isSignedInteger());
  });
  if (intrinsic == Intrinsic::min)
    return IntegerAttr::get(type, std::min(x[0], x[1]));
  if (intrinsic == Intrinsic::max)
    return IntegerAttr::get(type, std::max(x[0], x[1]));
  if (intrinsic == Intrinsic::clamp)
    return IntegerAttr::get(type, std::min(std::max(x[0], x[1]), x[2]));
  if (intrinsic == Intrinsic::abs)
    return IntegerAttr::get(type, x[0].isNegative() ? -x[0] : x[0]);
  return {};
}

/// The dot product of two float vectors; NaN if a component is undefined.
static double getDotProduct(Attribute lhs, Attribute rhs, VecType type) {
  double sum = 0;
  for (int64_t index : llvm::seq(type.getSize())) {
    auto left = dyn_cast<FloatAttr>(getConstantElement(lhs, type, index));
    auto right = dyn_cast<FloatAttr>(getConstantElement(rhs, type, index));
    if (!left || !right)
      return NAN;
    sum += left.getValueAsDouble() * right.getValueAsDouble();
  }
  return sum;
}

static Attribute foldGeometry(Intrinsic::ID intrinsic,
                              ArrayRef<Attribute> inputs, VecType type) {
  Type scalar = type.getElementType();
  if (intrinsic == Intrinsic::dot)
    return getFiniteConstant(scalar, getDotProduct(inputs[0], inputs[1], type));
  double length = std::sqrt(getDotProduct(inputs[0], inputs[0], type));
  if (intrinsic == Intrinsic::length)
    return getFiniteConstant(scalar, length);
  return foldEachScalar(type, inputs, [&](ArrayRef<Attribute> scalars) {
    return getFiniteConstant(
        scalar, cast<FloatAttr>(scalars[0]).getValueAsDouble() / length);
  });
}

static Attribute foldIntrinsic(const IntrinsicInfo &info, Type type,
                               ArrayRef<Attribute> inputs) {
  auto vector = dyn_cast<VecType>(type);
  if (vector && isFloatShaped(type) && getElementCount(type) &&
      llvm::is_contained(
          {Intrinsic::dot, Intrinsic::length, Intrinsic::normalize}, info.id))
    return foldGeometry(info.id, inputs, vector);
  if (info.signature != IntrinsicSignature::Elementwise)
    return {};
  return foldEachScalar(type, inputs, [&](ArrayRef<Attribute> scalars) {
    return isa<FloatAttr>(scalars[0]) ? foldReals(info.id, scalars)
                                      : foldIntegers(info.id, scalars);
  });
}

LogicalResult IntrinsicOp::fold(FoldAdaptor adaptor,
                                SmallVectorImpl<OpFoldResult> &results) {
  ArrayRef<Attribute> inputs = adaptor.getInputs();
  if (inputs.empty() || llvm::is_contained(inputs, Attribute()))
    return failure();
  Attribute result = foldIntrinsic(getInfo(), getOperand(0).getType(), inputs);
  if (!result)
    return failure();
  results.push_back(result);
  return success();
}
