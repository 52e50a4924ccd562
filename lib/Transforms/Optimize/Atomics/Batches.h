// Gathers the atomic additions that a subgroup can sum together.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_BATCHES_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_BATCHES_H

#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Addresses.h"

namespace mlir::slangir {

class Uniformity;

struct Addition {
  AtomicOp op;
  Address address;

  Value getAddend() const { return AtomicOp(op).getInputs().front(); }
};

/// Additions of one block whose addresses differ only by constants.
struct Batch {
  SmallVector<Addition, 0> additions;
  /// Whether no two lanes are likely to share the address.
  bool isPerLane = false;
  /// The keys that may differ between lanes.
  SmallVector<Value, 2> keys;
  /// Unless empty, a lane adds only zeros if all of these are false.
  SmallVector<Value, 1> conditions;
  /// Whether all the lanes are known to be active, and whether some are likely
  /// not to be.
  bool isConverged = false;
  bool isMasked = true;
  /// Whether it is in a branch within a loop, where neighbouring lanes have
  /// seldom come the same way.
  bool isScattered = true;
  /// The outermost loop that the lanes go through together to get here.
  LoopOp sharedLoop;
};

/// For each addition that was moved out of branches, whether a lane took them.
using TakenMap = DenseMap<Operation *, Value>;

/// Moves a few additions at a time out of the branches within a loop, and out
/// of those that part them from their neighbours. The lanes that did not take
/// the branch then add zero, and can help with the sum.
void moveOutOfBranches(FuncOp function, const SymbolTable &symbols,
                       TakenMap &taken, const Uniformity *uniformity);

/// The batches of the marked additions in `function`. Without `uniformity`,
/// nothing is known of the lanes.
SmallVector<Batch, 0> findBatches(FuncOp function, const SymbolTable &symbols,
                                  const TakenMap &taken,
                                  const Uniformity *uniformity);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_BATCHES_H
