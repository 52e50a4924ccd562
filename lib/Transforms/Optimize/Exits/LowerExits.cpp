// Rewrites the exits that some target lacks.

#include "CrossingExits.h"
#include "MergeExits.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;

/// The outermost switch between `exit` and its loop, or null.
static Operation *getCrossedSwitch(BreakOp exit) {
  Operation *crossed = nullptr;
  for (Operation *op = exit->getParentOp(); !isa<LoopOp>(op);
       op = op->getParentOp())
    if (isa<SwitchOp>(op))
      crossed = op;
  return crossed;
}

/// In the targets, a `break` within a switch would leave only the switch.
static void breakAfter(Operation *crossed, ArrayRef<Operation *> breaks,
                       ConstantPool &pool) {
  OpBuilder builder(crossed->getNextNode());
  Location loc = withoutValueNames(crossed->getLoc());
  ExitOutcome outcome = confineExits(crossed, breaks, pool);
  createGuard(builder, loc, outcome.exited);
  BreakOp::create(builder, loc, outcome.values);
}

static void lowerSwitchBreaks(FuncOp function, ConstantPool &pool) {
  llvm::MapVector<Operation *, OpList> crossings;
  function.walk([&](BreakOp exit) {
    if (Operation *crossed = getCrossedSwitch(exit))
      crossings[crossed].push_back(exit);
  });
  for (auto &[crossed, breaks] : crossings)
    breakAfter(crossed, breaks, pool);
}

void slangir::lowerExits(FuncOp function) {
  ConstantPool pool(function.front());
  lowerCrossingExits(function, pool, /*returns=*/false);
  lowerSwitchBreaks(function, pool);
}
