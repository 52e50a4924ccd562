// Places in buffers, in a form that tells which of them are neighbours.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_ADDRESSES_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_ADDRESSES_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// An integer of 32 bits as a constant plus multiples of other values.
struct LinearIndex {
  SmallVector<std::pair<Value, int32_t>, 2> terms;
  int32_t constant = 0;
  /// The value that this stands for; null for a constant step of a path.
  Value value;
  /// The division that makes an index of this count of bytes, if any.
  Operation *division = nullptr;
  bool isField = false;
};

LinearIndex getLinearIndex(Value value);

/// A place in a buffer.
struct Address {
  /// Names the buffer's memory, and is null if that is not known.
  Attribute memory;
  Value handle;
  /// The index in the buffer, and then each step of the path in the element.
  SmallVector<LinearIndex, 2> indices;
  /// Lanes in which these values are equal have the same address.
  SmallVector<Value, 2> keys;

  bool isInSameBuffer(const Address &other) const;
  /// Whether the two differ only by constants.
  bool isNear(const Address &other) const;
  /// The last index that is not a field's, along which neighbours lie.
  size_t getAxis() const;
  /// Whether the two differ only by a constant along the axis.
  bool isInLine(const Address &other) const;
  int32_t getPosition() const { return indices[getAxis()].constant; }
};

/// Null if `ref` is not in a buffer of many elements.
std::optional<Address> getAddress(Value ref, const SymbolTable &symbols);

/// The place like `ref`, which has `address`, but `distance` further along the
/// axis.
Value moveAlong(ImplicitLocOpBuilder &b, Value ref, const Address &address,
                Value distance);

/// Moves the pure ops that compute `values` within `region` to before it.
/// Changes nothing, and fails, if one of them depends on something else there.
LogicalResult hoistBefore(Operation *region, ValueRange values);
bool canHoist(Operation *region, Value value);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_ADDRESSES_H
