// What compute and draw pipelines share: their stages and their parameters.

#ifndef SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H
#define SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H

#include "../Instrument/Monitor.h"
#include "Descriptors.h"

#include <deque>

namespace shader::runtime {

struct StageCode {
  llvm::StringRef entryPoint;
  llvm::StringRef binary;
  HostChoices &choices;
};

class VulkanPipeline : public Kernel {
public:
  explicit VulkanPipeline(VulkanDevice &device)
      : context(device.getContext()), objects(context),
        descriptors(device, objects, parameters), monitor(context) {
    parameters.size = sizeof(LaunchHeader);
  }

  llvm::Error launch(void *block, LaunchSize size,
                     const LaunchOptions &options) final;

protected:
  struct Stage {
    std::unique_ptr<Module> module;
    std::vector<VkSpecializationMapEntry> constantEntries;
    std::string constantBytes;
    VkSpecializationInfo constants = {};
    VkPipelineShaderStageCreateInfo info = {};
  };

  /// Reads `code`, adds its parameters and appends it to `stages`.
  llvm::Error addStage(const StageCode &code, spv::ExecutionModel model,
                       VkShaderStageFlagBits flag);
  /// Takes ownership of `pipeline`, or explains why the driver made none.
  llvm::Error adoptPipeline(VkResult result);
  /// Returns the device's time in milliseconds.
  virtual llvm::Expected<double> run(LaunchSize size) const = 0;

  Context &context;
  Objects objects;
  Descriptors descriptors;
  std::deque<Stage> stages;
  VkPipeline pipeline = nullptr;

private:
  llvm::Error specialize(Stage &stage, HostChoices &choices);

  Monitor monitor;
};

llvm::Expected<std::unique_ptr<Kernel>>
loadComputePipeline(VulkanDevice &device, const StageCode &code);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H
