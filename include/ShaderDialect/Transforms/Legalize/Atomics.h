// Builds atomic operations for a target that lacks them on some type.

#ifndef SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H
#define SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H

#include "ShaderDialect/Dialect/MemoryOps.h"

namespace mlir::slangir {

/// Makes `op` take and give the same bits as a `type`. The caller must then
/// give it a place of that type.
void retypeAtomic(AtomicOp op, Type type);

/// Builds the `f32` atomic `op` as a compare-and-exchange loop on a place that
/// holds the float or its bits, and returns the earlier value. Returns null for
/// the kinds that only write or exchange, and so need no loop.
Value buildAtomicLoop(ImplicitLocOpBuilder &b, AtomicOp op,
                      function_ref<Value()> getPlace);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H
