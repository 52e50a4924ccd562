// The emitsl dialect's class.

#ifndef SHADERDIALECT_DIALECT_EMITSL_DIALECT_H
#define SHADERDIALECT_DIALECT_EMITSL_DIALECT_H

#include "mlir/IR/Dialect.h"

#include "ShaderDialect/Dialect/EmitSL/Dialect.h.inc"

namespace mlir::emitsl {

/// Registers this dialect and EmitC.
void registerDialects(DialectRegistry &registry);

} // namespace mlir::emitsl

#endif // SHADERDIALECT_DIALECT_EMITSL_DIALECT_H
