// What it costs a GPU thread to store a value, or to compute it again. The unit
// is one scalar instruction.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_COSTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_COSTS_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// The bytes that a variable of `type` takes. A Boolean takes four.
uint64_t getByteSize(Type type);

class Costs {
public:
  explicit Costs(Context &context) : context(context) {}

  /// The cost of running `op` once, its regions included.
  int64_t getComputeCost(Operation *op);

private:
  int64_t getOwnCost(Operation *op);

  Context &context;
  DenseMap<Operation *, int64_t> functions;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CHECKPOINT_COSTS_H
