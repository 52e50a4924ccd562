// Inlines and simplifies a module's functions, callees first.
//
// Optional inlining adds a bounded number of ops for each callee. A function
// whose only call will be inlined is simplified only as part of its caller, so
// a deep chain of calls takes linear time. Growth is checked against the limits
// as soon as a callee's size is known, before anything is copied.

#include "Inline.h"
#include "Promote/LocalizeStatics.h"
#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Simplify/Steps.h"
#include "TypeShapes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_OPTIMIZEPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Size limits for inlining a function because it is hardly larger than a call,
/// and because that avoids copying its arrays.
static constexpr unsigned tinyFunctionOps = 10;
static constexpr unsigned arrayFunctionOps = 1024;
/// The most ops that the second and later copies of any other function may add.
static constexpr unsigned copiedOps = 1024;
/// A caller with more calls than this gets only the tiny callees inlined, since
/// later passes slow down once a function outgrows the processor's cache.
static constexpr unsigned absorbedCalls = 64;
/// The last two, where no driver inlines after us.
static constexpr unsigned thoroughCopiedOps = 4096,
                          thoroughAbsorbedCalls = 1024;

static bool hasAtMostOps(FuncOp function, unsigned limit) {
  unsigned count = 0;
  return !containsOp(function, [&](Operation *) { return ++count > limit; });
}

static FuncOp getCaller(CallOp call) { return call->getParentOfType<FuncOp>(); }

static bool signatureHolds(FuncOp function, function_ref<bool(Type)> matches) {
  auto holds = [&](Type type) { return holdsType(type, matches); };
  return llvm::any_of(function.getArgumentTypes(), holds) ||
         llvm::any_of(function.getResultTypes(), holds);
}

/// Whether `function` interpolates an input, so that a copy of it will not do,
/// or has an interlock, which GLSL allows only in `main`.
static bool belongsInEntryPoint(FuncOp function) {
  return containsOp<IntrinsicOp>(function, [](IntrinsicOp op) {
    return op.getInfo().rereadsInput ||
           op.getIntrinsic() == Intrinsic::beginInvocationInterlock ||
           op.getIntrinsic() == Intrinsic::endInvocationInterlock;
  });
}

/// Whether the source or the targets ask that `function` be inlined.
static bool mustInline(FuncOp function) {
  return function.getInlining() == Inlining::Always ||
         signatureHolds(function, needsOrigin) || belongsInEntryPoint(function);
}

/// Removes the ops and attributes that only autodiff needs.
static void dropDerivativeRules(ModuleOp module) {
  for (Operation &op : llvm::make_early_inc_range(module)) {
    if (isa<DifferentiableTypeOp, ContextDefinitionOp>(op)) {
      op.erase();
    } else if (auto function = dyn_cast<FuncOp>(op)) {
      function.removeForwardDerivativeAttr();
      function.removeBackwardDerivativeAttr();
      function.removePrimalSubstituteAttr();
      function.removePropagatePassAttr();
      function.removeDerivativeAttr();
      function.removeCheckpointingAttr();
      function.removeDifferentiabilityAttr();
    }
  }
}

/// Removes the ops that change nothing but derivatives.
static void dropDerivativeMarks(FuncOp function) {
  function.walk([](Operation *op) {
    auto intrinsic = dyn_cast<IntrinsicOp>(op);
    if (intrinsic ? intrinsic.getIntrinsic() != Intrinsic::narrowGradient
                  : !isa<DetachOp>(op))
      return;
    op->replaceAllUsesWith(op->getOperands());
    op->erase();
  });
}

namespace {

class ModuleOptimizer {
public:
  ModuleOptimizer(ModuleOp module, OptimizePassOptions options, bool keepsRules)
      : module(module), options(options), keepsRules(keepsRules),
        symbols(module), effects(symbols), graph(module, symbols) {}

  LogicalResult run();

private:
  void findPinned();
  bool mayInline(FuncOp function) const;
  bool isWorthInlining(FuncOp function) const;
  bool isMovedToCaller(FuncOp function) const;
  LogicalResult growCallers(FuncOp function, uint64_t ops);
  LogicalResult planCopies(FuncOp function, bool hasForcedLoop);
  InlineAction takeAction(FuncOp callee);
  LogicalResult optimize(FuncOp function);

  ModuleOp module;
  OptimizePassOptions options;
  bool keepsRules;
  SymbolTable symbols;
  EffectAnalysis effects;
  /// Its call sites stay valid until their callers are optimized.
  CallGraph graph;
  /// The functions that must stay even if all their calls are inlined.
  DenseSet<Operation *> pinned;
  /// For each function that is inlined, how many more of its calls get a copy.
  /// A call after those takes the body itself.
  DenseMap<Operation *, size_t> pendingCopies;
  /// The ops that inlining will add to each function, and the total of those
  /// that required inlining adds.
  DenseMap<Operation *, uint64_t> growth;
  uint64_t requiredGrowth = 0;
};

} // namespace

void ModuleOptimizer::findPinned() {
  for (Operation &op : module) {
    forEachAttributeReference(
        &op, [&](StringAttr name) { pinned.insert(symbols.lookup(name)); });
    auto function = dyn_cast<FuncOp>(op);
    if (function && function.isRoot())
      pinned.insert(function);
  }
}

bool ModuleOptimizer::mayInline(FuncOp function) const {
  return !keepsRules || !function.hasDerivativeRules();
}

