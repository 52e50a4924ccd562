// Gathers a function and its callees into the one body that is differentiated.
//
// Activity, dead results and the choice of what to store then reach through
// calls without any analysis between functions.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H

#include "Context.h"

namespace mlir::slangir::autodiff {

/// A simplified function, outside the module, that does what `primal` does
/// under a derivative. The only calls that derivatives pass through are
/// `Custom` or `Outlined`. For a reverse sweep it has no early exit. Null after
/// an error.
OwningOpRef<FuncOp> flatten(Context &context, FuncOp primal, Sweep sweep);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FLATTEN_H
