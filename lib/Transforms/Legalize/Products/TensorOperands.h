// Decides which products are for tensor cores.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSOROPERANDS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSOROPERANDS_H

#include "Terms.h"

namespace mlir::slangir {

/// Replaces `product` with one that sums in `f32`. If there are tensor cores
/// and every factor is exactly a `half`, the new one takes `f16`, and its bias.
/// Otherwise it takes `f32`.
void chooseOperands(Operation *product, TermMatcher &matcher,
                    bool hasTensorCores);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TENSOROPERANDS_H
