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
    bool namesVulkanModel =
        llvm::any_of(options.capabilityNames, [](StringRef name) {
          return name == "vk_mem_model" ||
                 name == "SPV_KHR_vulkan_memory_model" ||
                 name.starts_with("spvVulkanMemoryModel");
        });
    pm.addPass(createConvertToSPIRVPass(
        {.minorVersion = options.spirvMinorVersion,
         .keepEntryPointName = options.keepEntryPointName,
         .demote = options.capabilities.hasDemotion,
         .vulkanMemoryModel = namesVulkanModel,
         .resourceHeapStride = options.resourceHeapStride,
         .samplerHeapStride = options.samplerHeapStride,
         .unifiedHeapStride = options.unifiedHeapStride}));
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
