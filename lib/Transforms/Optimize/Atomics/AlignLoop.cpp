// Makes the lanes of a subgroup count down together.
//
// Reverse mode runs a loop backwards from each lane's own last iteration, so
// lanes with different trip counts would never add to one address together:
//
//     for (i = n; i > 0;)          for (i = n, k = WaveActiveMax(n); k > 0;
//     --k)
//       body(--i)            =>      if (i >= k) body(i = k - 1)
//
// The loop and the index of its body are then uniform.

#include "AlignLoop.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Accumulation.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

/// Whether it is safe for a lane to skip iterations. It is not if a lane can
/// leave early, since the others might wait for a count that it never reaches.
static bool canWait(const StructuredLoop &loop, EffectAnalysis &effects) {
  unsigned exits = 0;
  forEachLeavingExit(*loop.getLoop().getBody(),
                     [&](Operation *, unsigned) { ++exits; });
  bool returns = containsOp(loop.getLoop(), llvm::IsaPred<ReturnOp>);
  return exits == 2 && !returns &&
         !effects.getEffects(loop.getLoop()).convergent &&
         llvm::all_of(loop.getHeader(), [&](Operation &op) {
           return effects.getOwnEffects(&op).isPure();
         });
}

void slangir::alignCountdown(LoopOp loop, EffectAnalysis &effects) {
  std::optional<StructuredLoop> view = StructuredLoop::match(loop);
  BlockArgument count = view ? view->getCountdown() : nullptr;
  if (!count)
    return;
  Value start = loop.getInits()[count.getArgNumber()];
  if (getConstant(start) || !canWait(*view, effects))
    return;

  Location loc = withoutValueNames(loop.getLoc());
  OpBuilder builder(loop);
  Value highest = IntrinsicOp::create(builder, loc, start.getType(),
                                      Intrinsic::WaveActiveMax, start)
                      .getResult(0);
  highest.getDefiningOp()->setAttr(anyLanesAttrName, builder.getUnitAttr());
  Value one = createInteger(builder, loc, start.getType(), 1);
  Value front = appendCarried(loop, highest, builder.getStringAttr("front"));

  ContinueOp next = view->getContinue();
  appendOperands(next, front);

  IfOp test = view->getTest();
  for (Operation &op :
       llvm::make_range(std::next(test->getIterator()), loop.getBody()->end()))
    op.walk([&](Operation *user) { user->replaceUsesOfWith(count, front); });
  builder.setInsertionPoint(test);
  Operation *more = builder.clone(*view->getCondition().getDefiningOp());
  more->setOperand(0, front);
  test.getConditionMutable().assign(more->getResult(0));
  builder.setInsertionPointAfter(test);
  view->runOnlyIf(
      CompareOp::create(builder, loc, Predicate::GreaterEqual, count, front));
  builder.setInsertionPoint(next);
  next->setOperand(next->getNumOperands() - 1,
                   SubOp::create(builder, loc, front, one));
}
