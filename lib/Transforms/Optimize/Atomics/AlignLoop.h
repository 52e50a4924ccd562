// Makes the lanes of a subgroup count down together.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_ALIGNLOOP_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_ALIGNLOOP_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

class EffectAnalysis;

/// If `loop` counts down by one to a constant, makes a lane that starts lower
/// wait until the others reach its count. The subgroup runs no more iterations
/// than before, and its lanes now use the same indices at the same time.
void alignCountdown(LoopOp loop, EffectAnalysis &effects);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_ALIGNLOOP_H
