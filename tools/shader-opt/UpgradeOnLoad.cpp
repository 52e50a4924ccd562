// MLIR's optimizer driver has no hook between parsing and the first pass, and
// `--pass-pipeline` replaces any pass that was added before it. So the upgrade
// runs from an instrumentation, ahead of whichever pass comes first.

#include "UpgradeOnLoad.h"

#include "ShaderDialect/Dialect/Format.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace {

struct UpgradeBeforeFirstPass : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    if (std::exchange(isDone, true))
      return;
    auto module = dyn_cast<ModuleOp>(op);
    if (failed(module ? slangir::upgradeModule(module) : verify(op)))
      signalPassFailure(pass);
  }

  bool isDone = false;
};

/// Gives an empty pipeline a first pass.
struct EmptyPass : PassWrapper<EmptyPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EmptyPass)

  void runOnOperation() override { markAllAnalysesPreserved(); }
};

} // namespace

void shader::upgradeOnLoad(MlirOptMainConfig &config) {
  auto setUp = [original = config](PassManager &pm) {
    if (failed(original.setupPassPipeline(pm)))
      return failure();
    if (pm.empty())
      pm.addPass(std::make_unique<EmptyPass>());
    pm.addInstrumentation(std::make_unique<UpgradeBeforeFirstPass>());
    return success();
  };
  config.verifyOnParsing(false).setPassPipelineSetupFn(setUp);
}
