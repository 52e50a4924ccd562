// The types that values have once packs and existentials are structs.

#include "ValueTypes.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

Type specialize::mapComponents(Type type, function_ref<Type(Type)> convert) {
  MLIRContext *context = type.getContext();
  auto convertField = [&](FieldAttr field) {
    Type converted = convert(field.getType());
    return converted == field.getType() ? field : field.withType(converted);
  };
  return TypeSwitch<Type, Type>(type)
      .Case([&](StructType record) {
        return record.withFields(
            llvm::map_to_vector(record.getFields(), convertField));
      })
      .Case([&](ArrayType array) {
        return ArrayType::get(context, convert(array.getElementType()),
                              array.getSizeAttr());
      })
      .Case([&](RefType ref) {
        return RefType::get(convert(ref.getValueType()));
      })
      .Case([&](BufferType buffer) {
        return BufferType::get(context, buffer.getKind(), buffer.getAccess(),
                               convert(buffer.getElementType()),
                               buffer.getLayout());
      })
      .Case([&](FunctionType function) {
        return FunctionType::get(
            context, llvm::map_to_vector(function.getInputs(), convert),
            llvm::map_to_vector(function.getResults(), convert));
      })
      .Default(type);
}

Type specialize::getDifferentiableExistential(Attribute witness) {
  auto apply = dyn_cast<ApplyAttr>(witness);
  auto name = apply ? dyn_cast<StringAttr>(apply.getCallee()) : nullptr;
  if (!name || name != "differentiable" || apply.getOperands().size() != 1)
    return {};
  auto type = dyn_cast<TypeAttr>(apply.getOperands()[0]);
  return type ? type.getValue() : Type();
}

Type specialize::getTangentOfExistential(Type existential) {
  if (isa<AssociatedType>(existential))
    return existential;
  Builder builder(existential.getContext());
  auto witness =
      builder.getAttr<ApplyAttr>(builder.getStringAttr("differentiable"),
                                 builder.getTypeArrayAttr(existential));
  return builder.getType<AssociatedType>(witness,
                                         builder.getStringAttr("Differential"));
}

ExistentialType specialize::getExistentialOfTangent(Type tangent) {
  auto member = dyn_cast<AssociatedType>(tangent);
  return dyn_cast_if_present<ExistentialType>(
      member ? getDifferentiableExistential(member.getWitness()) : nullptr);
}

Type specialize::getDifferential(Type type, function_ref<Type(Type)> lookup) {
  auto array = dyn_cast<ArrayType>(type);
  if (!array)
    return isFloatShaped(type) ? type : lookup(type);
  Type element = getDifferential(array.getElementType(), lookup);
  return element ? mapComponents(array, [&](Type) { return element; }) : Type();
}

FieldAttr specialize::getDifferentiableField(const Twine &name, Type type) {
  Builder builder(type.getContext());
  StringAttr field = builder.getStringAttr(name);
  return FieldAttr::get(field, type, {.derivativeMember = field});
}

Type specialize::eraseEnums(Type type) {
  if (auto array = dyn_cast<ArrayType>(type)) {
    Type element = eraseEnums(array.getElementType());
    return element == array.getElementType()
               ? type
               : ArrayType::get(type.getContext(), element,
                                array.getSizeAttr());
  }
  if (auto pack = dyn_cast<PackType>(type))
    return PackType::get(type.getContext(),
                         llvm::map_to_vector(pack.getTypes(), eraseEnums));
  auto record = dyn_cast<StructType>(type);
  return record && record.getFields().size() == 1 &&
                 record.getKind() == StructKind::Enum
             ? record.getFields().front().getType()
             : type;
}

Type PackLowering::lower(Type type) {
  type = eraseEnums(type);
  if (isa<IntegerType, FloatType, VecType, MatrixType>(type))
    return type;
  if (Type known = lowered.lookup(type))
    return known;
  Type result = mapComponents(type, [&](Type part) { return lower(part); });
  if (auto existential = dyn_cast<ExistentialType>(type))
    existentials.push_back(existential);
  if (ExistentialType existential = getExistentialOfTangent(type))
    lower(existential);
  if (auto pack = dyn_cast<PackType>(type)) {
    Builder builder(type.getContext());
    SmallVector<FieldAttr> fields;
    for (auto [index, element] : llvm::enumerate(pack.getTypes()))
      fields.push_back(
          getDifferentiableField("_" + Twine(index), lower(element)));
    result = builder.getType<StructType>(
        builder.getStringAttr("Pack"),
        builder.getTypeArrayAttr(pack.getTypes()), fields,
        StructDecorationsAttr::get(builder.getContext(),
                                   {.kind = StructKind::Pack}));
    packs.push_back(pack);
  }
  lowered[type] = result;
  return result;
}

bool specialize::isLoweredPack(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && record.getKind() == StructKind::Pack;
}

Attribute specialize::retypeConstant(Attribute constant, Type type) {
  if (isa<ZeroAttr>(constant))
    return getZeroConstant(type);
  auto elements = dyn_cast<ArrayAttr>(constant);
  if (!elements || getElementCount(type) != int64_t(elements.size()))
    return constant;
  SmallVector<Attribute> retyped;
  for (auto [index, element] : llvm::enumerate(elements))
    retyped.push_back(retypeConstant(element, getElementTypeAt(type, index)));
  return getAggregateConstant(type.getContext(), retyped);
}

IntegerAttr specialize::getIntegerConstant(IntegerType type, int64_t value) {
  if (type.getWidth() == 1)
    value = value != 0;
  return IntegerAttr::get(type, APInt(type.getWidth(), value, /*isSigned=*/true,
                                      /*implicitTrunc=*/true));
}
