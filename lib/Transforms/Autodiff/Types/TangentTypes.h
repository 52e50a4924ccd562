// The types of the derivatives that flow within a function.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_TANGENTTYPES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_TANGENTTYPES_H

#include "../Emit/Term.h"

namespace mlir::slangir::autodiff {

/// A tangent has the structure of its value, without the parts that hold no
/// floats, and with `float` in place of `half`. A `no_diff` field has a tangent
/// too: `slangir-detach` has already cut its derivative off, so the result does
/// not depend on how the optimizer split the struct. Only a struct with an
/// `opaque_derivative` uses the user's `Differential` as its tangent.
class TangentTypes {
public:
  explicit TangentTypes(ModuleOp module);

  /// The type of the tangent of a `type`, or null if it can have none.
  Type get(Type type);
  /// Whether the tangent has a float for each scalar of a `type`, in its place.
  bool keepsShape(Type type);
  /// Where the part at `path` has its tangent, if it has one.
  std::optional<Path> getPath(Type type, PathRef path);

  /// Whether `type` is an `IDifferentiablePtrType`, or an array of them. Its
  /// differential is no linear quantity, and flows forward in both modes.
  bool isPointerLike(Type type) const;
  bool isOpaque(Type type) const;
  /// What the source says of a struct's differential, or null.
  DifferentiableTypeOp lookup(Type type) const { return declared.lookup(type); }

  /// These take the type of the primal, and give a tangent.
  Value createZero(Builder &builder, Type type);
  Value createSum(Builder &builder, Type type, Value lhs, Value rhs);
  /// The tangent of a `part`, which is at `path` in the tangent `whole`.
  Value extract(Builder &builder, Value whole, PathRef path, Type part);
  Value insert(Builder &builder, Value tangent, Value whole, PathRef path);

private:
  struct StructTangent {
    Type type;
    /// For each field of the primal, its index in the tangent.
    SmallVector<std::optional<int64_t>> fields;
  };

  StructTangent describe(StructType type);
  StructTangent describeOpaque(StructType type, Type differential);
  const StructTangent &getStruct(StructType type);
  bool hasCustomZero(Type type);

  DenseMap<Type, DifferentiableTypeOp> declared;
  DenseMap<Type, StructTangent> structs;
};

/// The field of `differential` that the source ties to a field of `type`.
std::optional<int64_t> findDerivativeMember(StructType type, int64_t field,
                                            Type differential);

/// `value` as a `type` that differs from its own in the width of floats at
/// most.
Value convertFloats(Builder &builder, Value value, Type type);

/// Calls a `dzero` or `dadd`.
Value callWitness(Builder &builder, FlatSymbolRefAttr function, Type result,
                  ValueRange arguments);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_TANGENTTYPES_H
