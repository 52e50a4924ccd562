// Turns a path into arithmetic on an address.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTEOFFSET_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTEOFFSET_H

#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Layout/MemoryLayout.h"
#include "mlir/IR/Builders.h"

namespace mlir::slangir {

/// The bytes from a place to a part of it.
class ByteOffset {
public:
  ByteOffset(MemoryLayout &layout, Type type, PathRef path);

  /// Adds the offset to `base`, an unsigned integer.
  Value addTo(OpBuilder &builder, Location loc, Value base) const;
  void addScaled(PathStep index, uint64_t stride);

  /// False for a row of a column-major matrix.
  bool isContiguous = true;

private:
  uint64_t constant = 0;
  SmallVector<std::pair<Value, uint64_t>, 2> terms;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTEOFFSET_H
