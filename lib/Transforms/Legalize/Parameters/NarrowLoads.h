// Loads only the parts of an aggregate that are used.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_NARROWLOADS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_NARROWLOADS_H

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::slangir {

/// Replaces an `extract` from a struct or array that was loaded from a buffer
/// or a shader parameter with a load of that part.
void narrowLoads(Operation *scope);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PARAMETERS_NARROWLOADS_H
