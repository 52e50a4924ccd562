// Liveness analysis for the values that hold arrays.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_ARRAYLIVENESS_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_ARRAYLIVENESS_H

#include "ShaderDialect/Dialect/Ops.h"

#include "llvm/ADT/SparseBitVector.h"

namespace mlir::slangir {

/// An array's variable may be overwritten by the op that uses it last.
class ArrayLiveness {
public:
  explicit ArrayLiveness(FuncOp function);

  /// Whether no path from `operand` needs its value again.
  bool isLastUse(OpOperand &operand) const {
    return lastUses.contains(&operand);
  }
  /// Whether all uses of `part` come before its aggregate may be overwritten.
  bool isIntactWhileUsed(ExtractOp part) const;

private:
  /// Values that live together have numbers close together.
  using ValueSet = llvm::SparseBitVector<256>;

  struct OpenLoop {
    const ValueSet &afterBreak;
    ValueSet afterContinue;
  };

  ValueSet visitBlock(Block &block, const ValueSet &afterYield);
  void visitRegions(Operation *op, ValueSet &live);
  void visitOperands(Operation *op, ValueSet &live);
  void eraseDefined(ValueRange values, ValueSet &live) const;

  DenseMap<Value, unsigned> numbers;
  DenseSet<OpOperand *> lastUses;
  /// The outer values that each loop needs as an iteration starts.
  DenseMap<Operation *, ValueSet> liveInLoop;
  /// For each op that uses an array, how many such ops follow it.
  DenseMap<Operation *, unsigned> distancesToEnd;
  /// For each value, the same count at the first op that may overwrite it.
  DenseMap<Value, unsigned> firstOverwrites;
  SmallVector<OpenLoop> loops;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_ARRAYLIVENESS_H
