// Structured control flow.

#ifndef SHADERDIALECT_DIALECT_CONTROLOPS_H
#define SHADERDIALECT_DIALECT_CONTROLOPS_H

#include "ShaderDialect/Dialect/Interfaces.h"
#include "ShaderDialect/Dialect/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::slangir {

class LoopOp;

/// The loop around `op` that has `depth` loops between them, or null.
LoopOp getEnclosingLoop(Operation *op, unsigned depth = 0);

} // namespace mlir::slangir

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ControlOps.h.inc"

namespace mlir::slangir {

/// Builds an `if` whose `else` does nothing, and leaves `builder` in its empty
/// `then` block.
IfOp createGuard(OpBuilder &builder, Location loc, Value condition);
/// Builds the test of a loop, which breaks with `results` unless `condition`
/// holds.
IfOp createLoopTest(OpBuilder &builder, Location loc, Value condition,
                    ValueRange results);

/// Erases the ops that follow `op` in its block.
void eraseAfter(Operation *op);
/// Replaces `op` with the ops of `block`. With `isSource`, the terminator's
/// operands replace the results. Otherwise the terminator stays, and the ops
/// after `op` are erased as unreachable.
void replaceWithBlock(Operation *op, Block &block, bool isSource);

/// Whether `root`, or an op nested in it, is an `OpType` that `matches`.
template <typename OpType = Operation *, typename Matcher>
bool containsOp(Operation *root, Matcher matches) {
  return root->walk([&](OpType op) { return WalkResult(failure(matches(op))); })
      .wasInterrupted();
}

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_CONTROLOPS_H
