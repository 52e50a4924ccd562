// Alternates the simplifier's walk with the steps that give it more to fold.
//
// Each walk takes linear time, and another follows only after a change. Their
// number thus depends only on how deeply types and unrolled loops nest.

#include "../Exits/MergeExits.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "Simplifier.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::slangir;

/// The most extra walks to run only because the last one found work behind it.
static constexpr unsigned repeatedWalks = 4;

/// Removes the innermost loops that run once and can become branches.
static bool nestOnceLoops(FuncOp function) {
  ExitMap exits(function);
  bool changed = false;
  // Removing a loop may copy or erase exits from those around it.
  SmallPtrSet<Operation *, 8> stale;
  function.walk([&](LoopOp loop) {
    auto [breaks, continues] = exits.get(loop);
    if (stale.contains(loop) || !continues.empty() ||
        !canNestBreaks(loop, breaks))
      return;
    for (LoopOp outer = getEnclosingLoop(loop);
         outer && stale.insert(outer).second;)
      outer = getEnclosingLoop(outer);
    removeOnceLoop(loop, breaks);
    changed = true;
  });
  return changed;
}

static bool mayUnroll(const Findings &found, UnrollPolicy policy) {
  return (policy != UnrollPolicy::None && found.forcedLoops) ||
         (policy >= UnrollPolicy::Short && found.shortLoops);
}

FailureOr<bool> slangir::simplifyFully(FuncOp function, EffectAnalysis &effects,
                                       UnrollPolicy policy) {
  for (unsigned repeats = 0;;) {
    Findings found = Simplifier(function, effects).run();
    eliminateDeadCode(function, effects);
    bool changed = found.variables && promoteVariables(function);
    if (mayUnroll(found, policy)) {
      FailureOr<bool> unrolled = unrollLoops(function, policy);
      if (failed(unrolled))
        return failure();
      // Splitting must wait to see which indices have become constant.
      if (*unrolled)
        continue;
    }
    changed |= found.onceLoops && nestOnceLoops(function);
    changed |= found.aggregates && splitAggregates(function);
    if (!changed && (!found.unfinished || ++repeats > repeatedWalks))
      return found.forcedLoops;
  }
}

void slangir::simplify(FuncOp function, EffectAnalysis &effects) {
  (void)simplifyFully(function, effects, UnrollPolicy::None);
}

LogicalResult slangir::unrollForcedLoops(FuncOp function,
                                         EffectAnalysis &effects) {
  return simplifyFully(function, effects, UnrollPolicy::Forced);
}
