// Converts between tangents and what a derivative's signature holds: the user's
// `Differential` types, and pairs of a value and its differential.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_DIFFERENTIALS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_DIFFERENTIALS_H

#include "TangentTypes.h"

namespace mlir::slangir::autodiff {

/// A value with its tangent. A null tangent is zero.
struct Dual {
  Value primal;
  Value tangent;
};

class Differentials {
public:
  /// With `internal`, the signature is autodiff's own, and holds tangents.
  Differentials(Builder &builder, TangentTypes &types, bool internal)
      : builder(builder), types(types), internal(internal) {}

  Value toDifferential(Dual value, Type differential);
  /// The same without the value at hand, which is of a `type`.
  Value toDifferential(Type type, Value tangent, Type differential);
  /// The tangent of a `type`; null if it is zero.
  Value toTangent(Type type, Value differential);

  /// Both pass a value through whose type is not paired in the signature.
  Value join(Dual value, Type pair);
  Dual split(Value pair, Type type);

private:
  bool isTangent(Type type, Type differential);
  Value createZero(Type type, Type differential);
  Dual getPart(Dual value, PathStep step);

  Builder &builder;
  TangentTypes &types;
  bool internal;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_TYPES_DIFFERENTIALS_H
