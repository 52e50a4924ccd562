// The passes and the patterns that CPU needs.

#include "../Backends.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

namespace {
struct CPUBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addNativePasses(pm, options);
  }

  void expandOperations(ModuleOp module) const override {
    expansions::reduceToPrimitives(module);
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    return emitError(module.getLoc(), "CPU cannot be written yet");
  }
};
} // namespace

std::unique_ptr<Backend> shader::createCPUBackend() {
  return std::make_unique<CPUBackend>();
}
