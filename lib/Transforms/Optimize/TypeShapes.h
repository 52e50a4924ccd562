// The properties of a type that decide how the optimizer holds its values.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_TYPESHAPES_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_TYPESHAPES_H

#include "mlir/IR/Types.h"

namespace mlir::slangir {

/// The most scalars and vectors of an array that may become separate values.
inline constexpr int64_t smallArrayParts = 64;

/// Whether `type` is or contains an array. Such values end up in variables, so
/// keeping two versions of one alive costs a copy.
bool holdsArray(Type type);
/// Whether `type` is sized, and has at most `smallArrayParts` parts that are
/// neither structs nor arrays.
bool isSmall(Type type);
/// Whether `type` is a struct that may be taken apart and built again without
/// losing its derivative.
bool isPlainStruct(Type type);

/// Whether the targets must know statically where a value of `type` comes from,
/// as for a resource or a reference.
bool needsOrigin(Type type);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_TYPESHAPES_H
