// The folders of the conversions between numeric types.

#include "Scalars.h"
#include "ShaderDialect/Dialect/ArithmeticOps.h"

#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::slangir;

static Attribute convertInteger(IntegerAttr input, Type type) {
  APSInt value(input.getValue(), !input.getType().isSignedInteger());
  if (type.isInteger(1))
    return BoolAttr::get(type.getContext(), !value.isZero());
  if (type.isInteger())
    return IntegerAttr::get(type,
                            value.extOrTrunc(type.getIntOrFloatBitWidth()));
  APFloat result(cast<FloatType>(type).getFloatSemantics());
  result.convertFromAPInt(value, value.isSigned(),
                          APFloat::rmNearestTiesToEven);
  return FloatAttr::get(type, result);
}

/// Leaves a value that an integer type cannot hold to the device.
static Attribute convertFloat(APFloat value, Type type) {
  if (type.isInteger(1))
    return BoolAttr::get(type.getContext(), !value.isZero());
  bool ignored = false;
  if (auto real = dyn_cast<FloatType>(type)) {
    value.convert(real.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &ignored);
    return FloatAttr::get(type, value);
  }
  APSInt result(type.getIntOrFloatBitWidth(), !type.isSignedInteger());
  if (value.convertToInteger(result, APFloat::rmTowardZero, &ignored) ==
      APFloat::opInvalidOp)
    return {};
  return IntegerAttr::get(type, result);
}

/// Whether two numeric types differ only in how they read the same bits.
static bool haveSameBits(Type lhs, Type rhs) {
  Type left = getScalarType(lhs);
  Type right = getScalarType(rhs);
  return left.isIntOrFloat() && right.isIntOrFloat() &&
         left.getIntOrFloatBitWidth() == right.getIntOrFloatBitWidth() &&
         withScalarType(lhs, right) == rhs;
}

OpFoldResult CastOp::fold(FoldAdaptor adaptor) {
  Type from = getInput().getType();
  Type scalar = getScalarType(getType());
  if (from == getType())
    return getInput();
  auto inner = getInput().getDefiningOp<CastOp>();
  if (inner && inner.getInput().getType() == getType() && scalar.isInteger() &&
      getScalarType(from).isInteger() && haveSameBits(from, getType()))
    return inner.getInput();
  if (!scalar.isIntOrFloat())
    return {};
  return foldEachScalar(
      from, adaptor.getInput(), [&](ArrayRef<Attribute> scalars) {
        if (auto real = dyn_cast<FloatAttr>(scalars[0]))
          return convertFloat(real.getValue(), scalar);
        return convertInteger(cast<IntegerAttr>(scalars[0]), scalar);
      });
}

// A round trip through an integer stays, because it drops the derivative.
OpFoldResult BitcastOp::fold(FoldAdaptor adaptor) {
  Type from = getInput().getType();
  if (from == getType())
    return getInput();
  if (!adaptor.getInput() || !haveSameBits(from, getType()))
    return {};
  Type scalar = getScalarType(getType());
  return foldEachScalar(
      from, adaptor.getInput(), [&](ArrayRef<Attribute> scalars) -> Attribute {
        auto real = dyn_cast<FloatAttr>(scalars[0]);
        APInt bits = real ? real.getValue().bitcastToAPInt()
                          : cast<IntegerAttr>(scalars[0]).getValue();
        if (auto target = dyn_cast<FloatType>(scalar))
          return FloatAttr::get(scalar,
                                APFloat(target.getFloatSemantics(), bits));
        return IntegerAttr::get(scalar, bits);
      });
}
