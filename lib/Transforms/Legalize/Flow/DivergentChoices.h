// Finds where invocations may choose different elements of a resource array.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_DIVERGENTCHOICES_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_DIVERGENTCHOICES_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// Puts `non_uniform` on each value that holds a resource which `isIndexed`,
/// where it is chosen by a condition that may differ between invocations.
void markDivergentChoices(ModuleOp module, function_ref<bool(Type)> isIndexed);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_DIVERGENTCHOICES_H
