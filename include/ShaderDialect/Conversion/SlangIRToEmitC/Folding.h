// Decides which ops of a function become statements, and which are folded into
// the expression that uses them.
//
// A folded op is evaluated later than its position in the IR, by the statement
// that contains its expression. So it must not write to memory, and if it reads
// memory, nothing may write between the two positions.

#ifndef SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_FOLDING_H
#define SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_FOLDING_H

#include "ShaderDialect/Conversion/SlangIRToEmitC/Language.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

namespace mlir::slangir {
class EffectAnalysis;
} // namespace mlir::slangir

namespace mlir::slangir::to_emitc {

class Folding {
public:
  Folding(FuncOp function, const Language &language, EffectAnalysis &effects);

  /// An argument that every `continue` advances alike: a `for` loop's counter.
  struct Counter {
    BlockArgument variable;
    /// A constant, or a value from outside the loop.
    Value step;
    bool countsDown;
  };

  bool isStatement(Operation *op) const { return statements.contains(op); }
  bool isUsed(Value value) const { return uses.contains(value); }
  /// Whether `value` stands in one place: a condition, a store or a `return`.
  bool isUsedOnce(Value value) const;
  /// Whether `block` may run though it was not chosen, as it does under an
  /// eager
  /// `?:`.
  bool canSpeculate(Block &block) const;
  std::optional<Counter> getCounter(LoopOp loop) const;
  /// The terminators that give the results of an `if`, a `switch` or a loop.
  OpList getExits(Operation *op) const { return exits.getSources(op); }
  bool hasContinue(LoopOp loop) const {
    return !exits.get(loop).continues.empty();
  }

  /// Whether a statement may still read `value` once `op` has run.
  bool isLiveAfter(Value value, Operation *op) const;
  bool isUsedWithin(Value value, Operation *op) const;

  /// Whether the result of `op` is a list in braces, which only initializes.
  bool isList(Operation *op) const;

private:
  struct Use {
    Operation *user;
    /// Where the use is evaluated.
    Operation *statement;
    /// Tells apart the lines of one statement.
    OpOperand *root;
    unsigned position;
    /// Under `?:`, `&&` or `||`.
    bool conditional;
  };
  /// The positions of an op and of the last op within it.
  struct Span {
    unsigned first, last;
  };

  void number(Block &block);
  void findCounter(LoopOp loop);
  void decide(Block &block);
  void decide(Operation *op);
  bool isRepeatable(Operation *op) const;
  bool needsStatement(Operation *op) const;
  bool canFold(Operation *op, const Use &use);
  bool isNeeded(OpOperand &operand) const;
  void addUses(Operation *op, ArrayRef<Use> evaluations);
  bool isUsedBetween(Value value, unsigned after, unsigned last) const;

  const Language &language;
  EffectAnalysis &effects;
  DenseMap<Operation *, Span> spans;
  /// By position: how many ops up to it write.
  SmallVector<unsigned> writes{0};
  ExitMap exits;
  DenseMap<Operation *, Counter> counters;
  DenseMap<Value, SmallVector<Use, 1>> uses;
  DenseSet<Operation *> statements;
  /// How many ops each line has taken in.
  DenseMap<OpOperand *, unsigned> sizes;
};

/// The vector that `value` is a plain component of, and which one. Neighbours
/// from one vector join into a swizzle: `float3(v.xy, 0.0)`.
std::pair<Value, int64_t> getComponent(Value value);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_CONVERSION_SLANGIRTOEMITC_FOLDING_H
