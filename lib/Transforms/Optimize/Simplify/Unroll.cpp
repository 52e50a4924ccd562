// Unrolls loops whose iterations can be counted at compile time.
//
// The copies of the body keep their tests, which the simplifier then folds.
// They are wrapped in a loop that runs once, as a target for their breaks.

#include "../TypeShapes.h"
#include "CountContinues.h"
#include "LoopEvaluator.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Steps.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
namespace limits = shader::limits;

/// The most ops that a loop may grow to when unrolling keeps an array in
/// registers, and when the source says `[unroll]`.
static constexpr unsigned shortLoopOps = 640;
static constexpr unsigned hintedLoopOps = 4096;
/// The first of those, where no driver unrolls after us.
static constexpr unsigned longLoopOps = 1600;
/// The size that a call is assumed to have, since drivers inline it.
static constexpr unsigned callOps = 16;

/// Whether a small local aggregate has an index that unrolling makes constant.
/// A constant table is read as quickly either way.
static bool indexesSmallAggregate(LoopOp loop) {
  LoopEvaluator evaluator(loop);
  evaluator.assumeFirstIterations();
  auto becomesStatic = [&](auto op) {
    return !op.getIndices().empty() &&
           !(isa<ExtractOp>(op) && getConstant(op.getAggregate())) &&
           isSmall(op.getAggregate().getType()) &&
           llvm::all_of(op.getIndices(), [&](Value index) {
             return static_cast<bool>(evaluator.evaluate(index));
           });
  };
  return containsOp(loop, [&](Operation *op) -> bool {
    return TypeSwitch<Operation *, bool>(op)
        .Case<ExtractOp, InsertOp>(becomesStatic)
        .Default(false);
  });
}

/// Makes the terminator the only `continue` of `loop`. The others become breaks
/// from an inner loop that runs once.
static void isolateContinue(LoopOp loop) {
  Block &body = *loop.getBody();
  SmallVector<std::pair<LoopExitOpInterface, bool>> exits;
  unsigned continues = 0;
  forEachLeavingExit(body, [&](LoopExitOpInterface exit, unsigned loops) {
    bool isOwn = isa<ContinueOp>(exit) && exit.getDepth() == loops;
    exits.emplace_back(exit, isOwn);
    continues += isOwn;
  });
  if (continues == 1 && exits.back().second &&
      exits.back().first == &body.back())
    return;

  for (auto [exit, isOwn] : exits) {
    if (!isOwn) {
      exit.setDepth(exit.getDepth() + 1);
      continue;
    }
    OpBuilder builder(exit);
    BreakOp::create(builder, exit->getLoc(), exit->getOperands(),
                    exit.getDepth());
    exit->erase();
  }
  Location loc = withoutValueNames(loop.getLoc());
  auto builder = OpBuilder::atBlockEnd(&body);
  auto once =
      LoopOp::create(builder, loc, body.getArgumentTypes(), ValueRange());
  once.getBody()->getOperations().splice(once.getBody()->end(),
                                         body.getOperations(), body.begin(),
                                         once->getIterator());
  ContinueOp::create(builder, loc, once.getResults());
}

/// The ops of the last iteration, up to the test that is known to leave.
static llvm::iterator_range<Block::iterator> getLastOps(LoopOp loop) {
  Block &body = *loop.getBody();
  auto isEarlyExit = [](Operation *op) {
    return op->hasTrait<OpTrait::IsTerminator>() && !isa<YieldOp>(op);
  };
  auto holdsExit = [&](Operation &op) {
    return op.getNumRegions() > 0 && containsOp(&op, isEarlyExit);
  };
  auto last = llvm::find_if(llvm::reverse(body), holdsExit);
  return {body.begin(),
          last == body.rend() ? body.begin() : std::next(last->getIterator())};
}

