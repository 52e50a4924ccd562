// Variables, references, atomics and pointers.

#ifndef SHADERDIALECT_DIALECT_MEMORYOPS_H
#define SHADERDIALECT_DIALECT_MEMORYOPS_H

#include "ShaderDialect/Dialect/Path.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/MemoryOps.h.inc"

namespace mlir::slangir {

/// The reference that `ref` is a part of, and that is part of no other.
Value getRootRef(Value ref);
/// Where `ref` points. A reference parameter counts as `Function`.
AddressSpace getAddressSpace(Value ref);
/// Whether `ref` holds the same value throughout a dispatch.
bool isReadOnly(Value ref);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_MEMORYOPS_H
