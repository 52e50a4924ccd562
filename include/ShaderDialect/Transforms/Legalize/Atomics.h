// Builds atomic operations for a target that lacks them on some type.

#ifndef SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H
#define SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H

#include "ShaderDialect/Dialect/MemoryOps.h"

namespace mlir::slangir {

/// Makes `op` take and give the same bits as a `type`. The caller must then
/// give it a place of that type.
void retypeAtomic(AtomicOp op, Type type);

/// Builds the 32-bit atomic `op` as a compare-and-exchange loop on a place that
/// holds the number or its bits, and returns the earlier value. Returns null
/// for the kinds that only write or exchange, and so need no loop.
Value buildAtomicLoop(ImplicitLocOpBuilder &b, AtomicOp op,
                      function_ref<Value()> getPlace);

/// A struct around one `integer`, for a target whose atomics have a type of
/// their own. Nothing copies a cell; it is only reached through its field.
StructType getAtomicCell(Type integer);
bool isAtomicCell(Type type);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_LEGALIZE_ATOMICS_H
