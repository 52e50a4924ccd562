// Constants, operators, conversions and intrinsics.

#ifndef SHADERDIALECT_DIALECT_ARITHMETICOPS_H
#define SHADERDIALECT_DIALECT_ARITHMETICOPS_H

#include "ShaderDialect/Dialect/Interfaces.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ArithmeticOps.h.inc"

#endif // SHADERDIALECT_DIALECT_ARITHMETICOPS_H
