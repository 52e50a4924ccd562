// Brings the additions to neighbouring places into one block.

#include "UnrollAdditions.h"

#include "../Simplify/CountContinues.h"
#include "../Simplify/LoopEvaluator.h"
#include "../Simplify/Steps.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Addresses.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

using namespace mlir;
using namespace mlir::slangir;

/// The most additions that unrolling a loop may bring together.
static constexpr unsigned mostUnrolledAdditions = 64;

/// The sum of integer vectors that `value` is a fixed component of, or null.
static AddOp getVectorSum(Value value) {
  auto part = value.getDefiningOp<ExtractOp>();
  return part && part.getIndices().empty() && value.getType().isInteger(32) &&
                 isa<VecType>(part.getAggregate().getType())
             ? part.getAggregate().getDefiningOp<AddOp>()
             : nullptr;
}

/// Whether the iterations of `loop` add to neighbouring places, so that they
/// would make one batch.
static bool isWorthUnrolling(LoopOp loop, const SymbolTable &symbols,
                             bool joinsCorners) {
  auto additions = llvm::to_vector(
      llvm::make_filter_range(loop.getOps<AtomicOp>(), isAccumulation));
  std::optional<StructuredLoop> view = StructuredLoop::match(loop);
  if (additions.empty() || !view || loop.getUnrolling() != Unrolling::Default ||
      !loop.getOps<LoopOp>().empty() ||
      !countContinues(loop, mostUnrolledAdditions / additions.size()))
    return false;
  // Anything may start as a constant, so the second iteration tells more.
  LoopEvaluator evaluator(loop);
  evaluator.setArguments(
      llvm::map_to_vector(view->getContinue().getValues(), [&](Value next) {
        return evaluator.evaluate(next);
      }));
  auto isSteady = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return evaluator.evaluate(value) || canHoist(loop, value) ||
           (argument && argument.getOwner() == loop.getBody() &&
            view->getInduction(argument.getArgNumber()));
  };
  auto isSteadyTerm = [&](std::pair<Value, int32_t> term) {
    AddOp sum = joinsCorners ? getVectorSum(term.first) : nullptr;
    return isSteady(term.first) ||
           (sum && llvm::all_of(sum->getOperands(), isSteady));
  };
  return evaluator.evaluateCondition(view->getTest()).has_value() &&
         llvm::any_of(additions, [&](AtomicOp addition) {
           return llvm::all_of(getAddress(addition.getRef(), symbols)->indices,
                               [&](const LinearIndex &index) {
                                 return llvm::all_of(index.terms, isSteadyTerm);
                               });
         });
}

/// Turns `(cell + int2(1, 0)).x` into `cell.x + 1` in the indices of additions,
/// which shows that the corners of a cell are neighbours.
static bool exposeOffsets(FuncOp function, const SymbolTable &symbols) {
  SetVector<Value> terms;
  function.walk([&](AtomicOp addition) {
    if (!isAccumulation(addition))
      return;
    Address address = *getAddress(addition.getRef(), symbols);
    for (const LinearIndex &index : address.indices)
      terms.insert_range(llvm::make_first_range(index.terms));
  });
  bool changed = false;
  for (Value term : terms) {
    AddOp sum = getVectorSum(term);
    if (!sum || !getConstant(sum.getRhs()))
      continue;
    auto part = term.getDefiningOp<ExtractOp>();
    ImplicitLocOpBuilder b(part.getLoc(), part);
    Value base = ExtractOp::create(b, sum.getLhs(), part.getPath());
    Value offset = ExtractOp::create(b, sum.getRhs(), part.getPath());
    term.replaceAllUsesWith(AddOp::create(b, base, offset));
    changed = true;
  }
  return changed;
}

/// Computes outside of a branch around an addition the flags that only say that
/// it was taken. A loop that carries them may then be seen not to change them.
static bool exposeFlags(FuncOp function) {
  bool changed = false;
  function.walk([&](IfOp branch) {
    OpList yields = getYields(branch);
    if (yields.size() != 2 || !getEnclosingLoop(branch) ||
        llvm::none_of(branch.getThenBlock()->getOps<AtomicOp>(),
                      isAccumulation))
      return;
    ImplicitLocOpBuilder b(branch.getLoc(), branch);
    for (auto [result, ifTaken, otherwise] :
         llvm::zip(branch.getResults(), yields[0]->getOperands(),
                   yields[1]->getOperands())) {
      if (result.use_empty() || !result.getType().isInteger(1) ||
          getConstantInteger(ifTaken) != 1 ||
          !isDefinedOutside(otherwise, branch, yields[1]))
        continue;
      result.replaceAllUsesWith(
          OrOp::create(b, branch.getCondition(), otherwise));
      changed = true;
    }
  });
  return changed;
}

LogicalResult slangir::unrollAdditions(FuncOp function,
                                       const SymbolTable &symbols,
                                       EffectAnalysis &effects,
                                       bool joinsCorners) {
  for (bool changed = true; changed;) {
    changed = joinsCorners && exposeOffsets(function, symbols);
    changed |= exposeFlags(function);
    function.walk([&](LoopOp loop) {
      if (!isWorthUnrolling(loop, symbols, joinsCorners))
        return;
      loop.setUnrolling(Unrolling::Hint);
      changed = true;
    });
    if (changed &&
        failed(simplifyFully(function, effects, UnrollPolicy::Short)))
      return failure();
  }
  return success();
}
