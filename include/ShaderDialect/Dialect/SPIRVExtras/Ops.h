// The ops that this project adds to the spirv dialect.

#ifndef SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_H
#define SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h.inc"

#endif // SHADERDIALECT_DIALECT_SPIRVEXTRAS_OPS_H
