// Brings the threads together at each product.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_CONVERGE_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_CONVERGE_H

#include "../Workgroups/WorkgroupBuilder.h"

namespace mlir::slangir {

/// Whether `op` may run with any operands, in threads that would skip it.
bool isHarmless(Operation *op);

/// Whether `structureControlFlow` has work to do.
bool needsStructure(FuncOp function);

/// Rewrites the branches and loops around `products` so that a whole warp runs
/// each product if one of its threads would, and a whole workgroup each outer
/// product. Those are given masks. All must be `if`s and `StructuredLoop`s.
/// `uniformity` is that of the workgroup.
void convergeAt(ArrayRef<Operation *> products, WorkgroupBuilder &b,
                const Uniformity &uniformity);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_CONVERGE_H
