// Replaces a batch of atomic additions with sums over lanes, and fewer atomics.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_SUMBATCH_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_SUMBATCH_H

#include "Batches.h"

namespace mlir::slangir {

struct SumOptions {
  /// The lanes that a transposed sum spans; 0 for plain wave sums alone.
  unsigned groupSize = 0;
  /// Whether to sum the runs of lanes that share an address.
  bool sumsRuns = false;
};

/// Returns whether it left products that nothing uses.
bool sumBatches(MutableArrayRef<Batch> batches, const SumOptions &options);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_SUMBATCH_H
