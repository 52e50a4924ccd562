// Checks the ray tracing that an entry point reaches against its stage.

#ifndef SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_RAYS_H
#define SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_RAYS_H

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Support/Target.h"

namespace mlir::slangir {

/// Whether `op` is a `ray`, or refers to a shader record or to attributes.
bool concernsRays(Operation *op, const SymbolTable &symbols);

/// `ops` are those that `entry` reaches and that concern rays.
LogicalResult verifyRays(FuncOp entry, ArrayRef<Operation *> ops,
                         const shader::TargetInfo &target);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_CONVERSION_PREPARE_VERIFY_RAYS_H
