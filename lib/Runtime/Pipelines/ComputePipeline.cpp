// Dispatches a compute shader.

#include "Pipeline.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

class ComputePipeline : public VulkanPipeline {
public:
  using VulkanPipeline::VulkanPipeline;

  Error build(const StageCode &code);

private:
  Expected<double> run(LaunchSize size) const override;
};

} // namespace

Error ComputePipeline::build(const StageCode &code) {
  if (Error error = addStage(code, spv::ExecutionModel::GLCompute,
                             VK_SHADER_STAGE_COMPUTE_BIT))
    return error;
  workgroupSize = stages.front().module->getWorkgroupSize();
  if (Error error = descriptors.finish())
    return error;
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = stages.front().info,
      .layout = descriptors.getLayout()};
  return adoptPipeline(vkCreateComputePipelines(context.get(), nullptr, 1,
                                                &info, nullptr, &pipeline));
}

Expected<double> ComputePipeline::run(LaunchSize size) const {
  if (Error error = checkGroups(
          getName(), size,
          std::to_array(context.getLimits().maxComputeWorkGroupCount)))
    return error;
  return context.run(
      [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        descriptors.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
        vkCmdDispatch(commands, size[0], size[1], size[2]);
      },
      "dispatch '" + getName() + "'");
}

Expected<std::unique_ptr<Kernel>>
shader::runtime::loadComputePipeline(VulkanDevice &device,
                                     const StageCode &code) {
  auto pipeline = std::make_unique<ComputePipeline>(device);
  if (Error error = pipeline->build(code))
    return error;
  return pipeline;
}
