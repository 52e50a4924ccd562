// The two sweeps of a backward derivative: the primal's code, then its reverse.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H

#include "ReverseSweep.h"

namespace mlir::slangir::autodiff {

/// Fills the body of `function`. Call the methods in the order of declaration.
/// Between them, the caller uses the same builder to convert arguments and
/// results.
class Sweeps {
public:
  Sweeps(Context &context, FuncOp function, Builder &builder)
      : context(context), function(function), builder(builder),
        adjoints(builder, context.types, context.isInner()) {}

  /// Copies `flat`, and returns its results. Only an input of a differentiable
  /// pointer type needs its tangent.
  FailureOr<Values> emitPrimal(FuncOp flat, ArrayRef<Dual> inputs);
  /// Passes the gradients of `outputs` back to `inputs`.
  LogicalResult emitReverse(ValueRange inputs, ArrayRef<Dual> outputs);
  /// The op between the two sweeps.
  Operation *getReverseStart() const { return reverseStart; }
  /// Null if it is zero.
  Value takeGradient(Value input);
  /// Call this after emitting the `return`. The body is not valid IR until it
  /// is checkpointed with the result.
  Reversal finish();

private:
  Context &context;
  FuncOp function;
  Builder &builder;
  Adjoints adjoints;
  DenseMap<Value, Value> pointers;
  Operation *primalStart = nullptr;
  Operation *reverseStart = nullptr;
  Reversal reversal;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H
