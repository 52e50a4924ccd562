// Arrays with a late size: a specialization constant, which the host sets.

#ifndef SHADERDIALECT_DIALECT_LATESIZES_H
#define SHADERDIALECT_DIALECT_LATESIZES_H

#include "ShaderDialect/Dialect/Types.h"

namespace mlir::slangir {

/// The constant's symbol if `type` is such an array, else null.
StringAttr getLateSize(Type type);

/// That of the first such array in a value of `type`, else null.
StringAttr findLateSize(Type type);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_LATESIZES_H
