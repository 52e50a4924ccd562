// slangir's enumerations and attributes.

#ifndef SHADERDIALECT_DIALECT_ATTRIBUTES_H
#define SHADERDIALECT_DIALECT_ATTRIBUTES_H

#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"

#include "ShaderDialect/Dialect/Enums.h.inc"

namespace shader {
struct TargetInfo;
} // namespace shader

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/Attributes.h.inc"

namespace mlir::slangir {

/// A known compile-time integer.
IntegerAttr getCompileTimeInteger(MLIRContext *context, int64_t value);

/// Whether `value` is one, or has a form that specialization may turn into one.
bool mayBeCompileTimeInteger(Attribute value);

/// The canonical sum and product of compile-time integers, known or not.
Attribute addIntegers(Attribute lhs, Attribute rhs);
Attribute multiplyIntegers(Attribute lhs, Attribute rhs);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_ATTRIBUTES_H
