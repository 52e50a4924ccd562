// Finds the buffers whose sums a workgroup could keep in its own memory.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_SUMS_SUMMEDBUFFERS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_SUMS_SUMMEDBUFFERS_H

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/Addresses.h"

namespace mlir::slangir {

/// A buffer of floats that an entry point only adds to.
struct SummedBuffer {
  /// The place of the first of `additions`.
  Address address;
  BufferRefOp element;
  SmallVector<AtomicOp, 0> additions;
  /// Whether all workgroups are likely to add to the same places.
  bool isCommon = false;

  Type getElementType() const {
    return stripReference(element->getResult(0).getType());
  }
};

/// The buffers that the marked additions in the body of `entryPoint` go to, the
/// common ones first. Each handle can be found again anywhere in that body.
SmallVector<SummedBuffer, 0> findSummedBuffers(FuncOp entryPoint,
                                               const SymbolTable &symbols);

/// The number of scalars in `type`, or 0 unless they are a few, and all `f32`.
int64_t countFloats(Type type);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_SUMS_SUMMEDBUFFERS_H
