// Takes a type apart into scalars, in a value and in memory.

#include "ShaderDialect/Conversion/SlangIRToLLVM/Place.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_llvm;

static uint64_t countHandleWords(Type handle) {
  return MemoryLayout(LayoutRule::CUDA, false).getExtent(handle).size / 8;
}

Type to_llvm::getLeafType(Type scalar) {
  if (isa<FloatType>(scalar))
    return scalar;
  return IntegerType::get(scalar.getContext(),
                          scalar.isInteger() ? scalar.getIntOrFloatBitWidth()
                                             : 64);
}

static void appendLeafTypes(Type type, SmallVectorImpl<Type> &types) {
  if (!isAggregate(type))
    return types.append(countLeaves(type), getLeafType(type));
  for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
    appendLeafTypes(getElementTypeAt(type, index), types);
}

SmallVector<Type> to_llvm::getLeafTypes(TypeRange types) {
  SmallVector<Type> leaves;
  for (Type type : types)
    appendLeafTypes(type, leaves);
  return leaves;
}

uint64_t to_llvm::countLeaves(Type type) {
  if (!isAggregate(type))
    return isResource(type) ? countHandleWords(type) : 1;
  return getLeafOffset(type, getElementCount(type).value_or(0));
}

uint64_t to_llvm::getLeafOffset(Type aggregate, int64_t index) {
  if (index == 0)
    return 0;
  auto record = dyn_cast<StructType>(aggregate);
  if (!record)
    return llvm::SaturatingMultiply<uint64_t>(
        index, countLeaves(getElementTypeAt(aggregate, 0)));
  uint64_t count = 0;
  for (FieldAttr field : record.getFields().take_front(index))
    count = llvm::SaturatingAdd(count, countLeaves(field.getType()));
  return count;
}

uint64_t to_llvm::getElementStride(const Place &place) {
  if (auto array = dyn_cast<ArrayType>(place.type))
    return place.layout->getArrayStride(array, place.rowMajor);
  if (auto matrix = dyn_cast<MatrixType>(place.type); matrix && place.rowMajor)
    return place.layout->getMatrixStride(matrix, true);
  if (place.componentStride)
    return place.componentStride;
  return place.layout->getExtent(getScalarType(place.type)).size;
}

Place to_llvm::getPart(Place place, int64_t index) {
  if (auto record = dyn_cast<StructType>(place.type)) {
    place.offset +=
        static_cast<int64_t>(place.layout->getOffsets(record)[index]);
    place.rowMajor =
        place.layout->isRowMajor(record.getFields()[index].getDecorations());
  } else {
    place.offset += index * static_cast<int64_t>(getElementStride(place));
  }
  auto matrix = dyn_cast<MatrixType>(place.type);
  place.componentStride = matrix && !place.rowMajor
                              ? place.layout->getMatrixStride(matrix, false)
                              : 0;
  place.type = getElementTypeAt(place.type, index);
  return place;
}

static void appendCells(const Place &place, SmallVectorImpl<Cell> &cells) {
  if (isAggregate(place.type)) {
    for (int64_t index : llvm::seq(getElementCount(place.type).value_or(0)))
      appendCells(getPart(place, index), cells);
    return;
  }
  Type leaf = getLeafType(place.type), stored = leaf;
  if (leaf.isInteger(1))
    stored = IntegerType::get(leaf.getContext(),
                              8 * place.layout->getExtent(place.type).size);
  for (int64_t word : llvm::seq<int64_t>(countLeaves(place.type)))
    cells.push_back({leaf, stored, place.offset + 8 * word});
}

SmallVector<Cell> to_llvm::getCells(const Place &place) {
  SmallVector<Cell> cells;
  appendCells(place, cells);
  return cells;
}
