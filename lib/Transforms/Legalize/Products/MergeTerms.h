// Merges the terms of a block into larger products.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_MERGETERMS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_MERGETERMS_H

#include "Terms.h"

namespace mlir::slangir {

/// The most rows, and the most columns, of a product.
inline constexpr size_t longestSide = 128;

// These two merge at least `fewest` terms at a time, whose places are evenly
// spaced. Afterwards all the `terms` are out of date.

/// Merges columns whose results are added to each other, or that have the same
/// factors for their rows.
void joinColumns(ArrayRef<Term> terms, size_t fewest);
/// Merges rows that have the same inputs, or the same factors for columns.
void stackRows(ArrayRef<Term> terms, size_t fewest);

/// The place of one row that has the number of each term, if there is one.
std::optional<MatrixPlace> findRow(ArrayRef<Term> terms);

/// The addition that is the only use of `value`, or null.
AddOp getOnlySum(Value value);
Value getOtherAddend(AddOp sum, Value value);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_MERGETERMS_H
