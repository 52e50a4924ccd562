// Gives the uniform parameters their bindings.

#ifndef SHADERDIALECT_LIB_LAYOUT_BINDINGS_H
#define SHADERDIALECT_LIB_LAYOUT_BINDINGS_H

#include "ShaderDialect/Layout/ProgramLayout.h"

namespace mlir::slangir {

/// Fills in the scopes of `program`, which lists its globals and entry points.
LogicalResult assignBindings(ProgramLayout &program, MLIRContext *context);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_LAYOUT_BINDINGS_H
