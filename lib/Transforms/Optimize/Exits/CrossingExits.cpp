// Turns the exits that leave more than one loop into flags.
//
// Such an exit becomes a break that sets a flag, and is repeated after the loop
// if the flag is set. Inner loops are lowered first, so the exit moves outwards
// one loop at a time.

#include "CrossingExits.h"

#include "MergeExits.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

/// The exits from one loop that have the same destination.
struct ExitGroup {
  OpList exits;
  /// The index of the loop's result that is their flag. Their operands follow.
  unsigned flag = 0;
};

class CrossingLowering {
public:
  CrossingLowering(ConstantPool &pool, bool returns)
      : pool(pool), returns(returns) {}

  /// Lowers the loops in `block`, and lists the exits outside those loops.
  void visitBlock(Block &block, OpList &exits);

private:
  void visitLoop(LoopOp loop, OpList &outerExits);
  Operation *repeatAfter(Operation *loop, const ExitGroup &group);

  ConstantPool &pool;
  bool returns;
};

} // namespace

/// Tests the flag of `group` after `loop`, and returns the repeated exit.
Operation *CrossingLowering::repeatAfter(Operation *loop,
                                         const ExitGroup &group) {
  Operation *exit = group.exits.front()->clone();
  exit->setOperands(
      loop->getResults().slice(group.flag + 1, exit->getNumOperands()));
  if (auto jump = dyn_cast<LoopExitOpInterface>(exit))
    jump.setDepth(jump.getDepth() - 1);
  OpBuilder builder(loop->getNextNode());
  createGuard(builder, exit->getLoc(), loop->getResult(group.flag));
  return builder.insert(exit);
}

void CrossingLowering::visitLoop(LoopOp loop, OpList &outerExits) {
  OpList exits;
  visitBlock(*loop.getBody(), exits);
  OpList breaks;
  llvm::SmallMapVector<std::pair<OperationName, unsigned>, ExitGroup, 2> groups;
  for (Operation *exit : exits) {
    auto jump = dyn_cast<LoopExitOpInterface>(exit);
    unsigned depth = jump ? jump.getDepth() : 1;
    if (depth > 0)
      groups[{exit->getName(), depth}].exits.push_back(exit);
    else if (isa<BreakOp>(exit))
      breaks.push_back(exit);
  }
  if (groups.empty())
    return;

  // What a break passes for the results that belong to other exits.
  unsigned ownResults = loop.getNumResults();
  auto idle = llvm::map_to_vector(
      loop.getResultTypes(), [&](Type type) { return pool.getUndef(type); });
  SmallVector<StringAttr> names;
  for (ExitGroup &group : llvm::make_second_range(groups)) {
    group.flag = idle.size();
    idle.push_back(pool.getBool(false));
    names.push_back(StringAttr::get(loop.getContext(), "exited"));
    for (Value value : group.exits.front()->getOperands()) {
      idle.push_back(pool.getUndef(value.getType()));
      names.push_back(getValueName(value));
    }
  }
  ValueRange added = ArrayRef(idle).drop_front(ownResults);
  for (Operation *exit : breaks)
    appendOperands(exit, added);
  Operation *widened = appendResults(loop, added.getTypes(), names);

  for (ExitGroup &group : llvm::make_second_range(groups)) {
    outerExits.push_back(repeatAfter(widened, group));
    for (Operation *exit : group.exits) {
      SmallVector<Value> values(idle);
      values[group.flag] = pool.getBool(true);
      llvm::copy(exit->getOperands(), values.begin() + group.flag + 1);
      OpBuilder builder(exit);
      breaks.push_back(BreakOp::create(builder, exit->getLoc(), values));
      exit->erase();
    }
  }
  forwardResults(widened, breaks);
  eraseUnusedResults(widened, breaks);
}

void CrossingLowering::visitBlock(Block &block, OpList &exits) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto loop = dyn_cast<LoopOp>(op))
      visitLoop(loop, exits);
    else
      for (Region &region : op.getRegions())
        visitBlock(region.front(), exits);
  }
  Operation *end = &block.back();
  if (isa<LoopExitOpInterface>(end) || (returns && isa<ReturnOp>(end)))
    exits.push_back(end);
}

void slangir::lowerCrossingExits(FuncOp function, ConstantPool &pool,
                                 bool returns) {
  OpList exits;
  CrossingLowering(pool, returns).visitBlock(function.front(), exits);
}
