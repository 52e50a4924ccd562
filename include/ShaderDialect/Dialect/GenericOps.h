// Generics, witnesses, packs and existentials.

#ifndef SHADERDIALECT_DIALECT_GENERICOPS_H
#define SHADERDIALECT_DIALECT_GENERICOPS_H

#include "ShaderDialect/Dialect/Interfaces.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/GenericOps.h.inc"

namespace mlir::slangir {

/// The `OpType` that `symbol` is, or is the generic around; else null.
template <typename OpType>
OpType getDefinition(Operation *symbol) {
  auto generic = dyn_cast_if_present<GenericOp>(symbol);
  return dyn_cast_if_present<OpType>(generic ? generic.getDefinition()
                                             : symbol);
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_GENERICOPS_H
