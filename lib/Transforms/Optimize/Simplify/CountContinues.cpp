// Counts a loop's iterations by running its tests on constants.

#include "CountContinues.h"

#include "../TypeShapes.h"
#include "LoopEvaluator.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"

using namespace mlir;
using namespace mlir::slangir;

namespace {

class Counter {
public:
  explicit Counter(LoopOp loop) : loop(loop), evaluator(loop) {
    findTests(*loop.getBody());
  }

  std::optional<unsigned> run(unsigned limit);

private:
  unsigned findTests(Block &block);
  bool findContinues(Block &block, OpList &reached);
  bool advance(ArrayRef<Operation *> continues);

  LoopOp loop;
  LoopEvaluator evaluator;
  /// The ops of each block that contain an exit. An iteration looks only at
  /// these, so its cost does not depend on the length of the body.
  DenseMap<Block *, OpList> tests;
  SmallVector<Value> conditions;
};

} // namespace

/// Fills `tests`. Returns how many outer loops the exits from `block` reach.
unsigned Counter::findTests(Block &block) {
  constexpr unsigned allLoops = std::numeric_limits<unsigned>::max();
  Operation *end = &block.back();
  unsigned reach = isa<YieldOp>(end) ? 0 : allLoops;
  if (auto exit = dyn_cast<LoopExitOpInterface>(end))
    reach = exit.getDepth() + 1;
  for (Operation &op : block) {
    size_t earlierConditions = conditions.size();
    unsigned inner = 0;
    for (Region &region : op.getRegions())
      inner = std::max(inner, findTests(region.front()));
    if (inner <= unsigned(isa<LoopOp>(op))) {
      conditions.truncate(earlierConditions);
      continue;
    }
    reach = std::max(reach, inner - isa<LoopOp>(op));
    tests[&block].push_back(&op);
    if (auto branch = dyn_cast<IfOp>(op))
      conditions.push_back(branch.getCondition());
  }
  return reach;
}

/// Collects the continues of the loop that this iteration may reach from
/// `block`. Returns whether it may reach a yield.
bool Counter::findContinues(Block &block, OpList &reached) {
  for (Operation *op : tests.lookup(&block)) {
    std::optional<bool> truth;
    if (auto branch = dyn_cast<IfOp>(op))
      truth = evaluator.evaluateCondition(branch);
    bool goesOn = isa<LoopOp>(op);
    for (Region &region : op->getRegions())
      if (!truth || *truth == (region.getRegionNumber() == 0))
        goesOn |= findContinues(region.front(), reached);
    if (!goesOn)
      return false;
  }
  auto next = dyn_cast<ContinueOp>(block.back());
  if (next && next.getTarget() == loop)
    reached.push_back(next);
  return isa<YieldOp>(block.back());
}

/// Moves to the next iteration. Returns whether that differs from this one.
bool Counter::advance(ArrayRef<Operation *> continues) {
  SmallVector<Attribute> arguments(evaluator.getArguments());
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (!argument || !isSmall(loop.getInits()[index].getType())) {
      argument = nullptr;
      continue;
    }
    auto given = llvm::map_to_vector(continues, [&](Operation *next) {
      return evaluator.evaluate(next->getOperand(index));
    });
    argument = llvm::all_equal(given) ? given.front() : Attribute();
  }
  if (evaluator.getArguments() == ArrayRef(arguments))
    return false;
  evaluator.setArguments(arguments);
  return true;
}

std::optional<unsigned> Counter::run(unsigned limit) {
  bool mayEnd = evaluator.mayEverKnow(conditions);
  for (unsigned count = 0; count <= limit; ++count) {
    OpList reached;
    findContinues(*loop.getBody(), reached);
    if (reached.empty())
      return count;
    if (!mayEnd || !advance(reached))
      break;
  }
  return std::nullopt;
}

std::optional<unsigned> slangir::countContinues(LoopOp loop, unsigned limit) {
  return Counter(loop).run(limit);
}
