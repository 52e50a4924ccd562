// Converts between tangents and the user's differentials and pairs.

#include "Differentials.h"

#include "../Emit/ControlFlow.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

static constexpr int64_t primalField = 0;
static constexpr int64_t differentialField = 1;

static auto getFieldIndices(Type type) {
  return llvm::seq(getElementCount(type).value_or(0));
}

static bool isPack(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && record.getKind() == StructKind::Pack;
}

/// The Boolean field that says whether an `Optional` holds anything.
static std::optional<int64_t> findGuard(Type type) {
  if (auto record = dyn_cast<StructType>(type))
    for (int64_t index : getFieldIndices(type))
      if (record.getFields()[index].getDecorations().getGuard())
        return index;
  return std::nullopt;
}

bool Differentials::isTangent(Type type, Type differential) {
  if (types.get(type) != differential)
    return false;
  if (internal || types.isOpaque(type))
    return true;
  if (auto array = dyn_cast<ArrayType>(type))
    return isTangent(array.getElementType(), getElementTypeAt(differential, 0));
  auto record = dyn_cast<StructType>(type);
  return !record || llvm::all_of(getFieldIndices(type), [&](int64_t index) {
    std::optional<Path> path = types.getPath(type, PathStep(index));
    if (!path)
      return true;
    int64_t member = path->front().index;
    return findDerivativeMember(record, index, differential) == member &&
           isTangent(getElementTypeAt(type, index),
                     getElementTypeAt(differential, member));
  });
}

Dual Differentials::getPart(Dual value, PathStep step) {
  Dual part{ExtractOp::create(builder, value.primal, PathRef(step)), {}};
  if (std::optional<Path> path = types.getPath(value.primal.getType(), step);
      path && value.tangent)
    part.tangent =
        types.extract(builder, value.tangent, *path, part.primal.getType());
  return part;
}

Value Differentials::createZero(Type type, Type differential) {
  if (types.isPointerLike(type) || (internal && types.get(type)))
    return types.createZero(builder, type);
  if (DifferentiableTypeOp entry = types.lookup(type);
      entry && entry.getZeroAttr())
    return callWitness(builder, entry.getZeroAttr(), differential, {});
  if (auto array = dyn_cast<ArrayType>(type);
      array && getElementCount(array) > 0)
    return builder.createOrFold<SplatOp>(
        differential,
        createZero(array.getElementType(), getElementTypeAt(differential, 0)));
  return slangir::createZero(builder, builder.getLoc(), differential);
}

Value Differentials::toDifferential(Dual value, Type differential) {
  Type type = value.primal.getType();
  if (!value.tangent)
    return createZero(type, differential);
  if (isTangent(type, differential))
    return value.tangent;
  if (isFloatShaped(type))
    return convertFloats(builder, value.tangent, differential);
  if (auto array = dyn_cast<ArrayType>(differential))
    return createArray(builder, array, [&](PathStep index) {
      return toDifferential(getPart(value, index), array.getElementType());
    });

  Value result = createZero(type, differential);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return result;
  for (int64_t index : getFieldIndices(type))
    if (auto member = findDerivativeMember(record, index, differential))
      result = InsertOp::create(
          builder,
          toDifferential(getPart(value, index),
                         getElementTypeAt(differential, *member)),
          result, PathRef{*member});
  // A differential is present exactly where its value is.
  std::optional<int64_t> from = findGuard(type);
  if (std::optional<int64_t> to = findGuard(differential); from && to)
    result = InsertOp::create(builder, getPart(value, *from).primal, result,
                              PathRef{*to});
  return result;
}

Value Differentials::toDifferential(Type type, Value tangent,
                                    Type differential) {
  // Of the value, only the guards are read: each `Optional` counts as present.
  Value value =
      holdsType(type, [](Type part) { return findGuard(part).has_value(); })
          ? createNaN(builder, type)
          : createUndef(builder, builder.getLoc(), type);
  return toDifferential({value, tangent}, differential);
}

Value Differentials::toTangent(Type type, Value differential) {
  if (!types.get(type))
    return {};
  if (isTangent(type, differential.getType()))
    return differential;
  if (isFloatShaped(type))
    return widen(builder, differential).getValue();
  auto convertPart = [&](Type part, PathStep step) {
    Value tangent = toTangent(
        part, ExtractOp::create(builder, differential, PathRef(step)));
    return tangent ? tangent : types.createZero(builder, part);
  };
  if (auto array = dyn_cast<ArrayType>(type))
    return createArray(builder, cast<ArrayType>(types.get(type)),
                       [&](PathStep index) {
                         return convertPart(array.getElementType(), index);
                       });

  auto record = dyn_cast<StructType>(type);
  if (!record)
    return {};
  Value zero = types.createZero(builder, type);
  Value result = zero;
  for (int64_t index : getFieldIndices(type)) {
    auto member = findDerivativeMember(record, index, differential.getType());
    if (auto path = types.getPath(type, PathStep(index)); path && member)
      result = InsertOp::create(
          builder, convertPart(getElementTypeAt(type, index), *member), result,
          *path);
  }
  if (std::optional<int64_t> guard = findGuard(differential.getType()))
    result = SelectOp::create(
        builder, ExtractOp::create(builder, differential, PathRef{*guard}),
        result, zero);
  return result;
}

Value Differentials::join(Dual value, Type pair) {
  if (value.primal.getType() == pair)
    return value.primal;
  Values fields;
  if (isPack(pair)) {
    for (int64_t index : getFieldIndices(pair))
      fields.push_back(
          join(getPart(value, index), getElementTypeAt(pair, index)));
  } else {
    fields = {value.primal,
              toDifferential(value, getElementTypeAt(pair, differentialField))};
  }
  return ConstructOp::create(builder, pair, fields);
}

Dual Differentials::split(Value pair, Type type) {
  auto getField = [&](int64_t index) -> Value {
    return ExtractOp::create(builder, pair, PathRef{index});
  };
  if (pair.getType() == type)
    return {pair, {}};
  if (!isPack(pair.getType())) {
    Value primal = getField(primalField);
    return {primal, toTangent(type, getField(differentialField))};
  }

  Values primals;
  Value tangent = types.get(type) ? types.createZero(builder, type) : Value();
  for (int64_t index : getFieldIndices(type)) {
    Dual part = split(getField(index), getElementTypeAt(type, index));
    primals.push_back(part.primal);
    if (auto path = types.getPath(type, PathStep(index)); path && part.tangent)
      tangent = InsertOp::create(builder, part.tangent, tangent, *path);
  }
  return {ConstructOp::create(builder, type, primals), tangent};
}

} // namespace mlir::slangir::autodiff
