// Lets a reverse sweep use a handwritten primal pass and its context.
//
// The primal pass takes the place of the call. Beside it goes the call of a
// link: a function that computes nothing, takes the context and the derivatives
// of the call's inputs, and gives those of its results. The link's backward
// derivative calls the context, so the sweep treats it like any other rule.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// Replaces `call`, whose callee has such a pass.
LogicalResult callPrimalPass(Context &context, CallOp call);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H
