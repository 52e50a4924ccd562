// Checks the layouts and offsets that the source asks of a buffer.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_CHECKOFFSETS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_CHECKOFFSETS_H

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

namespace mlir::slangir {

/// `buffer` is the type of `global`, or of its elements, and follows `layout`.
LogicalResult checkOffsets(GlobalOp global, BufferType buffer,
                           MemoryLayout &layout,
                           const shader::TargetInfo &target);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_MEMORY_CHECKOFFSETS_H
