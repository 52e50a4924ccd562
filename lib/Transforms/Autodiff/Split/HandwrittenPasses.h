// Lets a reverse sweep use a handwritten primal pass and its context.
//
// The call is replaced with a call of the primal pass, and a second call is
// added, of a link. A link is a function that computes nothing. It takes the
// context and the tangents of the original inputs, and returns tangents for the
// original results. Its backward derivative calls the context, so the reverse
// sweep treats it like any other custom rule.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// Replaces `call`, whose callee has such a pass.
LogicalResult callPrimalPass(Context &context, CallOp call);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_SPLIT_HANDWRITTENPASSES_H
