// Defines a context type, and the primal pass and the propagate pass that share
// it.
//
// Both sweeps are built and checkpointed in one function, as for any backward
// derivative. That function is then cut in two where the reverse sweep starts.
// The residuals, which the first part defines and the second uses, become the
// context's fields.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_DEFINESPLIT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_DEFINESPLIT_H

#include "../Checkpoint/Report.h"
#include "../Context.h"

namespace mlir::slangir::autodiff {

/// `flat` is `primal`, as `flatten` gives it. `passes` are the declarations
/// that use the context type; there may be none. Erases `definition`.
LogicalResult defineSplit(Context &context, ContextDefinitionOp definition,
                          FuncOp primal, FuncOp flat, ArrayRef<FuncOp> passes,
                          uint64_t tapeBudget, CheckpointReport &report);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_DEFINESPLIT_H
