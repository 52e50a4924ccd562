// Gives the stage inputs and outputs their locations and built-ins.

#ifndef SHADERDIALECT_LIB_LAYOUT_LOCATIONS_H
#define SHADERDIALECT_LIB_LAYOUT_LOCATIONS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Fills in the varyings and the result of `entryPoint`, and reports those that
/// its stage cannot have.
LogicalResult assignLocations(ProgramLayout &program,
                              EntryPointLayout &entryPoint);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_LOCATIONS_H
