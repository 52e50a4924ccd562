// Products with a matrix in a buffer.

#ifndef SHADERDIALECT_DIALECT_PRODUCTOPS_H
#define SHADERDIALECT_DIALECT_PRODUCTOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ProductOps.h.inc"

#endif // SHADERDIALECT_DIALECT_PRODUCTOPS_H
