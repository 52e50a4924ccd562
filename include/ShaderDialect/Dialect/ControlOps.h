// Structured control flow.

#ifndef SHADERDIALECT_DIALECT_CONTROLOPS_H
#define SHADERDIALECT_DIALECT_CONTROLOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::slangir {

class LoopOp;

/// The loop around `op` that has `depth` loops between them, or null.
LoopOp getEnclosingLoop(Operation *op, unsigned depth = 0);

} // namespace mlir::slangir

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ControlOps.h.inc"

#endif // SHADERDIALECT_DIALECT_CONTROLOPS_H
