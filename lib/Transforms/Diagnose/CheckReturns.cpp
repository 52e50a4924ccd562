// Reports the functions that may reach their end without returning a value.

#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"

#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Warnings.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKRETURNSPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;

static bool mayLackResult(FuncOp function) {
  struct Search : ForwardFlow {
    void visit(Operation *op) override { isReached |= op == end; }
    UnreachableOp end;
    bool isReached = false;
  } search;
  search.end = dyn_cast<UnreachableOp>(function.getBody().front().back());
  if (search.end && search.end.getMissingReturn())
    search.run(function);
  return search.isReached;
}

namespace {
struct CheckReturns : slangir::impl::CheckReturnsPassBase<CheckReturns> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    for (FuncOp function : getDefinedFunctions(getOperation())) {
      if (!mayLackResult(function))
        continue;
      if (!required) {
        emitNumberedWarning(function.getLoc(), 41010)
            << "'" << function.getDisplayName()
            << "' does not return a value on every path";
        continue;
      }
      emitError(function.getLoc())
          << "'" << function.getDisplayName()
          << "' must return a value on every path for this target";
      signalPassFailure();
    }
  }
};
} // namespace
