// Building and taking apart the attributes that `slangir.constant` holds.

#ifndef SHADERDIALECT_DIALECT_CONSTANTS_H
#define SHADERDIALECT_DIALECT_CONSTANTS_H

#include "ShaderDialect/Dialect/Types.h"
#include "mlir/IR/Builders.h"

namespace mlir::slangir {

Attribute getZeroConstant(Type type);
/// `value` in every scalar of a scalar, vector or matrix type.
Attribute getSplatConstant(Type type, double value);
/// The canonical constant with these elements: `zero` or `undef` if all are.
Attribute getAggregateConstant(MLIRContext *context,
                               ArrayRef<Attribute> elements);
/// An element of a constant of aggregate type `type`, or null if out of range.
Attribute getConstantElement(Attribute constant, Type type, int64_t index);
/// The part of the constant `whole` at `path`, or null if out of range.
Attribute getConstantPart(Attribute whole, Type type, ArrayRef<int64_t> path);
/// `whole` with `part` at `path`. Null if out of range, or if `mayCopy` rejects
/// the number of elements of an aggregate on the way.
Attribute replaceConstantPart(Attribute whole, Type type,
                              ArrayRef<int64_t> path, Attribute part,
                              function_ref<bool(int64_t)> mayCopy);

/// Whether a `slangir.constant` of `type` may hold `value`.
bool isConstantOfType(Attribute value, Type type);
/// Whether every bit is zero; negative zero is not.
bool isZeroConstant(Attribute constant);
/// An integer or Boolean constant, extended by its signedness.
int64_t getIntegerValue(IntegerAttr constant);

/// What `value` is known to be, or null.
Attribute getConstant(Value value);
/// Its `getIntegerValue`, if it is known to be such a constant.
std::optional<int64_t> getConstantInteger(Value value);

Value createConstant(OpBuilder &builder, Location loc, Type type,
                     Attribute value);
Value createZero(OpBuilder &builder, Location loc, Type type);
Value createUndef(OpBuilder &builder, Location loc, Type type);
/// A constant of an integer or Boolean scalar type, wrapped to its width.
Value createInteger(OpBuilder &builder, Location loc, Type type, int64_t value);
Value createSplatConstant(OpBuilder &builder, Location loc, Type type,
                          double value);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_CONSTANTS_H
