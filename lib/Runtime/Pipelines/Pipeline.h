// What compute and draw pipelines share: their stages and their parameters.

#ifndef SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H
#define SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H

#include "../Instrument/Monitor.h"
#include "Parameters.h"

#include <deque>

namespace shader::runtime {

class Pipeline {
public:
  explicit Pipeline(Resources &resources)
      : resources(resources), device(resources.getDevice()),
        parameters(resources), monitor(device) {}
  virtual ~Pipeline() = default;

  virtual llvm::Error build(llvm::ArrayRef<Shader> shaders) = 0;
  virtual llvm::Expected<double> launch(LaunchSize size) const = 0;
  /// To be called after each launch.
  llvm::Error collectReports() const { return monitor.collect(name); }

  PipelineInputs inputs;

protected:
  struct Stage {
    std::unique_ptr<Module> module;
    std::vector<VkSpecializationMapEntry> constantEntries;
    std::string constantBytes;
    VkSpecializationInfo constants = {};
    VkPipelineShaderStageCreateInfo info = {};
  };

  /// Reads `shader`, binds its parameters and appends it to `stages`.
  llvm::Error addStage(const Shader &shader, spv::ExecutionModel model,
                       VkShaderStageFlagBits flag);
  /// Takes ownership of `pipeline`, or explains why the driver made none.
  llvm::Error adoptPipeline(VkResult result);

  Resources &resources;
  Context &device;
  Parameters parameters;
  std::deque<Stage> stages;
  /// The entry points, for messages.
  std::string name;
  VkPipeline pipeline = nullptr;

private:
  llvm::Error specialize(Stage &stage);

  Monitor monitor;
};

std::unique_ptr<Pipeline> createComputePipeline(Resources &resources);
std::unique_ptr<Pipeline> createDrawPipeline(Resources &resources);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_PIPELINES_PIPELINE_H
