// The types of the derivatives that flow within a function.

#include "TangentTypes.h"

#include "../Emit/ControlFlow.h"
#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

std::optional<int64_t> findDerivativeMember(StructType type, int64_t field,
                                            Type differential) {
  StringRef name =
      type.getFields()[field].getDecorations().getDerivativeMember();
  auto target = dyn_cast<StructType>(differential);
  if (name.empty() || !target)
    return std::nullopt;
  return target.findField(name);
}

Value callWitness(Builder &builder, FlatSymbolRefAttr function, Type result,
                  ValueRange arguments) {
  return CallOp::create(builder, result, function, arguments).getResult(0);
}

static bool differInWidthAtMost(Type lhs, Type rhs) {
  if (lhs == rhs || !rhs || isFloatShaped(lhs))
    return rhs && getWideType(lhs) == getWideType(rhs);
  std::optional<int64_t> count = getElementCount(lhs);
  if (!count || count != getElementCount(rhs) ||
      lhs.getTypeID() != rhs.getTypeID())
    return false;
  return llvm::all_of(
      llvm::seq(isa<StructType>(lhs) ? *count : 1), [&](int64_t index) {
        return differInWidthAtMost(getElementTypeAt(lhs, index),
                                   getElementTypeAt(rhs, index));
      });
}

Value convertFloats(Builder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (isFloatShaped(type))
    return CastOp::create(builder, type, value);
  auto convertPart = [&](PathStep step) {
    return convertFloats(builder,
                         builder.createOrFold<ExtractOp>(value, PathRef(step)),
                         getTypeAtPath(type, step));
  };
  if (auto array = dyn_cast<ArrayType>(type))
    return createArray(builder, array, convertPart);
  return ConstructOp::create(
      builder, type,
      llvm::map_to_vector(llvm::seq(getElementCount(type).value_or(0)),
                          convertPart));
}

TangentTypes::TangentTypes(ModuleOp module) {
  for (auto entry : module.getOps<DifferentiableTypeOp>())
    if (isa<StructType>(entry.getType()))
      declared[entry.getType()] = entry;
}

bool TangentTypes::isPointerLike(Type type) const {
  if (auto array = dyn_cast<ArrayType>(type))
    return isPointerLike(array.getElementType());
  DifferentiableTypeOp entry = lookup(type);
  return entry && entry.getPointer();
}

bool TangentTypes::isOpaque(Type type) const {
  DifferentiableTypeOp entry = lookup(type);
  return entry &&
         (entry.getPointer() || cast<StructType>(type).hasOpaqueDerivative());
}

TangentTypes::StructTangent TangentTypes::describeOpaque(StructType type,
                                                         Type differential) {
  StructTangent tangent{differential, {}};
  for (auto [index, field] : llvm::enumerate(type.getFields())) {
    std::optional<int64_t> member =
        findDerivativeMember(type, static_cast<int64_t>(index), differential);
    bool fits = member && !isPointerLike(type) &&
                differInWidthAtMost(getElementTypeAt(differential, *member),
                                    get(field.getType()));
    tangent.fields.push_back(fits ? member : std::nullopt);
  }
  return tangent;
}

TangentTypes::StructTangent TangentTypes::describe(StructType type) {
  DifferentiableTypeOp entry = lookup(type);
  if (isOpaque(type))
    return describeOpaque(type, entry.getDifferential());

  StructTangent tangent;
  SmallVector<FieldAttr> fields;
  for (FieldAttr field : type.getFields()) {
    tangent.fields.emplace_back();
    Type fieldTangent = get(field.getType());
    if (!fieldTangent || isPointerLike(field.getType()))
      continue;
    tangent.fields.back() = fields.size();
    fields.push_back(FieldAttr::get(field.getName(), fieldTangent));
  }
  if (fields.empty())
    return tangent;

  // Reusing a type of the source saves conversions, and keeps names familiar.
  auto hasTheFields = [&](Type candidate) {
    auto other = dyn_cast<StructType>(candidate);
    return other &&
           llvm::equal(other.getFields(), fields, [](FieldAttr a, FieldAttr b) {
             return a.getType() == b.getType();
           });
  };
  MLIRContext *context = type.getContext();
  if (entry && hasTheFields(entry.getDifferential()))
    tangent.type = entry.getDifferential();
  else if (hasTheFields(type))
    tangent.type = type;
  else
    tangent.type = StructType::get(
        context,
        StringAttr::get(context, type.getName().getValue() + ".Tangent"),
        type.getArguments(), fields, /*decorations=*/nullptr);
  return tangent;
}

