// One forward walk that folds, merges equal ops and hoists loop invariants.
//
// An op is visited after its operands, so it sees them in their final form. Ops
// that a rule creates are simplified at once. A visited op that loses its uses
// stays until dead code is removed, so the value-numbering table never dangles.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_SIMPLIFIER_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_SIMPLIFIER_H

#include "../ConstantPool.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

namespace mlir::slangir {

/// The opportunities that a walk found for the steps in `Steps.h`.
struct Findings {
  /// Ops that were already visited may fold now.
  bool unfinished = false;
  bool variables = false;
  /// Structs or arrays that might be split.
  bool aggregates = false;
  bool forcedLoops = false;
  /// A loop with a hint to unroll, or a dynamic index within a loop.
  bool shortLoops = false;
  /// Loops that have early breaks but no `continue`.
  bool onceLoops = false;
};

class Simplifier {
public:
  Simplifier(FuncOp function, EffectAnalysis &effects);
  Findings run();

private:
  /// A loop that encloses the current op.
  struct OpenLoop {
    Block *body;
    LoopExits exits;
    /// The exits that leave this loop on their way to an outer one.
    SmallVector<LoopExitOpInterface, 2> crossing;
    /// Whether the first iteration is sure to reach the current op.
    bool isReached;
    unsigned hoisted = 0;
  };

  // Simplifier.cpp

  void visitBlock(Block &block);
  /// Each of the visitors returns the next op to visit.
  Operation *visit(Operation *op);
  /// What replaces the one result of the pure `op`, or null.
  Value simplifyResult(Operation *op);
  Value fold(Operation *op);
  Operation *findEqual(Operation *op);
  void hoist(Operation *op);
  /// Simplifies a pure op that was just created, and returns its value.
  Value finish(Operation *op);

  template <typename OpType, typename... Arguments>
  Value make(Location loc, Arguments &&...arguments) {
    return finish(
        OpType::create(builder, loc, std::forward<Arguments>(arguments)...));
  }

  // ControlRules.cpp

  Operation *visitIf(IfOp op);
  Operation *visitSwitch(SwitchOp op);
  Operation *visitLoop(LoopOp op);
  void visitTerminator(Operation *op);
  void visitArms(IfOp op);
  Operation *finishRegions(Operation *op, ArrayRef<Operation *> sources);
  void replaceInvariantArguments(LoopOp op, ArrayRef<Operation *> continues);
  bool convertToSelects(IfOp op);
  void assume(Value condition, bool truth);
  void applyAssumptions(Operation *op);

  // ArithmeticRules.cpp

  Value simplifyArithmetic(Operation *op);
  Value simplifyAdd(AddOp op);
  Value simplifySub(SubOp op);
  Value simplifyMul(MulOp op);
  Value simplifyNeg(NegOp op);
  Value simplifyNot(NotOp op);
  Value simplifySelect(SelectOp op);

  // AggregateRules.cpp

  Value simplifyAggregate(Operation *op);
  Value simplifyExtract(ExtractOp op);
  Value simplifyInsert(InsertOp op);
  Value simplifyConstruct(ConstructOp op);
  Value simplifySwizzle(SwizzleOp op);
  Value simplifyAccess(AccessOp op);
  Value getPart(Location loc, Value aggregate, PathRef path);
  Value findPart(Location loc, Value aggregate, PathRef path);
  Value findInsertedPart(Location loc, InsertOp insert, PathRef path);
  Value narrowLoad(Location loc, LoadOp load, PathRef path);
  void moveToDefinition(ExtractOp op);

  FuncOp function;
  EffectAnalysis &effects;
  ConstantPool pool;
  /// Stands before the op that is being simplified.
  OpBuilder builder;
  Findings findings;
  /// The blocks that enclose the current op. Their visited ops dominate it.
  SmallPtrSet<Block *, 16> openBlocks;
  SmallVector<OpenLoop> loops;
  /// The latest pure op with each hash.
  DenseMap<llvm::hash_code, Operation *> numbered;
  /// The conditions that are known to be true or false at the current op.
  llvm::SmallMapVector<Value, bool, 8> assumptions;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_SIMPLIFY_SIMPLIFIER_H
