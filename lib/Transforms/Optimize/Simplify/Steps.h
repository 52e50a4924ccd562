// The steps that `simplify` takes between its walks. Each returns whether it
// changed the function, and leaves ops for the next walk to fold.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_STEPS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_STEPS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

class EffectAnalysis;

/// Makes branches and loops pass the parts of structs, and of small arrays that
/// are never indexed dynamically.
bool splitAggregates(FuncOp function);

enum class UnrollPolicy : uint8_t { None, Forced, Short, Long };

/// Unrolls the innermost loops that `policy` picks and whose ends can be found.
/// Reports a function that would grow past the limit.
FailureOr<bool> unrollLoops(FuncOp function, UnrollPolicy policy);

/// Takes the steps until none applies. Returns whether a `[ForceUnroll]` loop
/// is left.
FailureOr<bool> simplifyFully(FuncOp function, EffectAnalysis &effects,
                              UnrollPolicy policy);

/// Moves pure ops into the branches that use them, and merges neighbouring
/// branches with one condition.
void sinkIntoBranches(FuncOp function, EffectAnalysis &effects);

/// A `[ForceUnroll]` loop that is still in `function`, or null.
LoopOp findForcedLoop(FuncOp function);
LogicalResult reportForcedLoop(LoopOp loop);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_STEPS_H
