// Decides which ops of a backward derivative may run a second time.

#include "Hazards.h"

#include "ShaderDialect/Dialect/RayOps.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::slangir::autodiff {

Hazards::Hazards(Context &context, const Reversal &reversal)
    : context(context), reversal(reversal),
      derivative(cast<FuncOp>(reversal.reverseStart->getParentOp())) {
  if (reversal.isSplit)
    return;
  for (Operation *op = reversal.reverseStart; op; op = op->getNextNode())
    ofReverse |= getFootprint(op);
  // Postponing a write helps only if some loop reads writable memory.
  Future future;
  future.canPostponeWrites = llvm::any_of(reversal.blocks, [&](auto blocks) {
    Operation *op = blocks.first->getParentOp();
    return isa<LoopOp>(op) && context.effects.getEffects(op).reads;
  });
  scan(derivative.front(), future);
}

Footprint Hazards::getFootprint(Operation *op) {
  Footprint footprint = context.footprints.get(op);
  footprint.reads = context.footprints.resolve(derivative, footprint.reads);
  footprint.writes = context.footprints.resolve(derivative, footprint.writes);
  return footprint;
}

/// Whether `op` can join the ops that run after the reverse of its block.
bool Hazards::canPostpone(Operation *op,
                          const DenseSet<Operation *> &postponed) {
  if (llvm::any_of(op->getRegions(), [&](Region &region) {
        return reversal.blocks.contains(&region.front());
      }))
    return false;
  for (Operation *user : op->getUsers())
    if (!postponed.contains(user))
      return false;
  Footprint footprint = getFootprint(op);
  return (!op->use_empty() || !footprint.writes.empty() || isBarrier(op)) &&
         !footprint.hasWaveOperation &&
         !mayOverlap(footprint.writes, ofReverse.reads) &&
         !mayOverlap(footprint.writes, ofReverse.writes) &&
         !mayOverlap(footprint.reads, ofReverse.writes);
}

void Hazards::scanOp(Operation *op, Future &future) {
  if (isa<ConditionalOpInterface>(op) &&
      reversal.blocks.contains(&op->getRegion(0).front())) {
    Future after = future;
    for (Region &region : op->getRegions()) {
      Future within = after;
      scan(region.front(), within);
      insert(future.writes, within.writes);
      future.canPostponeWrites &= within.canPostponeWrites;
    }
    return;
  }
  if (context.effects.getEffects(op).isPure())
    return;

  future.canPostponeWrites = false;
  Footprint footprint = getFootprint(op);
  insert(future.writes, footprint.writes);
  // Past a barrier, other threads may go on to write anything.
  if (isBarrier(op) && op->getParentOp() == derivative)
    future.barriers.push_back(op);
  else if (footprint.hasBarrier)
    insert(future.writes, Place());
  op->walk([&](Operation *inner) {
    if (!context.effects.getOwnEffects(inner).reads)
      return;
    Places reads = getFootprint(inner).reads;
    if (mayAlias(reads, future.writes) || mayOverlap(reads, ofReverse.writes))
      overwritten.insert(inner);
    else if (!future.barriers.empty())
      guards[inner] = future.barriers;
  });
}

void Hazards::scan(Block &block, Future &future) {
  bool isFunction = block.getParentOp() == derivative;
  Operation *end = isFunction ? reversal.reverseStart : block.getTerminator();
  Operation *next =
      (isFunction ? &block : reversal.blocks.lookup(&block))->getTerminator();
  DenseSet<Operation *> postponed;
  Footprint delayed;
  while (Operation *op = end->getPrevNode()) {
    if (future.canPostponeWrites && canPostpone(op, postponed)) {
      delayed |= getFootprint(op);
      op->walk([&](Operation *inner) { postponed.insert(inner); });
      op->moveBefore(std::exchange(next, op));
    } else {
      scanOp(op, future);
      end = op;
    }
  }
  if (isFunction)
    firstPostponed = next;
  // The code before this block is reversed after the postponed writes have run.
  insert(future.writes, delayed.hasBarrier ? Places{Place()} : delayed.writes);
  future.canPostponeWrites &= postponed.empty();
}

/// Whether `op` reads an argument or a per-thread input, which a propagate pass
/// in another dispatch does not have.
static bool isLocalInput(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return getAddressSpace(load.getRef()) == AddressSpace::Input;
  return (isa<IntrinsicOp, RayOp>(op) && op->getNumOperands() == 0) ||
         llvm::any_of(op->getOperands(), [](Value operand) {
           return isa<BlockArgument>(operand) &&
                  isa<FuncOp>(operand.getParentBlock()->getParentOp());
         });
}

bool Hazards::isRepeatable(Operation *op) {
  Effects effects = context.effects.getOwnEffects(op);
  if (reversal.isSplit)
    return !effects.reads && !effects.writes && !effects.convergent &&
           !isLocalInput(op);
  // A traversal has moved on by the time that the reverse sweep would ask.
  if (isa<RayOp>(op))
    return effects.isPure();
  if (effects.writes || effects.convergent || effects.reads)
    if (context.getCheckpointing(op) == Checkpointing::RecomputeEffects)
      return !effects.convergent;
  if (effects.writes || effects.convergent || isa<VarOp>(op) ||
      overwritten.contains(op))
    return false;
  neededBarriers.insert_range(guards.lookup(op));
  return true;
}

void Hazards::repeatBarriers() {
  if (neededBarriers.empty())
    return;
  OpBuilder builder(firstPostponed);
  SmallPtrSet<Attribute, 2> repeated;
  for (Operation *barrier : neededBarriers)
    if (repeated.insert(cast<IntrinsicOp>(barrier).getIntrinsicAttr()).second)
      builder.clone(*barrier);
}

std::string Hazards::describe(Operation *op) {
  Effects effects = context.effects.getOwnEffects(op);
  if (auto call = dyn_cast<CallOp>(op)) {
    StringRef reason = "reads memory that the derivative may write";
    if (effects.writes)
      reason = "writes memory";
    else if (effects.convergent)
      reason = "depends on other threads";
    return llvm::formatv("a call of '{0}', which {1}",
                         context.getCallee(call).getDisplayName(), reason);
  }
  if (reversal.isSplit && !effects.writes && !effects.convergent)
    return "a read of what may change between the two passes";
  if (isa<RayOp>(op))
    return "an operation of ray tracing";
  if (isa<AtomicOp>(op))
    return "an atomic operation";
  if (effects.writes)
    return "an operation that writes memory";
  return effects.convergent ? "an operation that depends on other threads"
                            : "a read of memory that the derivative may write";
}

} // namespace mlir::slangir::autodiff
