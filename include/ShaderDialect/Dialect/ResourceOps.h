// Buffers, and output to the host.

#ifndef SHADERDIALECT_DIALECT_RESOURCEOPS_H
#define SHADERDIALECT_DIALECT_RESOURCEOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ResourceOps.h.inc"

#endif // SHADERDIALECT_DIALECT_RESOURCEOPS_H
