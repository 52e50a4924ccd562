// Makes ordinary parameters of the resources that a shader reaches bindlessly.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_DECLAREHEAPS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_DECLAREHEAPS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// Leaves the bindings of the other parameters as they are.
LogicalResult declareHeaps(ModuleOp module);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_DECLAREHEAPS_H
