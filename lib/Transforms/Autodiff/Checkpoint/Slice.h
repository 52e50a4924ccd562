// The part of a computation that some values depend on, and copies of it.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SLICE_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SLICE_H

#include "Hazards.h"

namespace mlir::slangir::autodiff {

class Slice {
public:
  /// Follows `roots` back through operands, branches and loops, as far as the
  /// values that are `isInput`. Calls and writes that give no value that is
  /// needed are no part of it.
  Slice(ArrayRef<Value> roots, function_ref<bool(Value)> isInput);

  bool contains(Value value) const { return values.contains(value); }
  bool contains(Operation *op) const { return ops.contains(op); }
  ArrayRef<Value> getInputs() const { return inputs.getArrayRef(); }
  ArrayRef<Operation *> getOps() const { return ops.getArrayRef(); }
  /// An op of the slice that may not run again, or null.
  Operation *findObstacle(Hazards &hazards) const;

  /// Copies what the slice has of `op`. A region op keeps its shape, with
  /// `undef` for the rest. Only the values of the slice are mapped.
  Operation *copy(Builder &builder, Operation *op, IRMapping &mapping) const;
  /// Copies what the slice has of the ops in `block`, without the terminator.
  void copy(Builder &builder, Block &block, IRMapping &mapping) const;

private:
  void addDependencies(Value value, SmallVectorImpl<Value> &worklist);
  Value copyOperand(Builder &builder, Value operand, Value destination,
                    IRMapping &mapping) const;

  DenseSet<Value> values;
  SetVector<Operation *> ops;
  SetVector<Value> inputs;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_SLICE_H
