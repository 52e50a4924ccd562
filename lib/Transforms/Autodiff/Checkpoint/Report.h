// What backward derivatives store, and the notes that tell the user.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_REPORT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_REPORT_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

/// One variable that a thread keeps for the reverse sweep.
struct Checkpoint {
  enum class Role : uint8_t { Value, Snapshot, Counter, Working, Call, Field };

  Role role;
  Type type;
  Location loc;
  /// The name of a context's field, or of a callee.
  StringAttr name;
  /// A call has no type; its callee's arrays take this many bytes.
  uint64_t calleeBytes = 0;

  uint64_t getBytes() const;
};

using Checkpoints = SmallVector<Checkpoint, 0>;

class CheckpointReport {
public:
  void add(FuncOp primal, Checkpoints checkpoints);
  /// Emits remarks, and returns whether there were any.
  bool emit() const;
  /// Says that nothing is stored.
  void emitNone(Location loc) const;

private:
  SmallVector<std::pair<FuncOp, Checkpoints>, 0> functions;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_REPORT_H
