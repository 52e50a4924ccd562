// Converts constants, operators, casts and the ops on aggregates.

#include "Converter.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;

StringRef ByScalar::pick(Type type) const {
  Type scalar = getScalarType(type);
  if (isa<FloatType>(scalar))
    return forFloat;
  if (scalar.isInteger(1))
    return forBool;
  return scalar.isSignedInteger() ? forSigned : forUnsigned;
}

static constexpr StringLiteral notExpanded =
    "SPIR-V lacks this operation; run slangir-expand-operations first";

Value Converter::convertOperator(Operation *op, const ByScalar &names) {
  Type type = op->getOperand(0).getType();
  StringRef name = names.pick(type);
  if (name.empty() || isa<MatrixType>(type))
    return refuse(op, notExpanded);
  return b.op(name, getType(op->getResult(0)), get(op->getOperands()));
}

Value Converter::convert(ConstantOp op) {
  if (isa<UndefAttr>(op.getValue()))
    return b.constant(getType(op), nullptr);
  return b.constant(getType(op),
                    types.getConstant(op.getValue(), op.getType()));
}

Value Converter::convert(CompareOp op) {
  // In the order of `Predicate`.
  static constexpr ByScalar names[] = {
      {"FOrdEqual", "IEqual", "IEqual", "LogicalEqual"},
      {"FUnordNotEqual", "INotEqual", "INotEqual", "LogicalNotEqual"},
      {"FOrdLessThan", "SLessThan", "ULessThan"},
      {"FOrdLessThanEqual", "SLessThanEqual", "ULessThanEqual"},
      {"FOrdGreaterThan", "SGreaterThan", "UGreaterThan"},
      {"FOrdGreaterThanEqual", "SGreaterThanEqual", "UGreaterThanEqual"}};
  return convertOperator(op, names[llvm::to_underlying(op.getPredicate())]);
}

Value Converter::splat(Type type, Value element) {
  unsigned count = cast<spirv::CompositeType>(type).getNumElements();
  return b.op("CompositeConstruct", type,
              SmallVector<Value, 4>(count, element));
}

Value Converter::convert(SelectOp op) {
  if (isa<MatrixType, ArrayType, StructType>(op.getType()))
    return refuse(op, notExpanded);
  SmallVector<Value, 4> operands = get(op->getOperands());
  // Until SPIR-V 1.4, a vector needs a condition for each component.
  if (b.requirements.getVersion() < spirv::Version::V_1_4 &&
      isAggregate(op.getType()) && !isAggregate(op.getCondition().getType()))
    operands[0] = splat(types.get(withScalarType(op.getType(), b.getI1Type())),
                        operands[0]);
  return b.op("Select", getType(op), operands);
}

Value Converter::resizeInteger(Value input, Type type) {
  auto from = cast<IntegerType>(getElementTypeOrSelf(input));
  auto to = cast<IntegerType>(getElementTypeOrSelf(type));
  if (from.getWidth() == to.getWidth())
    return b.op("Bitcast", type, input);
  if (from.isSigned() || (to.isSigned() && to.getWidth() < from.getWidth()))
    return b.op("SConvert", type, input);
  if (!to.isSigned())
    return b.op("UConvert", type, input);
  // A zero extension must have an unsigned result.
  Type wide = b.getIntegerType(to.getWidth(), /*isSigned=*/false);
  if (auto shaped = dyn_cast<ShapedType>(type))
    wide = shaped.clone(wide);
  return b.op("Bitcast", type, b.op("UConvert", wide, input));
}

Value Converter::convertNumbers(Value input, Type type) {
  Type from = getElementTypeOrSelf(input), to = getElementTypeOrSelf(type);
  if (isa<FloatType>(from))
    return b.op(ByScalar{"FConvert", "ConvertFToS", "ConvertFToU"}.pick(to),
                type, input);
  if (isa<FloatType>(to))
    return b.op(from.isSignedInteger() ? "ConvertSToF" : "ConvertUToF", type,
                input);
  return resizeInteger(input, type);
}

Value Converter::convert(CastOp op) {
  if (isa<MatrixType>(op.getType()))
    return refuse(op, notExpanded);
  Value input = get(op.getInput());
  Type type = getType(op);
  Type from = getScalarType(op.getInput().getType());
  Type to = getScalarType(op.getType());
  if (from == to)
    return input;
  if (from.isInteger(1))
    return b.op("Select", type,
                {input, b.splatConstant(type, 1), b.splatConstant(type, 0)});
  if (to.isInteger(1))
    return b.op(isa<FloatType>(from) ? "FUnordNotEqual" : "INotEqual", type,
                {input, b.splatConstant(input.getType(), 0)});
  return convertNumbers(input, type);
}

Value Converter::convert(BitcastOp op) {
  Value input = get(op.getInput());
  Type type = getType(op);
  return input.getType() == type ? input : b.op("Bitcast", type, input);
}

Value Converter::convert(ConstructOp op) {
  return b.op("CompositeConstruct", getType(op), get(op.getElements()));
}

Value Converter::convert(SplatOp op) {
  if (isa<MatrixType>(op.getType()))
    return refuse(op, notExpanded);
  return splat(getType(op), get(op.getInput()));
}

/// Null if an index is out of range, which SPIR-V allows only dynamically.
static std::optional<SmallVector<int32_t, 4>>
getLiteralPath(Type type, ArrayRef<int64_t> path) {
  for (int64_t index : path) {
    if (index < 0 || index >= getElementCount(type))
      return std::nullopt;
    type = getElementTypeAt(type, index);
  }
  return SmallVector<int32_t, 4>(path);
}

Value Converter::convert(ExtractOp op) {
  Value aggregate = get(op.getAggregate());
  if (!op.getIndices().empty())
    return b.op("VectorExtractDynamic", getType(op),
                {aggregate, get(op.getIndices().front())});
  auto path = getLiteralPath(op.getAggregate().getType(), op.getStaticPath());
  if (!path)
    return b.constant(getType(op), nullptr);
  return path->empty() ? aggregate : b.extract(aggregate, *path);
}

Value Converter::convert(InsertOp op) {
  Value aggregate = get(op.getAggregate()), part = get(op.getValue());
  if (!op.getIndices().empty())
    return b.op("VectorInsertDynamic", getType(op),
                {aggregate, part, get(op.getIndices().front())});
  auto path = getLiteralPath(op.getType(), op.getStaticPath());
  if (!path)
    return aggregate;
  return path->empty() ? part : b.insertInto(part, aggregate, *path);
}

Value Converter::convert(SwizzleOp op) {
  return b.shuffle(get(op.getInput()),
                   SmallVector<int32_t, 4>(op.getComponents()));
}
