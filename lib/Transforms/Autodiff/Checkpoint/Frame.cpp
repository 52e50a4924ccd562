// Finds, recomputes and hoists the residuals of a frame.

#include "Frame.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// Visits the blocks directly within the ops of `parent` that are reversed.
template <typename Visitor>
void Frame::forEachReversedBlock(Block *parent, Visitor visit) const {
  for (Operation &op : *parent)
    for (Region &region : op.getRegions())
      if (reversal->blocks.contains(&region.front()))
        visit(&region.front());
}

Value Frame::getIteration() const {
  return getReversedBody()->getTerminator()->getOperand(0);
}

std::vector<Frame> Frame::getInnerLoops() const {
  std::vector<Frame> loops;
  SmallVector<Block *> worklist{block};
  while (!worklist.empty())
    forEachReversedBlock(worklist.pop_back_val(), [&](Block *inner) {
      if (isa<LoopOp>(inner->getParentOp()))
        loops.emplace_back(*reversal, inner);
      else
        worklist.push_back(inner);
    });
  return loops;
}

void Frame::findResiduals(Block *source, Enclosure &primal,
                          SmallVectorImpl<Residual> &residuals) const {
  auto visit = [&](Value value) {
    Residual residual{{}, value.getLoc()};
    for (OpOperand &use : value.getUses())
      if (!primal.contains(use.getOwner()))
        residual.uses.push_back(&use);
    if (!residual.uses.empty())
      residuals.push_back(std::move(residual));
  };
  if (isLoop())
    llvm::for_each(source->getArguments(), visit);
  for (Operation &op : *source) {
    if (&op == reverseStart)
      break;
    llvm::for_each(op.getResults(), visit);
  }
  forEachReversedBlock(source, [&](Block *inner) {
    if (!isa<LoopOp>(inner->getParentOp()))
      findResiduals(inner, primal, residuals);
  });
}

SmallVector<Residual> Frame::findResiduals() const {
  SmallVector<Residual> residuals;
  Enclosure primal = getPrimal();
  findResiduals(block, primal, residuals);
  return residuals;
}

void Frame::recompute(Block *primal, const Slice &slice,
                      IRMapping &mapping) const {
  // The function's own block dominates its reverse, so it needs a copy only if
  // the two sweeps become separate functions.
  if (primal == block && !isLoop() && reversal->isSplit) {
    Builder builder(reverseStart->getLoc(), reverseStart->getNextNode());
    slice.copy(builder, *primal, mapping);
  } else if (Block *target = reversal->blocks.lookup(primal)) {
    Builder builder =
        Builder::atBlockBegin(primal->getParentOp()->getLoc(), target);
    if (primal == block) {
      // The stand-ins for the arguments follow the loop's test.
      Operation *last = getIteration().getDefiningOp();
      for (Value argument : block->getArguments())
        if (Value standIn = mapping.lookupOrNull(argument))
          if (Operation *op = standIn.getDefiningOp();
              op && last->isBeforeInBlock(op))
            last = op;
      builder.setInsertionPointAfter(last);
    }
    slice.copy(builder, *primal, mapping);
  }
  // A branch's own copy comes last, so that is the one that its reverse uses.
  forEachReversedBlock(primal, [&](Block *inner) {
    if (!isa<LoopOp>(inner->getParentOp()))
      recompute(inner, slice, mapping);
  });
}

void Frame::recompute(const Slice &slice, IRMapping &mapping) const {
  SmallVector<Residual> residuals = findResiduals();
  recompute(block, slice, mapping);
  for (Residual &residual : residuals)
    if (Value copy = mapping.lookupOrNull(residual.getValue()))
      for (OpOperand *use : residual.uses)
        use->set(copy);
}

namespace {
using ResidualsByBlock = DenseMap<Block *, SmallVector<Residual>>;
} // namespace

/// Moves the residuals in the regions of `branch` to the block around it.
static void hoistFrom(Operation *branch, ResidualsByBlock &pending) {
  struct Slot {
    Residual residual;
    /// What each region gives.
    Values values;
  };
  SmallVector<Slot> slots;
  SmallVector<Type> types;
  DenseMap<Type, SmallVector<size_t>> slotsByType;
  for (Region &region : branch->getRegions()) {
    DenseMap<Type, size_t> taken;
    for (Residual &residual : pending.lookup(&region.front())) {
      Type type = residual.getValue().getType();
      SmallVector<size_t> &candidates = slotsByType[type];
      if (taken[type] == candidates.size()) {
        candidates.push_back(slots.size());
        slots.push_back({{{}, residual.loc}, Values(branch->getNumRegions())});
        types.push_back(type);
      }
      Slot &slot = slots[candidates[taken[type]++]];
      slot.values[region.getRegionNumber()] = residual.getValue();
      slot.residual.uses.append(residual.uses);
    }
  }
  if (slots.empty())
    return;

  for (Region &region : branch->getRegions()) {
    auto yield = dyn_cast<YieldOp>(region.front().back());
    if (!yield)
      continue;
    OpBuilder builder(yield);
    Values values;
    for (auto [slot, type] : llvm::zip(slots, types)) {
      Value value = slot.values[region.getRegionNumber()];
      values.push_back(value ? value
                             : createUndef(builder, yield.getLoc(), type));
    }
    appendOperands(yield, values);
  }
  SmallVector<Residual> &outer = pending[branch->getBlock()];
  for (auto [slot, result] : llvm::zip(slots, addResults(branch, types))) {
    for (OpOperand *use : slot.residual.uses)
      use->set(result);
    outer.push_back(std::move(slot.residual));
  }
}

static void hoistWithin(Block *block, const Reversal &reversal,
                        ResidualsByBlock &pending) {
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    if (!isa<ConditionalOpInterface>(op) ||
        !reversal.blocks.contains(&op.getRegion(0).front()))
      continue;
    for (Region &region : op.getRegions())
      hoistWithin(&region.front(), reversal, pending);
    hoistFrom(&op, pending);
  }
}

SmallVector<Residual> Frame::hoist(ArrayRef<Residual> residuals) const {
  ResidualsByBlock pending;
  for (const Residual &residual : residuals)
    pending[residual.getValue().getParentBlock()].push_back(residual);
  hoistWithin(block, *reversal, pending);
  return pending.lookup(block);
}

} // namespace mlir::slangir::autodiff
