// Makes a load use what the same thread stored in that place before.
//
// A barrier between the two changes nothing. Another thread that wrote the
// place meanwhile would run a store of this code, and a store that may reach
// the place ends what is known of it.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDSTORES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDSTORES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// `function` is simplified, so that equal references are one value.
void forwardStores(Context &context, FuncOp function);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_FORWARDSTORES_H
