// Lays out the payload and the attributes of a ray-tracing entry point.

#ifndef SHADERDIALECT_LIB_LAYOUT_RAYDATA_H
#define SHADERDIALECT_LIB_LAYOUT_RAYDATA_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Fills the `varyings` of `entryPoint`, or reports those that its stage lacks.
LogicalResult assignRayData(ProgramLayout &program,
                            EntryPointLayout &entryPoint);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_RAYDATA_H
