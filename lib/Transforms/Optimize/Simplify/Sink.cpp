// Moves each pure op into the branch that holds all its uses.
//
// Reverse mode creates many such ops: it computes an adjoint, and only then
// tests whether it is needed. Uses follow their definition, so one backward
// walk moves whole expressions.

#include "../TypeShapes.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::slangir;

/// The arms of branches in `home` that enclose `user`, outermost first. Arms
/// inside a loop are left out.
static SmallVector<Block *, 4> getArms(Operation *user, Block *home) {
  SmallVector<Block *, 4> arms;
  for (; user->getBlock() != home; user = user->getParentOp()) {
    if (isa<LoopOp>(user->getParentOp()))
      arms.clear();
    else
      arms.push_back(user->getBlock());
  }
  std::reverse(arms.begin(), arms.end());
  return arms;
}

/// The innermost arm that holds each use of `op`, or null.
static Block *findArm(Operation *op) {
  std::optional<SmallVector<Block *, 4>> common;
  for (Operation *user : op->getUsers()) {
    SmallVector<Block *, 4> arms = getArms(user, op->getBlock());
    if (common)
      arms.erase(llvm::mismatch(arms, *common).first, arms.end());
    if (arms.empty())
      return nullptr;
    common = std::move(arms);
  }
  return common ? common->back() : nullptr;
}

// A load stays early to hide its latency, and a read of an array must precede
// its update. The operand of a screen-space derivative must still be computed
// in every lane.
static bool maySink(Operation *op, EffectAnalysis &effects) {
  return !isa<ConstantOp, LoadOp, CallOp>(op) &&
         llvm::none_of(op->getOperandTypes(), holdsArray) &&
         effects.getOwnEffects(op).isPure() &&
         llvm::none_of(op->getUsers(), [&](Operation *user) {
           return effects.getOwnEffects(user).convergent;
         });
}

/// Merges `first` with the next op, if that is an `if` on the same condition.
static void mergeWithNext(IfOp first) {
  auto second = dyn_cast<IfOp>(first->getNextNode());
  if (!second || second.getCondition() != first.getCondition() ||
      getYields(first).size() != 2 || getYields(second).size() != 2)
    return;
  for (auto [early, late] :
       llvm::zip(first->getRegions(), second->getRegions())) {
    Operation *yield = getTerminator(early);
    Region *arm = &late;
    for (auto [result, value] :
         llvm::zip(first.getResults(), yield->getOperands()))
      result.replaceUsesWithIf(value, [&](OpOperand &use) {
        return arm->isAncestor(use.getOwner()->getParentRegion());
      });
    appendOperands(getTerminator(late), yield->getOperands());
    late.front().getOperations().splice(
        late.front().begin(), early.front().getOperations(),
        early.front().begin(), yield->getIterator());
  }
  Operation *merged =
      appendResults(second, first.getResultTypes(),
                    llvm::map_to_vector(first.getResults(), getValueName));
  first->replaceAllUsesWith(
      merged->getResults().take_back(first.getNumResults()));
  first.erase();
}

/// Splitting rebuilds a struct where its parts are defined, such as before a
/// loop's test. This moves that to its first use.
static void moveToFirstUse(ConstructOp op) {
  Operation *first = &op->getBlock()->back();
  for (Operation *user : op->getUsers())
    if (Operation *holder = op->getBlock()->findAncestorOpInBlock(*user);
        holder->isBeforeInBlock(first))
      first = holder;
  op->moveBefore(first);
}

static void sink(Operation *op, EffectAnalysis &effects) {
  if (Block *arm = findArm(op); arm && maySink(op, effects))
    op->moveBefore(&arm->front());
  auto parts = dyn_cast<ConstructOp>(op);
  if (parts && isa<StructType>(parts.getType()) && maySink(op, effects) &&
      llvm::any_of(parts.getElements(), llvm::IsaPred<BlockArgument>))
    moveToFirstUse(parts);
}

static void sinkWithin(Block &block, EffectAnalysis &effects) {
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(block)))) {
    for (Region &region : op.getRegions())
      sinkWithin(region.front(), effects);
    if (auto branch = dyn_cast<IfOp>(op))
      mergeWithNext(branch);
    else if (op.getNumRegions() == 0)
      sink(&op, effects);
  }
}

void slangir::sinkIntoBranches(FuncOp function, EffectAnalysis &effects) {
  sinkWithin(function.front(), effects);
}