bool ModuleOptimizer::isWorthInlining(FuncOp function) const {
  if (options.requiredOnly || function.getInlining() == Inlining::Never)
    return false;
  ArrayRef<CallOp> sites = graph.getCallSites(function);
  size_t calls = sites.size();
  unsigned mostCalls = options.thorough ? thoroughAbsorbedCalls : absorbedCalls;
  unsigned mostOps = options.thorough ? thoroughCopiedOps : copiedOps;
  if (!options.keepFunctions &&
      graph.getEdges(getCaller(sites.back())).size() <= mostCalls &&
      (calls == 1 ||
       (!keepsRules && hasAtMostOps(function, mostOps / (calls - 1)))))
    return true;
  return hasAtMostOps(function,
                      signatureHolds(function, llvm::IsaPred<ArrayType>)
                          ? arrayFunctionOps
                          : tinyFunctionOps);
}

bool ModuleOptimizer::isMovedToCaller(FuncOp function) const {
  return graph.getCallSites(function).size() == 1 &&
         !pinned.contains(function) && mayInline(function) &&
         (isWorthInlining(function) || mustInline(function));
}

/// Adds `ops` to each caller of `function`, once for each call.
LogicalResult ModuleOptimizer::growCallers(FuncOp function, uint64_t ops) {
  for (FuncOp caller : llvm::map_range(graph.getCallSites(function), getCaller))
    if (failed(checkFunctionGrowth(caller, growth[caller] += ops)))
      return failure();
  return success();
}

/// Decides whether the calls of `function`, now optimized, are inlined.
LogicalResult ModuleOptimizer::planCopies(FuncOp function, bool hasForcedLoop) {
  size_t calls = graph.getCallSites(function).size();
  if (calls == 0 || !mayInline(function))
    return success();
  bool isRequired = hasForcedLoop || mustInline(function);
  if (!isRequired && !isWorthInlining(function))
    return success();
  uint64_t ops = 0;
  function.getBody().walk([&](Operation *) { ++ops; });
  // The last call takes a large body instead of copying it, to save memory.
  bool movesLast = ops > copiedOps && !pinned.contains(function);
  pendingCopies[function] = calls - movesLast;
  if (isRequired)
    requiredGrowth += ops * (calls - 1);
  return failure(failed(growCallers(function, ops)) ||
                 failed(checkModuleGrowth(function, requiredGrowth)));
}

InlineAction ModuleOptimizer::takeAction(FuncOp callee) {
  auto pending = pendingCopies.find(callee);
  if (pending == pendingCopies.end())
    return InlineAction::Keep;
  if (pending->second == 0)
    return InlineAction::Move;
  --pending->second;
  return InlineAction::Copy;
}

LogicalResult ModuleOptimizer::optimize(FuncOp function) {
  if (failed(inlineCalls(function, symbols, [&](CallOp, FuncOp callee) {
        return takeAction(callee);
      })))
    return failure();
  if (!keepsRules)
    dropDerivativeMarks(function);
  FailureOr<bool> mayBeForced =
      simplifyFully(function, effects,
                    options.requiredOnly ? UnrollPolicy::Forced
                    : options.thorough   ? UnrollPolicy::Long
                                         : UnrollPolicy::Short);
  if (failed(mayBeForced))
    return failure();

  if (!keepsRules && !options.requiredOnly)
    sinkIntoBranches(function, effects);

  // Inlining may make the trip count of a `[ForceUnroll]` loop constant.
  LoopOp forced = *mayBeForced ? findForcedLoop(function) : nullptr;
  if (forced && !keepsRules && pinned.contains(function))
    return reportForcedLoop(forced);
  return planCopies(function, /*hasForcedLoop=*/forced != nullptr);
}

LogicalResult ModuleOptimizer::run() {
  if (failed(graph.verifyAcyclic()))
    return failure();
  findPinned();

  SmallVector<FuncOp> functions = graph.getDefinitions();
  if (options.forAutodiff) {
    SmallVector<Operation *> roots;
    for (Operation &op : module)
      if (auto function = dyn_cast<FuncOp>(op);
          function ? function.isPendingDerivative()
                   : isa<DifferentiableTypeOp>(op))
        roots.push_back(&op);
    functions =
        CallGraph(roots, symbols, CallGraph::Follow::Rules).getDefinitions();
  }

  for (FuncOp function : functions) {
    bool isMoved = isMovedToCaller(function);
    if (isMoved)
      pendingCopies[function] = 0;
    if (failed(isMoved ? growCallers(function, growth.lookup(function))
                       : optimize(function)))
      return failure();
  }
  return success();
}

static void optimizeStatics(ModuleOp module) {
  SetVector<FuncOp> changed = localizeStatics(module);
  if (changed.empty())
    return;
  SymbolTable symbols(module);
  EffectAnalysis effects(symbols);
  for (FuncOp entryPoint : changed)
    simplify(entryPoint, effects);
  eraseDeadSymbols(module, /*dropParameters=*/false);
}

namespace {
struct Optimize : slangir::impl::OptimizePassBase<Optimize> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool keepsRules = awaitsAutodiff(module);
    if (forAutodiff && !keepsRules)
      return;
    if (!keepsRules)
      dropDerivativeRules(module);
    eraseDeadSymbols(module, /*dropParameters=*/false);
    OptimizePassOptions options = {requiredOnly, keepFunctions, forAutodiff,
                                   thorough};
    if (failed(ModuleOptimizer(module, options, keepsRules).run()))
      return signalPassFailure();
    eraseDeadSymbols(module, /*dropParameters=*/false);
    if (!keepsRules && !requiredOnly && !keepFunctions)
      optimizeStatics(module);
  }
};
} // namespace
