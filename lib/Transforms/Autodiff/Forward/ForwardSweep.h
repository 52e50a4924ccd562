// Forward mode: copies a body, and computes a tangent beside each active value.
// The result is a Jacobian-vector product (JVP).

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_FORWARDSWEEP_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_FORWARDSWEEP_H

#include "../Analysis/Activity.h"
#include "../Analysis/Dataflow.h"
#include "../Analysis/Infinities.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir::autodiff {

class ForwardSweep {
public:
  /// Emits what takes the place of a `return` of these values.
  using ReturnEmitter = function_ref<void(ArrayRef<Dual>)>;

  ForwardSweep(Context &context, const Activity &activity,
               const Infinities &infinities, Builder &builder)
      : context(context), activity(activity), infinities(infinities),
        builder(builder) {}

  /// Copies `body` to the builder's position, with `arguments` for its own.
  LogicalResult run(Block &body, ArrayRef<Dual> arguments,
                    ReturnEmitter emitReturn);
  /// The tangents of the values in the copy.
  DenseMap<Value, Value> getTangents() const;

private:
  Dual lookup(Value value) const;
  void map(Value value, Dual dual);
  Value getTangentOrZero(Value value);

  LogicalResult copyBlock(Block &block, ReturnEmitter emitReturn);
  LogicalResult copyRegionOp(Operation *op, ReturnEmitter emitReturn);
  void copyExit(Operation *op);
  LogicalResult callDerivative(CallOp call);
  Value emitTangent(Operation *op, Operation *copy);
  Value emitAggregateTangent(Operation *op);

  Context &context;
  const Activity &activity;
  const Infinities &infinities;
  Builder &builder;
  IRMapping primals;
  DenseMap<Value, Value> tangents;
};

/// The arguments of `flat` that have a tangent among `duals`.
Values getSeeds(FuncOp flat, ArrayRef<Dual> duals);

/// Reports an error if `value` is pointer-like and has no differential, which
/// `call` needs.
LogicalResult verifyPointerTangent(Context &context, CallOp call, Dual value,
                                   Type pair);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_FORWARDSWEEP_H
