// What the passes that share work among threads tell a back end.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_ACCUMULATION_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_ACCUMULATION_H

#include "mlir/IR/Operation.h"

namespace mlir::slangir {

/// Unit, on an atomic addition of floats whose effect nothing in the dispatch
/// observes. Any thread may make it, at any time before the dispatch ends.
inline constexpr llvm::StringLiteral accumulationAttrName =
    "slangir.accumulation";
/// Unit, on such an addition to a place that only one lane is likely to use.
inline constexpr llvm::StringLiteral ownPlaceAttrName = "slangir.own_place";
/// Unit, on a wave operation that runs only when every lane is active.
inline constexpr llvm::StringLiteral wholeWaveAttrName = "slangir.whole_wave";

/// Unit, on a wave operation of such a sum. It is right for any lanes that run
/// it together, so they need not reconverge for it.
inline constexpr llvm::StringLiteral anyLanesAttrName = "slangir.any_lanes";

/// Unit, on an `access` whose indices need no guard.
inline constexpr llvm::StringLiteral inBoundsAttrName = "slangir.in_bounds";
/// Unit, on an entry point whose threads share out work by its `numthreads`.
inline constexpr llvm::StringLiteral exactSizeAttrName = "slangir.exact_size";

inline bool isAccumulation(Operation *op) {
  return op->getDiscardableAttr(accumulationAttrName) != nullptr;
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_ACCUMULATION_H
