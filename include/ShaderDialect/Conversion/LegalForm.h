// What every conversion asks of the legal form, which docs/ir.md describes.

#ifndef SHADERDIALECT_CONVERSION_LEGALFORM_H
#define SHADERDIALECT_CONVERSION_LEGALFORM_H

#include "ShaderDialect/Dialect/Types.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// Reports the first thing in `module` that the target `id` cannot express, or
/// that the module is for another. A conversion may assume the rest.
LogicalResult verifyLegalForm(ModuleOp module, shader::Target id);

/// The element of an array of resources; any other type itself.
Type getResourceOrSelf(Type type);

/// Whether a handle, or the place of one, is picked by a `non_uniform` index.
bool isDivergent(Value resource);

/// Whether `op` takes derivatives between neighbouring pixels or threads.
bool needsNeighbours(Operation *op);

} // namespace mlir::slangir

#endif // SHADERDIALECT_CONVERSION_LEGALFORM_H
