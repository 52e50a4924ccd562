// The types that values have once packs and existentials are structs.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_VALUETYPES_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_VALUETYPES_H

#include "ShaderDialect/Dialect/Types.h"

namespace mlir::slangir::specialize {

/// `type` with `convert` applied to the types of the values that it holds,
/// refers to or passes. Generic arguments are only names, and stay as they are.
Type mapComponents(Type type, function_ref<Type(Type)> convert);

/// Turns each pack within a concrete type into a struct, and erases enums.
class PackLowering {
public:
  Type lower(Type type);
  /// The existentials in the lowered types, in the order of their first use.
  ArrayRef<ExistentialType> getExistentials() const { return existentials; }
  /// The packs in the lowered types, inner ones first.
  ArrayRef<PackType> getPacks() const { return packs; }

private:
  SmallVector<PackType> packs;
  SmallVector<ExistentialType> existentials;
  DenseMap<Type, Type> lowered;
};

/// Replaces each enum with its underlying type, in arrays and packs too.
Type eraseEnums(Type type);

/// Whether `type` is the struct that a pack became.
bool isLoweredPack(Type type);

/// The `IDifferentiable` witness of an existential has no table. This gives the
/// type that such a witness is for, or null for any other witness.
Type getDifferentiableExistential(Attribute witness);
/// A placeholder for the `Differential` of an existential that is not lowered.
Type getTangentOfExistential(Type existential);
/// The inverse of `getTangentOfExistential`, or null for any other type.
ExistentialType getExistentialOfTangent(Type tangent);

/// The `Differential` of `type`, or null. `lookup` gives that of a struct.
Type getDifferential(Type type, function_ref<Type(Type)> lookup);

/// A field whose derivative is the field of the same name in `Differential`.
FieldAttr getDifferentiableField(const Twine &name, Type type);

/// Converts a constant of a generic type to the concrete `type`.
Attribute retypeConstant(Attribute constant, Type type);

/// A compile-time integer as a constant of `type`.
IntegerAttr getIntegerConstant(IntegerType type, int64_t value);

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_VALUETYPES_H
