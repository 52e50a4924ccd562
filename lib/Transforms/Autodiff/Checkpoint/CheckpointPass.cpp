// Checkpoints the backward derivatives that `slangir-differentiate` left.

#include "ShaderDialect/Transforms/Autodiff/Passes.h"

#include "Checkpoint.h"
#include "Residuals.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CHECKPOINTPASS
#include "ShaderDialect/Transforms/Autodiff/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::autodiff;

namespace {
struct CheckpointPass : slangir::impl::CheckpointPassBase<CheckpointPass> {
  using Base::Base;
  void runOnOperation() override;
};
} // namespace

void CheckpointPass::runOnOperation() {
  ModuleOp module = getOperation();
  std::optional<Context> context;
  CheckpointReport report;
  bool isAllReported = true;
  for (FuncOp function : module.getOps<FuncOp>()) {
    DerivativeAttr derivative = function.getDerivativeAttr();
    auto markers = function.getOps<ReverseSweepOp>();
    if (markers.empty()) {
      isAllReported &=
          !derivative || derivative.getMode() == DerivativeMode::Forward;
      continue;
    }
    if (!context)
      context.emplace(module);
    FailureOr<Reversal> reversal = connectResiduals(*markers.begin());
    if (failed(reversal))
      return signalPassFailure();
    FailureOr<Checkpoints> checkpoints =
        placeCheckpoints(*context, *reversal, tapeBudget);
    if (failed(checkpoints))
      return signalPassFailure();
    FuncOp primal =
        derivative ? context->resolve(derivative.getPrimal()) : nullptr;
    report.add(primal ? primal : function, std::move(*checkpoints));
  }
  if (reportCheckpoints && context && !report.emit() && isAllReported)
    report.emitNone(module.getLoc());
}
