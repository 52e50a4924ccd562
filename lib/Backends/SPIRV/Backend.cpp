// The passes and the patterns that SPIR-V needs.

#include "../Backends.h"

#include "ShaderDialect/Target/SPIRV.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;
using namespace shader;

namespace {
struct SPIRVBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addInterfacePasses(pm, options);
    addMemoryPasses(pm, options);
    addPreparationPasses(pm, options);
    pm.addPass(createConvertToSPIRVPass({options.spirvMinorVersion,
                                         options.keepEntryPointName,
                                         options.capabilities.hasDemotion}));
  }

  void expandOperations(ModuleOp module) const override {
    RewritePatternSet patterns = getCommonPatterns(module.getContext());
    addFor<NegOp, AddOp, SubOp, MulOp, DivOp, SelectOp>(patterns, splitMatrix);
    add(patterns, expandAggregateSelect);
    apply(module, std::move(patterns));
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    return writeSPIRV(module, {options.debugInfo, assembly}, os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createSPIRVBackend() {
  return std::make_unique<SPIRVBackend>();
}