static void unroll(LoopOp loop, unsigned continues) {
  isolateContinue(loop);
  Block &body = *loop.getBody();
  OpBuilder builder(loop);
  auto once = LoopOp::create(builder, loop.getLoc(), loop.getResultTypes(),
                             ValueRange());
  builder.setInsertionPointToEnd(once.getBody());
  SmallVector<Value> carried(loop.getInits());
  IRMapping mapping;
  for (unsigned iteration = 0; iteration < continues; ++iteration) {
    mapping.map(body.getArguments(), carried);
    for (Operation &op : body.without_terminator())
      once.getBody()->push_back(op.clone(mapping));
    for (auto [value, next] : llvm::zip(carried, body.back().getOperands()))
      value = mapping.lookupOrDefault(next);
    mapping.clear();
  }
  for (auto [argument, value] : llvm::zip(body.getArguments(), carried))
    argument.replaceAllUsesWith(value);
  auto lastOps = getLastOps(loop);
  once.getBody()->getOperations().splice(once.getBody()->end(),
                                         body.getOperations(), lastOps.begin(),
                                         lastOps.end());
  UnreachableOp::create(builder, withoutValueNames(loop.getLoc()));
  loop->replaceAllUsesWith(once);
  loop.erase();
}

namespace {

class Unroller {
public:
  Unroller(FuncOp function, UnrollPolicy policy)
      : function(function), policy(policy), exits(function) {}
  FailureOr<bool> run();

private:
  /// Returns the size of `block`.
  uint64_t plan(Block &block);
  std::optional<unsigned> decide(LoopOp loop, uint64_t size) const;

  FuncOp function;
  UnrollPolicy policy;
  ExitMap exits;
  SmallVector<std::pair<LoopOp, unsigned>> plans;
  uint64_t growth = 0;
};

} // namespace

std::optional<unsigned> Unroller::decide(LoopOp loop, uint64_t size) const {
  Unrolling request = loop.getUnrolling();
  if (request == Unrolling::Force)
    return countContinues(loop, limits::unrolledIterations);
  if (policy < UnrollPolicy::Short || request == Unrolling::Never)
    return std::nullopt;
  bool isHinted = request == Unrolling::Hint;
  unsigned limit = (isHinted                       ? hintedLoopOps
                    : policy == UnrollPolicy::Long ? longLoopOps
                                                   : shortLoopOps) /
                   size;
  if (limit == 0 || (!isHinted && !indexesSmallAggregate(loop)))
    return std::nullopt;
  return countContinues(loop, limit);
}

uint64_t Unroller::plan(Block &block) {
  uint64_t size = 0;
  for (Operation &op : block) {
    size_t earlierPlans = plans.size();
    uint64_t inner = 0;
    for (Region &region : op.getRegions())
      inner += plan(region.front());
    size += inner + (isa<CallOp>(op) ? callOps : 1);
    // An outer loop waits until the copies within it have been simplified.
    auto loop = dyn_cast<LoopOp>(op);
    if (!loop || plans.size() > earlierPlans ||
        growth > limits::functionOperations ||
        exits.get(loop).continues.empty())
      continue;
    if (std::optional<unsigned> continues = decide(loop, inner)) {
      plans.emplace_back(loop, *continues);
      growth += inner * *continues;
    }
  }
  return size;
}

FailureOr<bool> Unroller::run() {
  uint64_t size = plan(function.front());
  if (!plans.empty() && size + growth > limits::functionOperations)
    return emitError(plans.back().first.getLoc())
           << "unrolling grows '" << function.getDisplayName()
           << "' past the limit of " << limits::functionOperations
           << " operations";
  for (auto [loop, continues] : plans)
    unroll(loop, continues);
  return !plans.empty();
}

FailureOr<bool> slangir::unrollLoops(FuncOp function, UnrollPolicy policy) {
  return Unroller(function, policy).run();
}

LoopOp slangir::findForcedLoop(FuncOp function) {
  LoopOp found;
  ExitMap exits(function);
  function.walk([&](LoopOp loop) {
    if (loop.getUnrolling() == Unrolling::Force &&
        !exits.get(loop).continues.empty())
      found = loop;
  });
  return found;
}

LogicalResult slangir::reportForcedLoop(LoopOp loop) {
  return emitError(loop.getLoc())
         << "cannot unroll this loop: it is not known to end within "
         << limits::unrolledIterations << " iterations";
}
