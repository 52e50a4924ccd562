// Turns the exits from within branches into yields.
//
// What follows a branch moves into its one arm that goes on. Where several arms
// do, the branch gives a flag, which guards what follows:
//
//     if a { break x }            r = if a { yield x }
//     rest                 =>         else { rest; yield y }
//     break y                     break r

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H

#include "../ConstantPool.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

namespace mlir::slangir {

/// Builds an `if` whose second arm does nothing, and leaves `builder` in the
/// first, which is empty.
IfOp createGuard(OpBuilder &builder, Location loc, Value condition);

/// Whether an exit was taken, and the values that it passed.
struct ExitOutcome {
  Value exited;
  SmallVector<Value> values;
};

/// Removes `exits`, which pass the same types, and lie in `block` under no
/// loop. Each path through `block` ends in one of them, or leaves in another
/// way. Returns what they passed, and leaves `block` without a terminator.
SmallVector<Value> mergeExits(Block &block, ArrayRef<Operation *> exits,
                              ConstantPool &pool);

/// Removes `exits`, which lie in the `if` or `switch` `op` under no loop.
ExitOutcome confineExits(Operation *op, ArrayRef<Operation *> exits,
                         ConstantPool &pool);

/// Whether a loop that nothing continues can become a few nested branches,
/// without flags.
bool canNestBreaks(LoopOp loop, ArrayRef<Operation *> breaks);
/// Replaces a loop that nothing continues, and that no break leaves from within
/// another loop, with its body.
void removeOnceLoop(LoopOp loop, ArrayRef<Operation *> breaks);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_EXITS_MERGEEXITS_H
