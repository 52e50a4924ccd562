// Reads scalars out of the bytes of other scalars.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTES_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTES_H

#include "mlir/IR/Builders.h"

namespace mlir::slangir {

inline constexpr uint64_t wordSize = 4;

/// The bytes that a scalar or pointer takes; four for a Boolean.
uint64_t getScalarSize(Type scalar);

/// A run of bytes made of scalars and pointers. Gaps read as zero.
class Bytes {
public:
  Bytes(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  /// Offsets must increase from call to call.
  void append(uint64_t offset, Value scalar);
  Value read(uint64_t offset, Type scalar);

private:
  struct Piece {
    uint64_t offset;
    Value value;
  };

  Value readWord(uint64_t offset, uint64_t size);
  Value reinterpret(Value value, Type type);
  ArrayRef<Piece> getPiecesFrom(uint64_t offset) const;

  OpBuilder &builder;
  Location loc;
  SmallVector<Piece> pieces;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_BYTES_H
