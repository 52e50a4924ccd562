// Computes products of halves on tensor cores.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSORPRODUCTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSORPRODUCTS_H

#include "Fragments.h"

namespace mlir::slangir::tensors {

/// The cells of a copy: its tiles row by row, each as
/// `waveLoadBlocks` reads it with a cell for each lane.
int64_t measureCopy(Weights &weights);
void copy(ProductBuilder &b, Weights &weights);
/// The cells that one thread's factors take on the stage.
int64_t measureFactors(AddOuterProductOp op);

/// Needs the whole warp. Returns what will replace the results.
ValueList lowerProduct(ProductBuilder &b, Fragments &fragments,
                       MatrixProductOp op);
void lowerOuterProduct(ProductBuilder &b, Fragments &fragments,
                       AddOuterProductOp op);

} // namespace mlir::slangir::tensors

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSORPRODUCTS_H
