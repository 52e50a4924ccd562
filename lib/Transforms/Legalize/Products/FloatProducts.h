// Computes products with a thread's own arithmetic.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLOATPRODUCTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLOATPRODUCTS_H

#include "ProductBuilder.h"

namespace mlir::slangir::floats {

/// The cells of a copy, in which each row starts a cell.
int64_t measureCopy(Weights &weights);
void copy(ProductBuilder &b, Weights &weights);
/// The cells that one thread's factors take on the stage.
int64_t measureFactors(AddOuterProductOp op);

/// Needs no other thread.
void lowerProduct(ProductBuilder &b, MatrixProductOp op);
void lowerOuterProduct(ProductBuilder &b, AddOuterProductOp op);

} // namespace mlir::slangir::floats

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLOATPRODUCTS_H
