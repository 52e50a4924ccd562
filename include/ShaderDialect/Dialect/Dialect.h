// The slangir dialect.

#ifndef SHADERDIALECT_DIALECT_DIALECT_H
#define SHADERDIALECT_DIALECT_DIALECT_H

#include "mlir/IR/Dialect.h"

#include "ShaderDialect/Dialect/Dialect.h.inc"

#endif // SHADERDIALECT_DIALECT_DIALECT_H
