// Finds the values that are the same throughout a dispatch.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_INVARIANTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_INVARIANTS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

using LoopList = SmallVector<LoopOp, 2>;

/// An *invariant* comes from an entry point's parameters, by steps that are
/// safe anywhere in it. The answers last until its code changes.
class Invariants {
public:
  bool contains(Value value) {
    std::optional<LoopList> loops = findLoops(value);
    return loops && loops->empty();
  }
  /// The loops to unroll so that each copy of `value` is an invariant, or null
  /// if that would not do.
  std::optional<LoopList> findLoops(Value value, unsigned depth = 0);
  std::optional<LoopList> findLoops(ValueRange values, unsigned depth = 0);

private:
  DenseMap<Value, std::optional<LoopList>> known;
};

/// Computes `value` again, from parameters and loops' arguments.
Value cloneInvariant(OpBuilder &builder, Value value);

/// How often the body of `loop` runs, if that is a constant.
std::optional<uint64_t> getTripCount(LoopOp loop);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_INVARIANTS_H
