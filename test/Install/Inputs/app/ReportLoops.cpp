// A pass for `shader-opt --load-pass-plugin`, which points out every loop.

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {
struct ReportLoops : PassWrapper<ReportLoops, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReportLoops)

  StringRef getArgument() const override { return "report-loops"; }

  void runOnOperation() override {
    getOperation()->walk([](slangir::LoopOp loop) {
      emitRemark(loop.getLoc())
          << "a loop in "
          << loop->getParentOfType<slangir::FuncOp>().getDisplayName();
    });
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "ReportLoops", "1",
          [] { PassRegistration<ReportLoops>(); }};
}
