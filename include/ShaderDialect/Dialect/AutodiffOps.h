// Requests for derivatives, and what steers them.

#ifndef SHADERDIALECT_DIALECT_AUTODIFFOPS_H
#define SHADERDIALECT_DIALECT_AUTODIFFOPS_H

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/AutodiffOps.h.inc"

#endif // SHADERDIALECT_DIALECT_AUTODIFFOPS_H