const TangentTypes::StructTangent &TangentTypes::getStruct(StructType type) {
  if (auto known = structs.find(type); known != structs.end())
    return known->second;
  StructTangent tangent = describe(type);
  return structs[type] = std::move(tangent);
}

Type TangentTypes::get(Type type) {
  if (auto record = dyn_cast<StructType>(type))
    return getStruct(record).type;
  if (auto array = dyn_cast<ArrayType>(type)) {
    Type element =
        getElementCount(array) ? get(array.getElementType()) : Type();
    return element ? ArrayType::get(element, array.getSize()) : Type();
  }
  return isFloatShaped(type) ? getWideType(type) : Type();
}

bool TangentTypes::keepsShape(Type type) {
  return differInWidthAtMost(type, get(type));
}

std::optional<Path> TangentTypes::getPath(Type type, PathRef path) {
  Path result;
  for (PathStep step : path) {
    result.push_back(step);
    if (auto record = dyn_cast<StructType>(type)) {
      std::optional<int64_t> field = getStruct(record).fields[step.index];
      if (!field)
        return std::nullopt;
      result.back() = *field;
    }
    type = getTypeAtPath(type, step);
  }
  return result;
}

// Only an opaque tangent, which is the user's type, may hold narrow floats.
Value TangentTypes::extract(Builder &builder, Value whole, PathRef path,
                            Type part) {
  return convertFloats(builder, builder.createOrFold<ExtractOp>(whole, path),
                       get(part));
}

Value TangentTypes::insert(Builder &builder, Value tangent, Value whole,
                           PathRef path) {
  Type slot = getTypeAtPath(whole.getType(), path);
  return InsertOp::create(builder, convertFloats(builder, tangent, slot), whole,
                          path);
}

bool TangentTypes::hasCustomZero(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return hasCustomZero(array.getElementType());
  if (isOpaque(type))
    return static_cast<bool>(lookup(type).getZeroAttr());
  auto record = dyn_cast<StructType>(type);
  return record && llvm::any_of(record.getFields(), [&](FieldAttr field) {
           return hasCustomZero(field.getType());
         });
}

Value TangentTypes::createZero(Builder &builder, Type type) {
  Type tangent = get(type);
  if (isPointerLike(type))
    return createUndef(builder, builder.getLoc(), tangent);
  if (!hasCustomZero(type))
    return slangir::createZero(builder, builder.getLoc(), tangent);
  if (isOpaque(type))
    return callWitness(builder, lookup(type).getZeroAttr(), tangent, {});
  if (auto array = dyn_cast<ArrayType>(type))
    return SplatOp::create(builder, tangent,
                           createZero(builder, array.getElementType()));
  Values fields;
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
    if (getPath(type, PathStep(index)))
      fields.push_back(createZero(builder, getElementTypeAt(type, index)));
  return ConstructOp::create(builder, tangent, fields);
}

Value TangentTypes::createSum(Builder &builder, Type type, Value lhs,
                              Value rhs) {
  for (auto [zero, other] : {std::pair(lhs, rhs), std::pair(rhs, lhs)})
    if (Attribute constant = getConstant(zero))
      if (isZeroConstant(constant))
        return other;
  if (isFloatShaped(type))
    return AddOp::create(builder, lhs, rhs);
  if (isOpaque(type) && lookup(type).getAddAttr())
    return callWitness(builder, lookup(type).getAddAttr(), lhs.getType(),
                       {lhs, rhs});

  auto addParts = [&](Type part, PathRef path) {
    Value left = builder.createOrFold<ExtractOp>(lhs, path);
    Value right = builder.createOrFold<ExtractOp>(rhs, path);
    return createSum(builder, part, left, right);
  };
  if (auto array = dyn_cast<ArrayType>(type))
    return createArray(builder, cast<ArrayType>(lhs.getType()),
                       [&](PathStep index) {
                         return addParts(array.getElementType(), index);
                       });
  // Without a `dadd` of its own, a differential adds as its own tangent does.
  if (isOpaque(type))
    type = lhs.getType();
  if (!isa<StructType>(type))
    return createSum(builder, type, lhs, rhs);
  Value sum = lhs;
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
    if (std::optional<Path> path = getPath(type, PathStep(index)))
      sum = InsertOp::create(
          builder, addParts(getElementTypeAt(type, index), *path), sum, *path);
  return sum;
}

} // namespace mlir::slangir::autodiff
