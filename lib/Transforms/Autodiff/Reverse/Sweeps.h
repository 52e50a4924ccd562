// The two sweeps of a backward derivative: the primal's code, then its reverse.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H

#include "ReverseSweep.h"

namespace mlir::slangir::autodiff {

/// Fills the block of `function` in the order of these methods. The caller
/// converts to and from its signature in between, with the same builder.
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
  Operation *getTurn() const { return turn; }
  /// Null if it is zero.
  Value takeGradient(Value input);
  /// Once the function returns: what checkpointing needs to make it valid.
  Reversal finish();

private:
  Context &context;
  FuncOp function;
  Builder &builder;
  Adjoints adjoints;
  DenseMap<Value, Value> pointers;
  Operation *primalStart = nullptr;
  Operation *turn = nullptr;
  Reversal reversal;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_SWEEPS_H
