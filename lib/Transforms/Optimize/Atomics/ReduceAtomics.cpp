// Sums float atomics across a subgroup whose lanes add to the same place.
//
// The gradient of a shared parameter is such an atomic, and a device serializes
// atomics on one address. So one lane adds for the others, in one of the ways
// that SumBatch.cpp lists. That is unobservable if the entry point never reads
// the buffer. In a fragment shader the lane might be a helper, whose writes are
// dropped, so only compute shaders are changed.

#include "AlignLoop.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Optimize/BufferUses.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/Uniformity.h"
#include "SumBatch.h"
#include "UnrollAdditions.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_REDUCEATOMICSPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {
class AtomicReducer {
public:
  AtomicReducer(ModuleOp module, ReduceAtomicsPassOptions options)
      : module(module), options(options), symbols(module), effects(symbols) {}

  LogicalResult run();

private:
  void markAccumulations(ArrayRef<CallGraph> graphs,
                         MutableArrayRef<FuncOp> roots);
  bool accumulates(Operation *op);
  void alignLoops(FuncOp function);
  void analyze(FuncOp root, const CallGraph &graph,
               std::optional<Uniformity> &uniformity);

  ModuleOp module;
  ReduceAtomicsPassOptions options;
  SymbolTable symbols;
  EffectAnalysis effects;
  /// The functions that hold or call an accumulation.
  DenseSet<Operation *> accumulating;
  TakenMap taken;
};
} // namespace

static bool isUnusedFloatSum(Operation *op) {
  return isUnusedSum(op) && op->getResult(0).getType().isF32();
}

/// Marks the additions for which no entry point could observe that lanes were
/// summed.
void AtomicReducer::markAccumulations(ArrayRef<CallGraph> graphs,
                                      MutableArrayRef<FuncOp> roots) {
  llvm::MapVector<Operation *, bool> isHidden;
  for (auto [graph, root] : llvm::zip(graphs, roots)) {
    BufferUses uses(graph, symbols);
    bool hasWorkgroup =
        root.getStage() && getStageInfo(*root.getStage()).hasWorkgroup;
    for (FuncOp function : graph.getDefinitions())
      function.walk([&](AtomicOp op) {
        auto address = getAddress(op.getRef(), symbols);
        if (address && isUnusedFloatSum(op) && !op->hasAttr(ownPlaceAttrName) &&
            llvm::all_of(address->keys,
                         [](Value key) { return key.getType().isInteger(32); }))
          isHidden.try_emplace(op, true).first->second &=
              hasWorkgroup && uses.isOnlySummed(address->memory);
      });
  }
  for (auto [op, hidden] : isHidden)
    if (hidden)
      op->setAttr(accumulationAttrName, UnitAttr::get(op->getContext()));
}

bool AtomicReducer::accumulates(Operation *op) {
  return containsOp(op, [&](Operation *nested) {
    auto call = dyn_cast<CallOp>(nested);
    return call ? accumulating.contains(effects.getCallee(call))
                : isAccumulation(nested);
  });
}

/// Makes more lanes reach each addition together.
void AtomicReducer::alignLoops(FuncOp function) {
  // Outer loops come first, before the inner ones gain subgroup operations.
  SmallVector<LoopOp> loops;
  function.walk<WalkOrder::PreOrder>([&](LoopOp loop) {
    if (accumulates(loop))
      loops.push_back(loop);
  });
  for (LoopOp loop : loops)
    alignCountdown(loop, effects);
}

void AtomicReducer::analyze(FuncOp root, const CallGraph &graph,
                            std::optional<Uniformity> &uniformity) {
  std::optional<SubgroupShape> shape = SubgroupShape::of(root);
  if (options.groupSize == 0 || !shape)
    return;
  // A subgroup of unknown shape shares only what its whole workgroup does.
  shape->lanes = options.isGroupWhole && !root.getEntryPoint().getWaveSize()
                     ? options.groupSize
                     : SubgroupShape::unknownLanes;
  uniformity.emplace(graph, symbols, *shape);
}

LogicalResult AtomicReducer::run() {
  if (!containsOp(module, isUnusedFloatSum))
    return success();
  auto roots = llvm::to_vector(
      llvm::make_filter_range(module.getOps<FuncOp>(), [](FuncOp function) {
        return function.isRoot();
      }));
  SmallVector<CallGraph, 1> graphs;
  llvm::MapVector<FuncOp, unsigned> rootCounts;
  for (FuncOp root : roots) {
    if (failed(
            graphs.emplace_back(root.getOperation(), symbols).verifyAcyclic()))
      return failure();
    for (FuncOp function : graphs.back().getDefinitions())
      ++rootCounts[function];
  }
  markAccumulations(graphs, roots);
  for (FuncOp function : rootCounts.keys()) {
    if (!accumulates(function))
      continue;
    accumulating.insert(function);
    if (options.groupSize != 0 &&
        failed(unrollAdditions(function, symbols, effects, options.sumsRuns)))
      return failure();
  }
  for (FuncOp function : llvm::reverse(rootCounts.keys()))
    if (accumulating.contains(function))
      alignLoops(function);

  SmallVector<Batch, 0> batches;
  DenseSet<Operation *> visited;
  for (FuncOp root : roots) {
    if (!accumulating.contains(root))
      continue;
    CallGraph graph(root.getOperation(), symbols);
    std::optional<Uniformity> uniformity;
    analyze(root, graph, uniformity);
    SmallVector<FuncOp> functions;
    for (FuncOp function : graph.getDefinitions())
      if (accumulating.contains(function) && visited.insert(function).second)
        functions.push_back(function);
    auto getUniformity = [&](FuncOp function) {
      return uniformity && rootCounts[function] == 1 ? &*uniformity : nullptr;
    };
    size_t movedBefore = taken.size();
    if (options.groupSize != 0)
      for (FuncOp function : functions)
        moveOutOfBranches(function, symbols, taken, getUniformity(function));
    if (taken.size() != movedBefore)
      analyze(root, graph, uniformity);
    for (FuncOp function : functions)
      llvm::append_range(batches, findBatches(function, symbols, taken,
                                              getUniformity(function)));
  }
  if (!sumBatches(batches, {options.groupSize, options.sumsRuns}))
    return success();
  for (FuncOp function : rootCounts.keys())
    if (accumulating.contains(function))
      eliminateDeadCode(function, effects);
  return success();
}

namespace {
struct ReduceAtomics : slangir::impl::ReduceAtomicsPassBase<ReduceAtomics> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(
            AtomicReducer(getOperation(), {groupSize, isGroupWhole, sumsRuns})
                .run()))
      signalPassFailure();
  }
};
} // namespace
