// One run of primal code and its mirror.

#include "Frame.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

/// Visits the blocks directly within the ops of `parent` that have a mirror.
template <typename Visitor>
void Frame::forEachMirroredBlock(Block *parent, Visitor visit) const {
  for (Operation &op : *parent)
    for (Region &region : op.getRegions())
      if (mirror->blocks.contains(&region.front()))
        visit(&region.front());
}

Value Frame::getIteration() const {
  return getMirrorBody()->getTerminator()->getOperand(0);
}

std::vector<Frame> Frame::getInnerLoops() const {
  std::vector<Frame> loops;
  SmallVector<Block *> worklist{block};
  while (!worklist.empty())
    forEachMirroredBlock(worklist.pop_back_val(), [&](Block *inner) {
      if (isa<LoopOp>(inner->getParentOp()))
        loops.emplace_back(*mirror, inner);
      else
        worklist.push_back(inner);
    });
  return loops;
}

void Frame::findCrossings(Block *source, Enclosure &primal,
                          SmallVectorImpl<Crossing> &crossings) const {
  auto visit = [&](Value value) {
    Crossing crossing{{}, value.getLoc()};
    for (OpOperand &use : value.getUses())
      if (!primal.contains(use.getOwner()))
        crossing.uses.push_back(&use);
    if (!crossing.uses.empty())
      crossings.push_back(std::move(crossing));
  };
  if (isLoop())
    llvm::for_each(source->getArguments(), visit);
  for (Operation &op : *source) {
    if (&op == mirrorStart)
      break;
    llvm::for_each(op.getResults(), visit);
  }
  forEachMirroredBlock(source, [&](Block *inner) {
    if (!isa<LoopOp>(inner->getParentOp()))
      findCrossings(inner, primal, crossings);
  });
}

SmallVector<Crossing> Frame::findCrossings() const {
  SmallVector<Crossing> crossings;
  Enclosure primal = getPrimal();
  findCrossings(block, primal, crossings);
  return crossings;
}

void Frame::recompute(Block *primal, const Slice &slice,
                      IRMapping &mapping) const {
  // The function's own block dominates its mirror, so needs no copy.
  if (Block *target = mirror->blocks.lookup(primal)) {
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
  // A branch's own copy comes last, so that is the one that its mirror uses.
  forEachMirroredBlock(primal, [&](Block *inner) {
    if (!isa<LoopOp>(inner->getParentOp()))
      recompute(inner, slice, mapping);
  });
}

void Frame::recompute(const Slice &slice, IRMapping &mapping) const {
  SmallVector<Crossing> crossings = findCrossings();
  recompute(block, slice, mapping);
  for (Crossing &crossing : crossings)
    if (Value copy = mapping.lookupOrNull(crossing.getValue()))
      for (OpOperand *use : crossing.uses)
        use->set(copy);
}

namespace {
using CrossingsByBlock = DenseMap<Block *, SmallVector<Crossing>>;
} // namespace

/// Moves the crossings in the regions of `branch` to the block around it.
static void hoistFrom(Operation *branch, CrossingsByBlock &pending) {
  struct Slot {
    Crossing crossing;
    /// What each region gives.
    Values values;
  };
  SmallVector<Slot> slots;
  SmallVector<Type> types;
  DenseMap<Type, SmallVector<size_t>> slotsByType;
  for (Region &region : branch->getRegions()) {
    DenseMap<Type, size_t> taken;
    for (Crossing &crossing : pending.lookup(&region.front())) {
      Type type = crossing.getValue().getType();
      SmallVector<size_t> &candidates = slotsByType[type];
      if (taken[type] == candidates.size()) {
        candidates.push_back(slots.size());
        slots.push_back({{{}, crossing.loc}, Values(branch->getNumRegions())});
        types.push_back(type);
      }
      Slot &slot = slots[candidates[taken[type]++]];
      slot.values[region.getRegionNumber()] = crossing.getValue();
      slot.crossing.uses.append(crossing.uses);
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
  SmallVector<Crossing> &outer = pending[branch->getBlock()];
  for (auto [slot, result] : llvm::zip(slots, addResults(branch, types))) {
    for (OpOperand *use : slot.crossing.uses)
      use->set(result);
    outer.push_back(std::move(slot.crossing));
  }
}

static void hoistWithin(Block *block, const Mirror &mirror,
                        CrossingsByBlock &pending) {
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    if (!isa<ConditionalOpInterface>(op) ||
        !mirror.blocks.contains(&op.getRegion(0).front()))
      continue;
    for (Region &region : op.getRegions())
      hoistWithin(&region.front(), mirror, pending);
    hoistFrom(&op, pending);
  }
}

SmallVector<Crossing> Frame::hoist(ArrayRef<Crossing> crossings) const {
  CrossingsByBlock pending;
  for (const Crossing &crossing : crossings)
    pending[crossing.getValue().getParentBlock()].push_back(crossing);
  hoistWithin(block, *mirror, pending);
  return pending.lookup(block);
}

} // namespace mlir::slangir::autodiff
