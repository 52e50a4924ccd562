// Building and taking apart the attributes that `slangir.constant` holds.

#include "ShaderDialect/Dialect/Constants.h"

#include "ShaderDialect/Dialect/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::slangir;

static IntegerAttr getWrappedInteger(Type type, int64_t value) {
  return IntegerAttr::get(type, APInt(type.getIntOrFloatBitWidth(), value,
                                      /*isSigned=*/true,
                                      /*implicitTrunc=*/true));
}

Attribute slangir::getZeroConstant(Type type) {
  if (type.isIntOrFloat())
    return getSplatConstant(type, 0);
  return ZeroAttr::get(type.getContext());
}

Attribute slangir::getSplatConstant(Type type, double value) {
  if (isa<FloatType>(type))
    return FloatAttr::get(type, value);
  if (isa<IntegerType>(type))
    return getWrappedInteger(type, static_cast<int64_t>(value));
  SmallVector<Attribute, 4> elements(
      *getElementCount(type),
      getSplatConstant(getElementTypeAt(type, 0), value));
  return getAggregateConstant(type.getContext(), elements);
}

Attribute slangir::getAggregateConstant(MLIRContext *context,
                                        ArrayRef<Attribute> elements) {
  if (llvm::all_of(elements, isZeroConstant))
    return ZeroAttr::get(context);
  if (llvm::all_of(elements, llvm::IsaPred<UndefAttr>))
    return UndefAttr::get(context);
  return ArrayAttr::get(context, elements);
}

Attribute slangir::getConstantElement(Attribute constant, Type type,
                                      int64_t index) {
  if (index < 0 || index >= getElementCount(type).value_or(0))
    return {};
  if (isa<UndefAttr>(constant))
    return constant;
  if (isa<ZeroAttr>(constant))
    return getZeroConstant(getElementTypeAt(type, index));
  return cast<ArrayAttr>(constant)[index];
}

bool slangir::isConstantOfType(Attribute value, Type type) {
  if (isa<IntegerAttr, FloatAttr>(value))
    return cast<TypedAttr>(value).getType() == type;
  if (isa<ZeroAttr>(value))
    return !type.isIntOrFloat();
  auto elements = dyn_cast<ArrayAttr>(value);
  if (!elements)
    return isa<UndefAttr>(value);
  return getElementCount(type) == static_cast<int64_t>(elements.size()) &&
         llvm::all_of(llvm::enumerate(elements), [&](auto element) {
           return isConstantOfType(element.value(),
                                   getElementTypeAt(type, element.index()));
         });
}

Attribute slangir::getConstantPart(Attribute whole, Type type,
                                   ArrayRef<int64_t> path) {
  if (!whole || path.empty())
    return whole;
  Attribute element = getConstantElement(whole, type, path.front());
  return element
             ? getConstantPart(element, getElementTypeAt(type, path.front()),
                               path.drop_front())
             : element;
}

Attribute slangir::replaceConstantPart(Attribute whole, Type type,
                                       ArrayRef<int64_t> path, Attribute part,
                                       function_ref<bool(int64_t)> mayCopy) {
  if (path.empty())
    return part;
  int64_t count = getElementCount(type).value_or(0), index = path.front();
  if (!mayCopy(count) || index < 0 || index >= count)
    return {};
  auto elements = llvm::map_to_vector(llvm::seq(count), [&](int64_t position) {
    return getConstantElement(whole, type, position);
  });
  elements[index] =
      replaceConstantPart(elements[index], getElementTypeAt(type, index),
                          path.drop_front(), part, mayCopy);
  return elements[index] ? getAggregateConstant(type.getContext(), elements)
                         : Attribute();
}

bool slangir::isZeroConstant(Attribute constant) {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant))
    return integer.getValue().isZero();
  if (auto real = dyn_cast_if_present<FloatAttr>(constant))
    return real.getValue().isPosZero();
  return isa_and_present<ZeroAttr>(constant);
}

int64_t slangir::getIntegerValue(IntegerAttr constant) {
  return constant.getType().isSignedInteger()
             ? constant.getValue().getSExtValue()
             : static_cast<int64_t>(constant.getValue().getZExtValue());
}

Attribute slangir::getConstant(Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant ? constant.getValue() : Attribute();
}

std::optional<int64_t> slangir::getConstantInteger(Value value) {
  auto integer = dyn_cast_if_present<IntegerAttr>(getConstant(value));
  return integer ? std::optional(getIntegerValue(integer)) : std::nullopt;
}

Value slangir::createConstant(OpBuilder &builder, Location loc, Type type,
                              Attribute value) {
  return ConstantOp::create(builder, loc, type, value);
}

Value slangir::createZero(OpBuilder &builder, Location loc, Type type) {
  return createConstant(builder, loc, type, getZeroConstant(type));
}

Value slangir::createUndef(OpBuilder &builder, Location loc, Type type) {
  return createConstant(builder, loc, type, UndefAttr::get(type.getContext()));
}

Value slangir::createInteger(OpBuilder &builder, Location loc, Type type,
                             int64_t value) {
  return createConstant(builder, loc, type, getWrappedInteger(type, value));
}

Value slangir::createSplatConstant(OpBuilder &builder, Location loc, Type type,
                                   double value) {
  return createConstant(builder, loc, type, getSplatConstant(type, value));
}
