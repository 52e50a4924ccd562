// Takes the rows of a product out of the branches that reverse mode gives them.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLATTENROWS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLATTENROWS_H

#include "Terms.h"

namespace mlir::slangir {

/// Removes `branch` if its only effects are sums, and at least `fewest` of its
/// terms share a factor. Those terms then skip a factor of zero.
void flattenRow(IfOp branch, TermMatcher &matcher, size_t fewest);
/// Gives a branch again to each of those sums that has joined no product, since
/// the first one may have kept it within its buffer.
void guardFlattenedSums(FuncOp function);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FLATTENROWS_H
