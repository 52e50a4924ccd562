// Turns the exits from within branches into yields.
//
// The code after a branch moves into the one arm that falls through. If several
// arms do, the branch yields a flag, and the code runs under a test of it:
//
//     if a { break x }            r = if a { yield x }
//     rest                 =>         else { rest; yield y }
//     break y                     break r

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H

#include "../ConstantPool.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

namespace mlir::slangir {

/// Whether an exit was taken, and the values that it passed.
struct ExitOutcome {
  Value exited;
  SmallVector<Value> values;
};

/// Removes `exits` from `block`, and returns the values that they passed. They
/// must pass the same types and be outside any loop of `block`, and no path may
/// end in its yield. Leaves `block` without a terminator.
SmallVector<Value> mergeExits(Block &block, ArrayRef<Operation *> exits,
                              ConstantPool &pool);

/// Removes `exits` from the `if` or `switch` `op`. None may be in a loop of it.
ExitOutcome confineExits(Operation *op, ArrayRef<Operation *> exits,
                         ConstantPool &pool);

/// Whether a loop without a `continue` can become a few nested branches that
/// need no flags.
bool canNestBreaks(LoopOp loop, ArrayRef<Operation *> breaks);
/// Replaces a loop without a `continue` by its body. None of its `breaks` may
/// be inside an inner loop.
void removeOnceLoop(LoopOp loop, ArrayRef<Operation *> breaks);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H
