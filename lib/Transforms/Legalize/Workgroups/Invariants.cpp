// Finds the values that are the same throughout a dispatch.

#include "Invariants.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr unsigned deepestInvariant = 32;

std::optional<uint64_t> slangir::getTripCount(LoopOp loop) {
  std::optional<StructuredLoop> view = StructuredLoop::match(loop);
  BlockArgument count = view ? view->getCountdown() : nullptr;
  if (!count)
    return view ? view->getTripCount() : std::nullopt;
  // As reverse mode counts.
  auto test = view->getCondition().getDefiningOp<CompareOp>();
  std::optional<int64_t> start =
      getConstantInteger(loop.getInits()[count.getArgNumber()]);
  if (!start || test.getPredicate() != Predicate::Greater)
    return std::nullopt;
  return std::max<int64_t>(
      *start - getConstantInteger(test.getRhs()).value_or(0), 0);
}

static std::optional<LoopList> findLoopsOfArgument(BlockArgument argument) {
  auto loop = dyn_cast<LoopOp>(argument.getOwner()->getParentOp());
  if (!loop)
    return LoopList();
  if (!getTripCount(loop))
    return std::nullopt;
  StructuredLoop view = *StructuredLoop::match(loop);
  std::optional<Induction> counter = view.getInduction(argument.getArgNumber());
  if (argument == view.getCountdown() ||
      (counter && getConstant(counter->init) && getConstant(counter->step)))
    return LoopList{loop};
  return std::nullopt;
}

static bool keepsInvariance(Operation *op) {
  if (auto global = dyn_cast<GlobalRefOp>(op))
    return isReadOnly(global) && global.getSpace() != AddressSpace::Input;
  if (auto element = dyn_cast<BufferRefOp>(op))
    return !element.getIndex();
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return isPure(op) && !intrinsic.getInfo().usesWave;
  if (isa<LoadOp>(op))
    return isReadOnly(op->getOperand(0));
  return op->getNumRegions() == 0 && isPure(op);
}

std::optional<LoopList> Invariants::findLoops(ValueRange values,
                                              unsigned depth) {
  LoopList all;
  for (Value value : values) {
    std::optional<LoopList> loops = findLoops(value, depth);
    if (!loops)
      return std::nullopt;
    for (LoopOp loop : *loops)
      if (!llvm::is_contained(all, loop))
        all.push_back(loop);
  }
  return all;
}

std::optional<LoopList> Invariants::findLoops(Value value, unsigned depth) {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  if (!op)
    return known[value] = findLoopsOfArgument(cast<BlockArgument>(value));
  std::optional<LoopList> loops;
  if (depth < deepestInvariant && keepsInvariance(op))
    loops = findLoops(op->getOperands(), depth + 1);
  // An index may be out of bounds where the source does not use it.
  if (isa<AccessOp, ExtractOp>(op) &&
      llvm::any_of(op->getOperands().drop_front(),
                   [&](Value index) { return loops && contains(index); }))
    loops.reset();
  return known[value] = loops;
}

static Value cloneInto(OpBuilder &builder, Value value, IRMapping &copies) {
  Operation *op = value.getDefiningOp();
  if (!op || copies.contains(value))
    return copies.lookupOrDefault(value);
  for (Value operand : op->getOperands())
    cloneInto(builder, operand, copies);
  builder.clone(*op, copies);
  return copies.lookup(value);
}

Value slangir::cloneInvariant(OpBuilder &builder, Value value) {
  IRMapping copies;
  return cloneInto(builder, value, copies);
}
