// Paths into aggregates, as `extract`, `insert` and `access` take them.

#ifndef SHADERDIALECT_DIALECT_PATH_H
#define SHADERDIALECT_DIALECT_PATH_H

#include "mlir/IR/Value.h"
#include "mlir/IR/ValueRange.h"

namespace mlir::slangir {

/// One index of a path: a constant or a value.
struct PathStep {
  /// The `index` of a step that has a value.
  static constexpr int64_t dynamicIndex = -1;

  PathStep(int64_t index) : index(index) {}
  PathStep(Value value) : index(dynamicIndex), value(value) {}

  bool isDynamic() const { return static_cast<bool>(value); }
  bool operator==(const PathStep &other) const {
    return index == other.index && value == other.value;
  }

  int64_t index;
  Value value;
};

using Path = SmallVector<PathStep, 4>;
using PathRef = ArrayRef<PathStep>;

/// Converts between a path and the attribute and operands that an op stores.
Path joinPath(ArrayRef<int64_t> staticPath, ValueRange indices);
void splitPath(PathRef path, SmallVectorImpl<int64_t> &staticPath,
               SmallVectorImpl<Value> &indices);

/// The type of the part of `type` at `path`, or null if there is none.
Type getTypeAtPath(Type type, PathRef path);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_PATH_H
