// Gives a forward derivative's declaration its body.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_DEFINEFORWARD_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_DEFINEFORWARD_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// `flat` is the primal, as `flatten` gives it.
LogicalResult defineForward(Context &context, FuncOp derivative, FuncOp flat);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_DEFINEFORWARD_H
