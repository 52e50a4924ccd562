// Removes what no effect and no returned value depends on.
//
// This is mark and sweep from the side effects, so it also removes a value that
// only feeds itself around a loop, and a branch or loop with no live ops.

#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

class DeadCodeEliminator {
public:
  explicit DeadCodeEliminator(EffectAnalysis &effects) : effects(effects) {}
  void run(FuncOp function);

private:
  using Item = llvm::PointerUnion<Operation *, Value>;

  void findRoots(Block &block);
  void mark(Item item);
  void markValue(Value value);
  void propagate(Operation *op);
  void propagate(Value value);
  void sweep(Block &block);
  void sweepRegions(Operation *op);
  BitVector findDead(ValueRange values) const;

  EffectAnalysis &effects;
  ExitMap exits;
  /// Ops, and the results and arguments of those with regions.
  DenseSet<Item> live;
  SmallVector<Item, 64> worklist;
  /// The parent that was marked last. Skipping it saves most lookups.
  Operation *lastParent = nullptr;
  unsigned size = 0;
};

} // namespace

/// The loop in which `load` polls a fixed place in shared memory, or null. Such
/// a loop may be waiting for another invocation, so it must stay.
static LoopOp getWaitingLoop(LoadOp load) {
  if (isReadOnly(load.getRef()) ||
      getAddressSpace(load.getRef()) == AddressSpace::Function ||
      getAddressSpace(load.getRef()) == AddressSpace::Private)
    return nullptr;
  LoopOp loop = getEnclosingLoop(load);
  return loop && isDefinedOutside(load.getRef(), loop, load) ? loop : nullptr;
}

void DeadCodeEliminator::findRoots(Block &block) {
  for (Operation &op : block) {
    ++size;
    for (Region &region : op.getRegions())
      findRoots(region.front());
    if (isa<ReturnOp>(op) || !effects.getOwnEffects(&op).isRemovable())
      mark(&op);
    else if (auto load = dyn_cast<LoadOp>(op))
      if (LoopOp waiting = getWaitingLoop(load))
        mark(waiting.getOperation());
  }
  exits.add(&block.back());
}

void DeadCodeEliminator::mark(Item item) {
  if (live.insert(item).second)
    worklist.push_back(item);
}

void DeadCodeEliminator::markValue(Value value) {
  Operation *source = value.getDefiningOp();
  if (source && source->getNumRegions() == 0)
    mark(source);
  else
    mark(value);
}

void DeadCodeEliminator::propagate(Operation *op) {
  if (Operation *parent = op->getParentOp(); parent != lastParent) {
    lastParent = parent;
    mark(parent);
  }
  if (auto loop = dyn_cast<LoopOp>(op)) {
    auto [breaks, continues] = exits.get(loop);
    for (Operation *exit : llvm::concat<Operation *>(breaks, continues))
      mark(exit);
  } else if (!isa<BreakOp, ContinueOp>(op)) {
    for (Value operand : op->getOperands())
      markValue(operand);
  }
}

void DeadCodeEliminator::propagate(Value value) {
  if (auto result = dyn_cast<OpResult>(value)) {
    mark(result.getOwner());
    for (Operation *source : exits.getSources(result.getOwner()))
      markValue(source->getOperand(result.getResultNumber()));
    return;
  }
  auto argument = cast<BlockArgument>(value);
  if (auto loop = dyn_cast<LoopOp>(argument.getOwner()->getParentOp())) {
    markValue(loop.getInits()[argument.getArgNumber()]);
    for (Operation *next : exits.get(loop).continues)
      markValue(next->getOperand(argument.getArgNumber()));
  }
}

BitVector DeadCodeEliminator::findDead(ValueRange values) const {
  BitVector dead(values.size());
  for (auto [index, value] : llvm::enumerate(values))
    dead[index] = !live.contains(value);
  return dead;
}

void DeadCodeEliminator::sweepRegions(Operation *op) {
  if (auto loop = dyn_cast<LoopOp>(op))
    eraseCarried(loop, findDead(loop.getBody()->getArguments()),
                 exits.get(loop).continues);
  op = eraseResults(op, findDead(op->getResults()), exits.getSources(op));
  for (Region &region : op->getRegions())
    sweep(region.front());
}

void DeadCodeEliminator::sweep(Block &block) {
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(block)))) {
    if (!live.contains(&op)) {
      op.dropAllUses();
      op.erase();
    } else if (op.getNumRegions() > 0) {
      sweepRegions(&op);
    }
  }
}

void DeadCodeEliminator::run(FuncOp function) {
  live.insert(function.getOperation());
  findRoots(function.front());
  live.reserve(size);
  while (!worklist.empty()) {
    Item item = worklist.pop_back_val();
    if (auto *op = dyn_cast<Operation *>(item))
      propagate(op);
    else
      propagate(cast<Value>(item));
  }
  sweep(function.front());
}

void slangir::eliminateDeadCode(FuncOp function, EffectAnalysis &effects) {
  DeadCodeEliminator(effects).run(function);
}
