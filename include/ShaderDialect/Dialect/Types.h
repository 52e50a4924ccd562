// slangir's types, and the questions that passes ask of any type.

#ifndef SHADERDIALECT_DIALECT_TYPES_H
#define SHADERDIALECT_DIALECT_TYPES_H

#include "ShaderDialect/Dialect/Attributes.h"
#include "mlir/IR/BuiltinTypes.h"

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/Types.h.inc"

namespace mlir::slangir {

/// The scalar of a vector or matrix; any other type itself.
Type getScalarType(Type type);
/// The scalar, vector or matrix with the shape of `type` and another scalar.
Type withScalarType(Type type, Type scalar);

/// Whether `type` is a float, or a vector or matrix of floats.
bool isFloatShaped(Type type);
/// Whether `type` is a vector, matrix, array, struct or pack.
bool isAggregate(Type type);
/// Whether `type` is a buffer, texture, sampler or acceleration structure.
bool isResource(Type type);
/// What `type` refers to, if it is a reference; else `type` itself.
Type stripReference(Type type);
/// Whether only specialization will tell what `type` is.
bool isGenericType(Type type);
/// Whether a value may have `type`: a scalar that the targets know, a function,
/// or any of the dialect's types but a reference.
bool isValueType(Type type);
/// Whether `type` is, or may turn out to be, a scalar, vector or matrix; one of
/// integers or Booleans; and one such scalar.
bool mayBeNumeric(Type type);
bool mayBeIntegral(Type type);
bool mayBeIndex(Type type);

/// Whether `type`, or the type of a field or element at any depth, `matches`.
/// It looks into arrays and structs, and into each struct once.
bool holdsType(Type type, function_ref<bool(Type)> matches);

/// The number of elements, if `type` is an aggregate and that is known.
std::optional<int64_t> getElementCount(Type type);
/// The type of an aggregate's element, or null if there is no such element.
/// `index` matters only to structs and packs.
Type getElementTypeAt(Type type, int64_t index);

/// A pointer to `pointee`, whose structs may or may not have their fields.
PointerType getPointerTo(AddressSpace space, Type pointee,
                         LayoutRule layout = LayoutRule::Default);

/// A type or a compile-time value as the source spells it, such as
/// `Layer<float3, 16>`. A very long name is cut short.
std::string getDisplayName(Type type);
std::string getDisplayName(Attribute value);
/// What the name of such a resource starts with, such as `RW`.
StringRef getAccessPrefix(Access access);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_TYPES_H
