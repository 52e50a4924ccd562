// The passes and the patterns that PTX needs.

#include "../Backends.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

namespace {
struct PTXBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addNativePasses(pm, options);
  }

  void expandOperations(ModuleOp module) const override {
    expansions::reduceToPrimitives(module);
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    return emitError(module.getLoc(), "PTX cannot be written yet");
  }
};
} // namespace

std::unique_ptr<Backend> shader::createPTXBackend() {
  return std::make_unique<PTXBackend>();
}
