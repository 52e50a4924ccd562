// What the legal form says of descriptor heaps.

#ifndef SHADERDIALECT_LAYOUT_HEAPS_H
#define SHADERDIALECT_LAYOUT_HEAPS_H

#include "ShaderDialect/Dialect/Types.h"

namespace mlir::slangir {

/// The heaps of HLSL and of SPV_EXT_descriptor_heap have no binding. They are
/// the globals in this space or set.
inline constexpr int64_t heapRegisterSpace = INT32_MAX - 1;

/// `__DynamicResource` takes a binding as a structured buffer does, so it is
/// one, whose element is a struct of this name.
inline constexpr StringLiteral dynamicResourceName = "__DynamicResource";

inline bool isDynamicResource(Type type) {
  auto buffer = dyn_cast<BufferType>(type);
  auto element =
      buffer ? dyn_cast<StructType>(buffer.getElementType()) : nullptr;
  return element && element.getName() == dynamicResourceName;
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_HEAPS_H
