// Which types a target can spell.

#include "LegalTypes.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

bool LegalTypes::isScalar(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return llvm::is_contained({1u, 8u, 16u, 32u, 64u}, integer.getWidth());
  return isa<Float16Type, Float32Type, Float64Type>(type);
}

bool LegalTypes::isSpecializationConstant(StringAttr symbol) {
  auto global = symbol ? symbols.lookup<GlobalOp>(symbol) : GlobalOp();
  return global && global.getSpace() == AddressSpace::SpecializationConstant;
}

bool LegalTypes::isDataUncached(Type type) {
  return TypeSwitch<Type, bool>(type)
      .Case([&](VecType vector) {
        std::optional<int64_t> size = getElementCount(vector);
        return isScalar(vector.getElementType()) && size <= 4 &&
               size >= (target.hasAllShapes ? 1 : 2);
      })
      .Case([&](MatrixType matrix) {
        std::optional<int64_t> rows = getElementCount(matrix);
        return rows >= 1 && rows <= 4 && isData(matrix.getRowType()) &&
               (target.hasAllShapes || isNativeMatrix(matrix));
      })
      .Case([&](ArrayType array) {
        return (!array.isSized() || getElementCount(array) > 0 ||
                isSpecializationConstant(getLateSize(array))) &&
               isData(array.getElementType());
      })
      .Case([&](StructType record) {
        return !record.getFields().empty() &&
               llvm::all_of(record.getFields(), [&](FieldAttr field) {
                 return isData(field.getType());
               });
      })
      .Case([&](PointerType pointer) {
        return target.hasPointers && pointer.getSpace() == AddressSpace::Device;
      })
      .Case([&](CooperativeMatrixType matrix) {
        return target.id == shader::Target::SPIRV &&
               isScalar(matrix.getElementType()) &&
               llvm::all_of(std::array{matrix.getRowsAttr(),
                                       matrix.getColumnsAttr(),
                                       matrix.getUseAttr()},
                            llvm::IsaPred<IntegerAttr>);
      })
      .Default(isScalar);
}

bool LegalTypes::isData(Type type) {
  if (auto known = dataTypes.find(type); known != dataTypes.end())
    return known->second;
  bool result = isDataUncached(type);
  return dataTypes[type] = result;
}

bool LegalTypes::isValue(Type type) {
  auto [entry, isNew] = valueTypes.try_emplace(type);
  if (isNew)
    entry->second = isData(type) && !holdsType(type, [](Type part) {
                      auto array = dyn_cast<ArrayType>(part);
                      return array && !array.isSized();
                    });
  return entry->second;
}

bool LegalTypes::isPlace(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    if (array.isSized() && getElementCount(array).value_or(0) <= 0 &&
        !isSpecializationConstant(getLateSize(array)))
      return false;
  return TypeSwitch<Type, bool>(getResourceOrSelf(type))
      .Case([&](BufferType buffer) {
        if (buffer.getKind() == BufferKind::ByteAddress)
          return target.hasByteAddressBuffers;
        return isData(buffer.getElementType()) &&
               (buffer.getKind() == BufferKind::Structured ||
                (buffer.getKind() == BufferKind::Constant &&
                 isa<StructType>(buffer.getElementType())));
      })
      .Case([&](TextureType texture) {
        return isScalar(getScalarType(texture.getElementType())) &&
               isData(texture.getElementType());
      })
      .Case<SamplerType, AccelerationStructureType, RayObjectType>(
          [](Type) { return true; })
      .Default([&](Type other) { return isData(other); });
}
