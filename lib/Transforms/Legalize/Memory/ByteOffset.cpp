// Turns a path into arithmetic on an address.

#include "ByteOffset.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

void ByteOffset::addScaled(PathStep index, uint64_t stride) {
  if (index.isDynamic())
    terms.emplace_back(index.value, stride);
  else
    constant += index.index * stride;
}

ByteOffset::ByteOffset(MemoryLayout &layout, Type type, PathRef path) {
  bool rowMajor = layout.isRowMajor();
  // Between the components of the row that the last step picked.
  std::optional<uint64_t> columnStride;
  for (PathStep step : path) {
    uint64_t scalarSize = layout.getExtent(getScalarType(type)).size;
    if (auto record = dyn_cast<StructType>(type)) {
      constant += layout.getOffsets(record)[step.index];
      rowMajor =
          layout.isRowMajor(record.getFields()[step.index].getDecorations());
    } else if (auto array = dyn_cast<ArrayType>(type)) {
      addScaled(step, layout.getArrayStride(array, rowMajor));
    } else if (auto matrix = dyn_cast<MatrixType>(type)) {
      uint64_t stride = layout.getMatrixStride(matrix, rowMajor);
      addScaled(step, rowMajor ? stride : scalarSize);
      if (!rowMajor)
        columnStride = stride;
    } else {
      addScaled(step, std::exchange(columnStride, {}).value_or(scalarSize));
    }
    type = getElementTypeAt(type, step.index);
  }
  isContiguous = !columnStride;
}

Value ByteOffset::addTo(OpBuilder &builder, Location loc, Value base) const {
  Type type = base.getType();
  auto integer = [&](uint64_t value) {
    return createInteger(builder, loc, type, static_cast<int64_t>(value));
  };
  for (auto [index, stride] : terms)
    base = builder.createOrFold<AddOp>(
        loc, base,
        builder.createOrFold<MulOp>(loc, convert(builder, loc, index, type),
                                    integer(stride)));
  return constant ? builder.createOrFold<AddOp>(loc, base, integer(constant))
                  : base;
}
