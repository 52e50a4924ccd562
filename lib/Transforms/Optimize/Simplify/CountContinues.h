// Counts a loop's iterations by evaluating its tests on constants, so it works
// for any form of induction variable.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_COUNTCONTINUES_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_COUNTCONTINUES_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// How often `loop` continues at most, if that is within `limit`.
std::optional<unsigned> countContinues(LoopOp loop, unsigned limit);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_COUNTCONTINUES_H
