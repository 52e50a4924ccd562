// The emitsl dialect's ops, and EmitC's.

#ifndef SHADERDIALECT_DIALECT_EMITSL_OPS_H
#define SHADERDIALECT_DIALECT_EMITSL_OPS_H

#include "ShaderDialect/Dialect/EmitSL/Dialect.h"

#include "mlir/Dialect/EmitC/IR/EmitC.h"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/EmitSL/Attributes.h.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/EmitSL/Ops.h.inc"

namespace mlir::emitsl {

/// Whether `op` is printed on lines of its own, not within an expression.
inline bool isStatement(Operation *op) {
  return op->getNumResults() == 0 || isa<DeclareOp>(op);
}

/// The language's name for a type, or for what a place or a pointer holds.
/// Empty if the type has none.
StringRef getSpelling(Type type);

} // namespace mlir::emitsl

#endif // SHADERDIALECT_DIALECT_EMITSL_OPS_H
