// Reports what a target that runs only compute kernels lacks.

#include "Stages.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Dialect/TargetOps.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKKERNELSPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

static LogicalResult checkKernelOp(Operation *op, StringRef target) {
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](FuncOp function) -> LogicalResult {
        if (function.isDeclaration())
          return emitError(op->getLoc())
                 << "'" << function.getDisplayName() << "' has no definition";
        if (function.getStage().value_or(Stage::Compute) == Stage::Compute)
          return success();
        return emitError(op->getLoc())
               << target << " has only compute shaders, but '"
               << function.getDisplayName() << "' is a "
               << getStageInfo(*function.getStage()).name << " shader";
      })
      .Case([&](TargetCodeOp code) {
        return emitError(op->getLoc())
               << "cannot compile the target code '" << code.getText()
               << "' to " << target
               << ": it may only call a C math function or a common CUDA "
                  "built-in, with arguments that fit";
      })
      .Case([&](PreludeOp) {
        return emitError(op->getLoc())
               << target
               << " takes no prelude, since no C++ compiler takes "
                  "part; write that code in Slang";
      })
      .Case<AbortOp, AssemblyOp>([&](Operation *) {
        return emitError(op->getLoc())
               << target << " has no '" << op->getName().stripDialect() << "'";
      })
      .Case([&](IntrinsicOp intrinsic) -> LogicalResult {
        if (!intrinsic.getInfo().rereadsInput)
          return success();
        return emitError(op->getLoc())
               << target << " has no '" << intrinsic.getInfo().name << "'";
      })
      .Case(verifyAtomic)
      .Default([](Operation *) { return success(); });
}

namespace {
struct CheckKernels : slangir::impl::CheckKernelsPassBase<CheckKernels> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(selectTarget(module, targetName)))
      return signalPassFailure();
    const shader::TargetInfo &target = getTargetInfo(module);
    auto visit = [&](Operation *op) -> WalkResult {
      return checkKernelOp(op, target.displayName);
    };
    if (module.walk<WalkOrder::PreOrder>(visit).wasInterrupted() ||
        failed(verifyStages(module, SymbolTable(module), target)))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
