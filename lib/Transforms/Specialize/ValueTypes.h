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
  /// Those that the lowered types hold, in the order of their first use.
  ArrayRef<ExistentialType> getExistentials() const { return existentials; }
  /// Likewise, inner packs first.
  ArrayRef<PackType> getPacks() const { return packs; }

private:
  SmallVector<PackType> packs;
  SmallVector<ExistentialType> existentials;
  DenseMap<Type, Type> lowered;
};

/// `type` with the underlying type in place of each enum that it is, or that
/// its arrays and packs hold.
Type eraseEnums(Type type);

/// Whether `type` is the struct that a pack became.
bool isLoweredPack(Type type);

/// The `IDifferentiable` witness of an existential has no table. This gives the
/// type that such a witness is for, or null for any other witness.
Type getDifferentiableExistential(Attribute witness);
/// What stands for the `Differential` of an existential until that is lowered.
Type getTangentOfExistential(Type existential);
/// The reverse; null for any other type.
ExistentialType getExistentialOfTangent(Type tangent);

/// The `Differential` of `type`, or null. `lookup` gives that of a struct.
Type getDifferential(Type type, function_ref<Type(Type)> lookup);

/// A field whose derivative is the field of the same name in `Differential`.
FieldAttr getDifferentiableField(const Twine &name, Type type);

/// A constant that was written for a generic type, as one of the type `type`.
Attribute retypeConstant(Attribute constant, Type type);

/// A compile-time integer as a constant of `type`.
IntegerAttr getIntegerConstant(IntegerType type, int64_t value);

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_VALUETYPES_H
