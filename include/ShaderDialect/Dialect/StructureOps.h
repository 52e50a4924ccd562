// Functions, calls and global variables.

#ifndef SHADERDIALECT_DIALECT_STRUCTUREOPS_H
#define SHADERDIALECT_DIALECT_STRUCTUREOPS_H

#include "ShaderDialect/Dialect/Interfaces.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/StructureOps.h.inc"

#endif // SHADERDIALECT_DIALECT_STRUCTUREOPS_H
