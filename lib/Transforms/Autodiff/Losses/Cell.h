// Names the memory that an op reads or writes, down to constant indices.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_CELL_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_CELL_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

/// A part of a global, or of the memory behind an argument. Different globals
/// and arguments count as different memory, since only the host knows better.
struct Cell {
  /// A global's name, an argument's number, or null for any buffer.
  Attribute root;
  SmallVector<int64_t, 3> path;
  /// Whether this is a `static` or `groupshared` variable, which ends with the
  /// shader.
  bool isVariable = false;

  /// The cell at `path` within a reference, a handle or what holds one.
  static Cell find(Value value, ArrayRef<int64_t> path = {});
  /// This cell of a callee, as the caller knows it.
  Cell atCall(CallOp call) const;
  bool mayOverlap(const Cell &other) const;
  bool operator==(const Cell &) const = default;
};

/// Whether `later` may run after `earlier` in one call of their function.
bool mayFollow(Operation *earlier, Operation *later);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_LOSSES_CELL_H
