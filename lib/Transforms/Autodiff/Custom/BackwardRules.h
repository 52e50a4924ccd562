// Decides what reverse mode may do with the calls of a backward derivative.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_BACKWARDRULES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_BACKWARDRULES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// What is proven of the backward derivative of `primal`.
BackwardKind classifyBackward(Context &context, FuncOp primal);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_BACKWARDRULES_H
