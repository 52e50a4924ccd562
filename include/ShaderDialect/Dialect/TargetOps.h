// Code that depends on the target.

#ifndef SHADERDIALECT_DIALECT_TARGETOPS_H
#define SHADERDIALECT_DIALECT_TARGETOPS_H

#include "ShaderDialect/Dialect/Types.h"
#include "ShaderDialect/Support/AssemblyOperands.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/TargetOps.h.inc"

#endif // SHADERDIALECT_DIALECT_TARGETOPS_H
