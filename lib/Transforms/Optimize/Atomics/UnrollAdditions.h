// Brings the additions to neighbouring places into one block.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_UNROLLADDITIONS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_UNROLLADDITIONS_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

class EffectAnalysis;

/// Unrolls the short loops whose marked additions would then make one batch.
/// With `joinsCorners`, so do the corners of a cell in a grid, whose
/// coordinates are vectors. Reports a function that would grow past the limit.
LogicalResult unrollAdditions(FuncOp function, const SymbolTable &symbols,
                              EffectAnalysis &effects, bool joinsCorners);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_ATOMICS_UNROLLADDITIONS_H
