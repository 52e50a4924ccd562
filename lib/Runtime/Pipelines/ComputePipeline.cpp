// Dispatches a compute shader.

#include "Pipeline.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

class ComputePipeline : public Pipeline {
public:
  using Pipeline::Pipeline;

  Error build(ArrayRef<Shader> shaders) override;
  Expected<double> launch(LaunchSize size) const override;
};

} // namespace

Error ComputePipeline::build(ArrayRef<Shader> shaders) {
  if (Error error = addStage(shaders.front(), spv::ExecutionModel::GLCompute,
                             VK_SHADER_STAGE_COMPUTE_BIT))
    return error;
  if (Error error = parameters.finish())
    return error;
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = stages.front().info,
      .layout = parameters.getLayout()};
  return adoptPipeline(vkCreateComputePipelines(device.get(), nullptr, 1, &info,
                                                nullptr, &pipeline));
}

Expected<double> ComputePipeline::launch(LaunchSize size) const {
  for (auto [groups, limit] :
       zip_equal(size, device.getLimits().maxComputeWorkGroupCount))
    if (groups > limit)
      return createStringError(
          "cannot dispatch " + Twine(groups) + " groups of '" + name +
          "' along one axis: the device's limit is " + Twine(limit));
  return device.run(
      [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        parameters.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
        vkCmdDispatch(commands, size[0], size[1], size[2]);
      },
      "dispatch '" + name + "'");
}

std::unique_ptr<Pipeline>
shader::runtime::createComputePipeline(Resources &resources) {
  return std::make_unique<ComputePipeline>(resources);
}
