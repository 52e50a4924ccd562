// Finds the values whose derivatives matter.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_ACTIVITY_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_ACTIVITY_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// A value is varied if it depends on a differentiable input, or on a call that
/// has a derivative. It is active if, besides, an output or such a call depends
/// on it. Only active values get tangents or adjoints.
class Activity {
public:
  Activity(Context &context, Sweep sweep) : context(context), sweep(sweep) {}

  /// Reports an error if an active value has no derivative.
  LogicalResult analyze(Block &body, ValueRange inputs, ValueRange outputs);

  bool isActive(Value value) const { return active.contains(value); }
  /// Whether a call becomes a call of its derivative.
  bool isActive(CallOp call) const;
  /// Whether `op` is or holds a call whose derivative must run even if nothing
  /// depends on its results.
  bool isRequired(Operation *op) const { return required.contains(op); }

private:
  bool carriesDerivative(Type type);
  void markVaried(Value value, Value source);
  void addCall(CallOp call);
  LogicalResult followUse(OpOperand &use);
  void markActive(ValueRange roots);
  LogicalResult verify(Operation *op);
  bool mayHaveDerivative(ValueRange values, ValueRange inputs);
  LogicalResult verifyInnerStores(ArrayRef<CallOp> calls, ValueRange inputs);

  Context &context;
  Sweep sweep;
  /// For each varied value, the varied ones that it is computed from.
  DenseMap<Value, SmallVector<Value, 2>> varied;
  SmallVector<Value> worklist;
  DenseSet<Value> active;
  DenseSet<Operation *> differentiableCalls;
  DenseSet<Operation *> required;
  SetVector<CallOp> backwardOnly;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_ACTIVITY_H
