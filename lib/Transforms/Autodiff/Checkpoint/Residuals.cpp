// Converts between the two forms of a derivative that awaits checkpointing.

#include "Residuals.h"

namespace mlir::slangir::autodiff {

/// On a call of a backward derivative: the arguments that hold gradients.
static constexpr llvm::StringLiteral gradientsAttrName = "gradients";

/// Where a block of the reverse sweep gets its residuals.
static Operation *getFirstOfBody(Block *block) {
  return isa<LoopOp>(block->getParentOp())
             ? getLoopOf(block).getTest()->getNextNode()
             : &block->front();
}

static void saveBlock(Block *block, Block *reversed, int64_t stack,
                      bool inAnyOrder) {
  Enclosure inside(block);
  auto isOutside = [&](OpOperand &use) {
    return !inside.contains(use.getOwner());
  };
  Values residuals;
  auto consider = [&](Value value) {
    if (llvm::any_of(value.getUses(), isOutside))
      residuals.push_back(value);
  };
  llvm::for_each(block->getArguments(), consider);
  for (Operation &op : *block)
    llvm::for_each(op.getResults(), consider);

  Builder builder(block->getParentOp()->getLoc(), getFirstOfBody(reversed));
  auto restore = RestoreOp::create(builder, ValueRange(residuals).getTypes(),
                                   stack, inAnyOrder);
  for (auto [residual, restored] : llvm::zip(residuals, restore.getResults()))
    residual.replaceUsesWithIf(restored, isOutside);
  builder.setInsertionPoint(block->getTerminator());
  SaveOp::create(builder, stack, residuals);
}

void saveResiduals(const Reversal &reversal) {
  SmallVector<Block *> blocks;
  reversal.reverseStart->getParentOp()->walk([&](Block *block) {
    if (reversal.blocks.contains(block))
      blocks.push_back(block);
  });
  for (auto [stack, block] : llvm::enumerate(blocks))
    saveBlock(block, reversal.blocks.lookup(block), static_cast<int64_t>(stack),
              reversal.unordered.contains(block));

  Builder builder(reversal.reverseStart->getLoc(), reversal.reverseStart);
  for (const auto &[call, gradients] : reversal.calls)
    call->setDiscardableAttr(gradientsAttrName,
                             builder.getDenseI32ArrayAttr(gradients));
  ReverseSweepOp::create(builder);
  reversal.reverseStart->erase();
}

/// Whether `reversed` counts down as a reversed loop does.
static bool countsDown(LoopOp reversed) {
  std::optional<StructuredLoop> view = StructuredLoop::match(reversed);
  if (!view || reversed.getInits().empty() ||
      view->getBreak().getValues() !=
          ValueRange(reversed.getBody()->getArguments()))
    return false;
  Value counter = reversed.getBody()->getArgument(0);
  auto test = view->getCondition().getDefiningOp<CompareOp>();
  auto step = view->getContinue().getValues().front().getDefiningOp<SubOp>();
  return counter.getType() == getCounterType(reversed.getContext()) && test &&
         test.getLhs() == counter && step && step.getLhs() == counter &&
         step->getBlock() == reversed.getBody() &&
         view->getTest()->isBeforeInBlock(step);
}

/// Whether `save` is before `marker` and `restore` after it, in ops of the same
/// kind.
static bool correspond(SaveOp save, RestoreOp restore, Operation *marker) {
  Operation *primal = save->getParentOp();
  Operation *reversed = restore->getParentOp();
  Block *body = marker->getBlock();
  if (isa<FuncOp>(primal) || primal->getName() != reversed->getName() ||
      save.getResiduals().getTypes() != restore.getResultTypes() ||
      !body->findAncestorOpInBlock(*primal)->isBeforeInBlock(marker) ||
      !marker->isBeforeInBlock(body->findAncestorOpInBlock(*reversed)))
    return false;
  auto loop = dyn_cast<LoopOp>(primal);
  return !loop ||
         (StructuredLoop::match(loop) && countsDown(cast<LoopOp>(reversed)));
}

FailureOr<Reversal> connectResiduals(ReverseSweepOp marker) {
  Reversal reversal;
  DenseMap<int64_t, SaveOp> saves;
  SmallVector<std::pair<SaveOp, RestoreOp>> pairs;
  // A block's restore precedes those within it, and all saves precede both.
  WalkResult walk = marker->getParentOp()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) -> WalkResult {
        if (auto save = dyn_cast<SaveOp>(op);
            save && !saves.try_emplace(save.getStack(), save).second)
          return op->emitOpError("repeats the number of another");
        if (auto gradients = dyn_cast_if_present<DenseI32ArrayAttr>(
                op->removeDiscardableAttr(gradientsAttrName)))
          reversal.calls[op] = llvm::filter_to_vector<1>(
              gradients.asArrayRef(), [&](int32_t index) {
                return static_cast<unsigned>(index) < op->getNumOperands();
              });
        auto restore = dyn_cast<RestoreOp>(op);
        if (!restore)
          return WalkResult::advance();
        SaveOp save = saves.lookup(restore.getStack());
        if (!save || !correspond(save, restore, marker))
          return op->emitOpError(
              "does not reverse the block of a 'slangir.save'");
        Block *outer = save->getParentOp()->getBlock();
        Block *around =
            outer == marker->getBlock() ? outer : reversal.blocks.lookup(outer);
        if (!around || !around->findAncestorOpInBlock(*op) ||
            !reversal.blocks.try_emplace(save->getBlock(), op->getBlock())
                 .second)
          return op->emitOpError("is not nested as its 'slangir.save' is");
        if (restore.getAnyOrder())
          reversal.unordered.insert(save->getBlock());
        pairs.emplace_back(save, restore);
        return WalkResult::advance();
      });
  if (walk.wasInterrupted())
    return failure();
  if (pairs.size() != saves.size() ||
      !llvm::hasSingleElement(marker->getBlock()->getOps<ReverseSweepOp>()))
    return marker.emitOpError("must be its function's only one, and have a "
                              "'slangir.restore' for each 'slangir.save'");

  for (auto [save, restore] : pairs) {
    restore->replaceAllUsesWith(save.getResiduals());
    restore.erase();
    save.erase();
  }
  Builder builder(marker.getLoc(), marker);
  reversal.reverseStart = createMarker(builder);
  marker.erase();
  return reversal;
}

} // namespace mlir::slangir::autodiff
