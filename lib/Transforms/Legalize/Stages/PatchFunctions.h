// Joins a hull shader and its patch function, which are one shader to Vulkan.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PATCHFUNCTIONS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PATCHFUNCTIONS_H

#include "ShaderDialect/Dialect/StructureOps.h"

namespace mlir::slangir {

/// The patch function of `hull`, or null if it names none.
FuncOp findPatchFunction(FuncOp hull, const SymbolTable &symbols);

/// Makes the first invocation of `hull` call `patch` once all have finished.
/// Neither may have varying parameters, and `patch` stops being an entry point.
void callPatchFunction(FuncOp hull, FuncOp patch, GlobalOp controlPoint);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_STAGES_PATCHFUNCTIONS_H
