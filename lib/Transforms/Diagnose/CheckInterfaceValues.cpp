// Reports the use of an interface variable that is unassigned on some path. It
// has no dynamic type there, so a call would dispatch to an arbitrary one.

#include "ShaderDialect/Transforms/Diagnose/ForwardFlow.h"

#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKINTERFACEVALUESPASS
#include "ShaderDialect/Transforms/Diagnose/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::diagnose;

static bool holdsInterfaceValue(VarOp var) {
  return var &&
         isa<ExistentialType>(cast<RefType>(var.getType()).getValueType());
}

namespace {
/// A variable's bit is set if it may still be unassigned.
class UnassignedFlow : public ForwardFlow {
public:
  /// The first use of each variable that may come too early.
  llvm::MapVector<Value, Operation *> earlyUses;

private:
  void visit(Operation *op) override {
    if (auto var = dyn_cast<VarOp>(op); holdsInterfaceValue(var))
      return set(var);
    for (Value operand : op->getOperands()) {
      if (!holdsInterfaceValue(operand.getDefiningOp<VarOp>()))
        continue;
      if (!isa<LoadOp>(op))
        set(operand, false);
      // Only copying the value is allowed, since the copy may never be used.
      else if (test(operand) &&
               !llvm::all_of(op->getUsers(),
                             llvm::IsaPred<StoreOp, ConstructOp, InsertOp>))
        earlyUses.try_emplace(operand, op);
    }
  }
};

struct CheckInterfaceValues
    : slangir::impl::CheckInterfaceValuesPassBase<CheckInterfaceValues> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    DenseSet<Location> reported;
    for (FuncOp function : getDefinedFunctions(getOperation())) {
      if (!containsOp<VarOp>(function, holdsInterfaceValue))
        continue;
      UnassignedFlow flow;
      flow.run(function);
      for (auto [variable, use] : flow.earlyUses)
        if (reported.insert(use->getLoc()).second)
          emitError(use->getLoc())
              << "this interface variable is not assigned on every path, so it "
                 "may have no type here";
    }
    if (!reported.empty())
      signalPassFailure();
  }
};
} // namespace
