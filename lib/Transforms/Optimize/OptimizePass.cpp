// Inlines and simplifies a module's functions, callees first.
//
// Each function may grow the module by a bounded amount, unless the targets
// need it inlined. A function whose one call will be inlined is simplified only
// as part of its caller, which keeps a deep chain linear. Growth is charged to
// the callers once a function's size is known, before anything is copied.

#include "CallOrder.h"
#include "Inline.h"
#include "ShaderDialect/Dialect/AutodiffOps.h"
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

/// The most ops of a function that is inlined for being hardly more than its
/// call, and of one that is inlined so that its arrays are not copied.
static constexpr unsigned tinyFunctionOps = 10;
static constexpr unsigned arrayFunctionOps = 1024;
/// The most ops that the further copies of any other function may add.
static constexpr unsigned copiedOps = 1024;
/// A function with more calls than this is not grown by all its callees, since
/// every later pass slows down once a function outgrows the cache.
static constexpr unsigned absorbedCalls = 64;

static bool hasAtMostOps(FuncOp function, unsigned limit) {
  unsigned count = 0;
  return !function
              .walk([&](Operation *) {
                return WalkResult(success(++count <= limit));
              })
              .wasInterrupted();
}

static bool signatureHolds(FuncOp function, function_ref<bool(Type)> matches) {
  auto holds = [&](Type type) { return holdsType(type, matches); };
  return llvm::any_of(function.getArgumentTypes(), holds) ||
         llvm::any_of(function.getResultTypes(), holds);
}

/// Whether `function` must see the entry point's inputs themselves.
static bool rereadsInputs(FuncOp function) {
  return function
      .walk([](IntrinsicOp op) {
        return WalkResult(failure(op.getInfo().rereadsInput));
      })
      .wasInterrupted();
}

/// Whether the source or the targets ask that `function` be inlined.
static bool mustInline(FuncOp function) {
  return function.getInlining() == Inlining::Always ||
         signatureHolds(function, needsOrigin) || rereadsInputs(function);
}

/// Removes what only steers autodiff.
static void dropDerivativeRules(ModuleOp module) {
  for (Operation &op : llvm::make_early_inc_range(module)) {
    if (isa<DifferentiableTypeOp>(op)) {
      op.erase();
    } else if (auto function = dyn_cast<FuncOp>(op)) {
      function.removeForwardDerivativeAttr();
      function.removeBackwardDerivativeAttr();
      function.removePrimalSubstituteAttr();
      function.removeDerivativeAttr();
      function.removeCheckpointingAttr();
      function.removeDifferentiabilityAttr();
    }
  }
}

static void dropDetaches(FuncOp function) {
  function.walk([](DetachOp detach) {
    detach.replaceAllUsesWith(detach.getInput());
    detach.erase();
  });
}

namespace {

class ModuleOptimizer {
public:
  ModuleOptimizer(ModuleOp module, OptimizePassOptions options, bool keepsRules)
      : module(module), options(options), keepsRules(keepsRules),
        symbols(module), effects(symbols) {}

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
  CallOrder order;
  /// The functions that must outlive their calls.
  DenseSet<Operation *> pinned;
  /// For each function that is inlined, how many more of its calls get a copy.
  /// A call after those takes the body itself.
  DenseMap<Operation *, size_t> pendingCopies;
  /// The ops that inlining will add to each function, and must add in all.
  DenseMap<Operation *, uint64_t> growth;
  uint64_t requiredGrowth = 0;
};

} // namespace

void ModuleOptimizer::findPinned() {
  for (Operation &op : module) {
    forEachAttributeReference(
        &op, [&](StringAttr name) { pinned.insert(symbols.lookup(name)); });
    auto function = dyn_cast<FuncOp>(op);
    if (function && (function.getStage() || function.getExported()))
      pinned.insert(function);
  }
}

bool ModuleOptimizer::mayInline(FuncOp function) const {
  return !keepsRules || !function.hasDerivativeRules();
}

