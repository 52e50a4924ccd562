// What a slangir reference becomes: the way to each lane's address.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_PLACE_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_PLACE_H

#include "ShaderDialect/Layout/MemoryLayout.h"

namespace mlir::slangir::to_llvm {

/// An index that a kernel reports if it is not below `limit`.
struct BoundsCheck {
  Location loc;
  Value holds, index, limit;
  bool isSigned;
};

/// Lane `i` finds its value at
///
///     base + offset * interleave + laneOffsets[i] + i * laneStride
///
/// A variable that each lane has for itself is *interleaved*: the lanes' copies
/// of a scalar are neighbours, so that one vector load reads them all.
struct Place {
  Type type;
  MemoryLayout *layout = nullptr;
  bool rowMajor = false;

  /// A pointer, or a vector of them.
  Value base;
  int64_t offset = 0;
  /// A vector of byte counts, or null.
  Value laneOffsets;
  int64_t laneStride = 0;
  /// The number of lanes for an interleaved variable, and else 1.
  unsigned interleave = 1;
  /// The bytes between the components of a column-major matrix's row, or 0.
  uint64_t componentStride = 0;
  /// That of the address without `offset`.
  uint64_t alignment = 1;

  /// The lanes that are within bounds, or null for all.
  Value guard;
  SmallVector<BoundsCheck, 1> checks;
  bool isReadOnly = false;
  bool isVolatile = false;
  /// Whether only the threads of one workgroup can reach it.
  bool isLocal = false;

  bool isUniform() const {
    return !isa<VectorType>(base.getType()) && !laneOffsets &&
           laneStride == 0 && interleave == 1;
  }
};

/// One scalar of a place.
struct Cell {
  Type type;
  /// The type in memory, which differs for a Boolean.
  Type stored;
  /// Includes the place's own.
  int64_t offset;

  int64_t getSize() const { return stored.getIntOrFloatBitWidth() / 8; }
};

/// The bytes between two elements of the array, vector or matrix at `place`.
uint64_t getElementStride(const Place &place);
/// The field or element `index` of `place`.
Place getPart(Place place, int64_t index);
/// The scalars of `place`, in the order of a value's leaves.
SmallVector<Cell> getCells(const Place &place);

/// The LLVM type of a slangir scalar or pointer.
Type getLeafType(Type scalar);
/// A handle's leaves are 64-bit words: its address, and a buffer's size.
SmallVector<Type> getLeafTypes(TypeRange types);
uint64_t countLeaves(Type type);
/// The number of leaves before the field or element `index`.
uint64_t getLeafOffset(Type aggregate, int64_t index);

} // namespace mlir::slangir::to_llvm

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOLLVM_PLACE_H
