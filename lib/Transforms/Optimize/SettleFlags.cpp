// Splits a loop where the flags that it carries have become true for good.
//
// An adjoint that a reversed loop carries has a mask, which says whether
// anything has flowed into it yet. Most are true after one iteration, but each
// still costs a select wherever two adjoints meet. So a copy of the loop runs
// first, for one iteration at most:
//
//     while (more) {               while (more && !flag) { body; flag = true }
//       body; flag = true     =>   while (more) { body with a true flag }
//     }

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_SETTLEFLAGSPASS
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// A second copy of the body must remove this many selects, and one for each so
/// many of its ops.
static constexpr size_t fewestSelects = 8, opsPerSelect = 20;

/// The arguments that are true in every iteration but the first.
static SmallVector<BlockArgument> findFlags(const StructuredLoop &loop) {
  return llvm::filter_to_vector(
      loop.getLoop().getBody()->getArguments(), [&](BlockArgument argument) {
        Value next = loop.getContinue().getValues()[argument.getArgNumber()];
        return argument.getType().isInteger(1) && getConstantInteger(next) == 1;
      });
}

static size_t countSettledSelects(ArrayRef<BlockArgument> flags) {
  SetVector<Value> settled(flags.begin(), flags.end());
  size_t selects = 0;
  for (size_t next = 0; next < settled.size(); ++next)
    for (OpOperand &use : settled[next].getUses()) {
      if (auto either = dyn_cast<OrOp>(use.getOwner()))
        settled.insert(either);
      selects += isa<SelectOp>(use.getOwner()) && use.getOperandNumber() == 0;
    }
  return selects;
}

static bool isWorthSplitting(LoopOp loop, ArrayRef<BlockArgument> flags,
                             EffectAnalysis &effects) {
  size_t selects = countSettledSelects(flags), ops = 0, exits = 0, loops = 0;
  if (selects < fewestSelects)
    return false;
  loop.getBody()->walk([&](Operation *op) {
    ++ops;
    exits += isa<LoopExitOpInterface, ReturnOp>(op);
    loops += isa<LoopOp>(op);
  });
  // Lanes may reach the second loop at different iterations, which would spoil
  // wave operations and the sums of atomics.
  Effects all = effects.getEffects(loop);
  return selects * opsPerSelect >= ops && loops == 0 && exits == 2 &&
         all.isRemovable() && !all.convergent;
}

static void split(const StructuredLoop &view, ArrayRef<BlockArgument> flags) {
  LoopOp loop = view.getLoop();
  ImplicitLocOpBuilder b(withoutValueNames(loop.getLoc()), loop);
  Value truth = createInteger(b, b.getLoc(), b.getI1Type(), 1);
  auto first = LoopOp::create(b, loop.getInits().getTypes(), loop.getInits());
  first.getRegion().takeBody(loop.getRegion());
  IRMapping mapping;
  first.getRegion().cloneInto(&loop.getRegion(), mapping);
  loop->setOperands(first.getResults());

  IfOp test = view.getTest();
  b.setInsertionPoint(test);
  Value settled = truth;
  for (BlockArgument flag : flags)
    settled = AndOp::create(b, settled, flag);
  test.getConditionMutable().assign(
      AndOp::create(b, test.getCondition(), NotOp::create(b, settled)));
  view.getBreak()->setOperands(first.getBody()->getArguments());

  Operation *secondTest = mapping.lookup(test.getOperation());
  for (BlockArgument flag : flags)
    mapping.lookup(flag).replaceUsesWithIf(truth, [&](OpOperand &use) {
      return secondTest->isBeforeInBlock(
          loop.getBody()->findAncestorOpInBlock(*use.getOwner()));
    });
}

namespace {
struct SettleFlags : slangir::impl::SettleFlagsPassBase<SettleFlags> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    EffectAnalysis effects(symbols);
    getOperation().walk([&](LoopOp loop) {
      std::optional<StructuredLoop> view = StructuredLoop::match(loop);
      if (!view)
        return;
      SmallVector<BlockArgument> flags = findFlags(*view);
      if (isWorthSplitting(loop, flags, effects))
        split(*view, flags);
    });
  }
};
} // namespace
