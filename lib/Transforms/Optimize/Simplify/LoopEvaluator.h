// Evaluates the values in a loop, given constants for its arguments.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_LOOPEVALUATOR_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_LOOPEVALUATOR_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Runs the folders on demand, and changes no IR. Null stands for unknown.
class LoopEvaluator {
public:
  /// Starts at the first iteration of `loop`.
  explicit LoopEvaluator(LoopOp loop);

  /// Assumes that every other loop is in its first iteration too.
  void assumeFirstIterations() { firstIterations = true; }
  /// Moves to the iteration that has these arguments.
  void setArguments(ArrayRef<Attribute> values);
  ArrayRef<Attribute> getArguments() const { return arguments; }

  Attribute evaluate(Value value) { return evaluate(value, 0); }
  std::optional<bool> evaluateCondition(IfOp branch);
  /// False only if none of `values` is known, in this iteration or a later one.
  bool mayEverKnow(ValueRange values);

private:
  Attribute evaluate(Value value, unsigned depth);
  bool mayEverKnow(Value value, unsigned depth, DenseMap<Value, bool> &seen);
  Attribute evaluateArgument(BlockArgument argument);
  Attribute evaluateBranch(IfOp branch, unsigned result, unsigned depth);
  Attribute evaluateOp(Operation *op, unsigned depth);

  Block *body;
  SmallVector<Attribute> arguments;
  llvm::SmallDenseMap<Value, Attribute, 16> known;
  bool firstIterations = false;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_LOOPEVALUATOR_H