bool ModuleOptimizer::isWorthInlining(FuncOp function) const {
  if (options.requiredOnly || function.getInlining() == Inlining::Never)
    return false;
  size_t calls = order.getCallers(function).size();
  if (!options.keepFunctions &&
      order.siblingCounts.lookup(function) <= absorbedCalls &&
      (calls == 1 ||
       (!keepsRules && hasAtMostOps(function, copiedOps / (calls - 1)))))
    return true;
  return hasAtMostOps(function,
                      signatureHolds(function, llvm::IsaPred<ArrayType>)
                          ? arrayFunctionOps
                          : tinyFunctionOps);
}

bool ModuleOptimizer::isMovedToCaller(FuncOp function) const {
  return order.getCallers(function).size() == 1 && !pinned.contains(function) &&
         mayInline(function) &&
         (isWorthInlining(function) || mustInline(function));
}

/// Adds `ops` to each caller of `function`, once for each call.
LogicalResult ModuleOptimizer::growCallers(FuncOp function, uint64_t ops) {
  for (FuncOp caller : order.getCallers(function))
    if (failed(checkFunctionGrowth(caller, growth[caller] += ops)))
      return failure();
  return success();
}

/// Decides whether the calls of `function`, now optimized, are inlined.
LogicalResult ModuleOptimizer::planCopies(FuncOp function, bool hasForcedLoop) {
  size_t calls = order.getCallers(function).size();
  if (calls == 0 || !mayInline(function))
    return success();
  bool isRequired = hasForcedLoop || mustInline(function);
  if (!isRequired && !isWorthInlining(function))
    return success();
  uint64_t ops = 0;
  function.getBody().walk([&](Operation *) { ++ops; });
  // Otherwise each level of a tree of large calls would stay in memory.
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
    dropDetaches(function);
  FailureOr<bool> mayBeForced = simplifyFully(
      function, effects,
      options.requiredOnly ? UnrollPolicy::Forced : UnrollPolicy::Short);
  if (failed(mayBeForced))
    return failure();

  if (!keepsRules && !options.requiredOnly)
    sinkIntoBranches(function, effects);

  // A caller's arguments may tell how often a forced loop runs.
  LoopOp forced = *mayBeForced ? findForcedLoop(function) : nullptr;
  if (forced && !keepsRules && pinned.contains(function))
    return reportForcedLoop(forced);
  return planCopies(function, /*hasForcedLoop=*/forced != nullptr);
}

LogicalResult ModuleOptimizer::run() {
  auto all = CallOrder::compute(
      llvm::to_vector_of<Operation *>(module.getOps<FuncOp>()), symbols,
      /*followRules=*/false);
  if (failed(all))
    return failure();
  order = std::move(*all);
  findPinned();

  if (options.forAutodiff) {
    SmallVector<Operation *> roots;
    for (Operation &op : module)
      if (isPendingDerivative(op) || isa<DifferentiableTypeOp>(op))
        roots.push_back(&op);
    auto needed = CallOrder::compute(roots, symbols, /*followRules=*/true);
    order.functions = std::move(needed->functions);
  }
  for (FuncOp function : order.functions) {
    bool isMoved = isMovedToCaller(function);
    if (isMoved)
      pendingCopies[function] = 0;
    if (failed(isMoved ? growCallers(function, growth.lookup(function))
                       : optimize(function)))
      return failure();
  }
  return success();
}

namespace {
struct Optimize : slangir::impl::OptimizePassBase<Optimize> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool keepsRules = llvm::any_of(module, isPendingDerivative);
    if (forAutodiff && !keepsRules)
      return;
    if (!keepsRules)
      dropDerivativeRules(module);
    eraseDeadSymbols(module, /*dropParameters=*/false);
    OptimizePassOptions options = {requiredOnly, keepFunctions, forAutodiff};
    if (failed(ModuleOptimizer(module, options, keepsRules).run()))
      return signalPassFailure();
    eraseDeadSymbols(module, /*dropParameters=*/false);
  }
};
} // namespace
