// Gathers a function and its callees into the one body that is differentiated.
//
// Activity analysis, dead-code elimination and checkpointing then see through
// calls, and need no interprocedural analysis.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H

#include "Context.h"

namespace mlir::slangir::autodiff {

/// Returns a simplified copy of `primal` that is not in the module, with its
/// callees inlined and its primal substitutes applied. Derivatives pass through
/// the remaining calls only if they are `Custom` or `Outlined`. For a reverse
/// sweep the copy has no early exit. Returns null after an error.
OwningOpRef<FuncOp> flatten(Context &context, FuncOp primal, Sweep sweep);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H
