// Traces rays. The miss shaders, the hit groups and the callable shaders each
// make a table, in the order that they are given.

#include "VulkanSteps.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

/// In the order that `vkCmdTraceRaysKHR` takes them.
enum ShaderTable : uint8_t { Generators, Misses, HitGroups, Callables };

using ShaderGroup = VkRayTracingShaderGroupCreateInfoKHR;

struct RayStage {
  spv::ExecutionModel model;
  VkShaderStageFlagBits flag;
  ShaderTable table;
  uint32_t ShaderGroup::*slot = &ShaderGroup::generalShader;
};

class RayPipeline : public VulkanPipeline {
public:
  explicit RayPipeline(Resources &resources)
      : VulkanPipeline(static_cast<VulkanDevice &>(resources.getDevice())),
        resources(resources), limits(context.getFeatures().getRayLimits()) {}

  Error build(HostChoices &choices, ArrayRef<Shader> shaders,
              std::vector<size_t> &parameterEnds);

private:
  Expected<double> run(LaunchSize size) const override;
  Error addShader(HostChoices &choices, const Shader &shader);
  Error createPipeline();
  Error allocateTables();
  Expected<std::string> getRecord(const ShaderGroup &group) const;
  Error writeTables() const;

  Resources &resources;
  const VkPhysicalDeviceRayTracingPipelinePropertiesKHR &limits;
  std::vector<ShaderGroup> groups;
  /// The groups in each table.
  std::array<std::vector<uint32_t>, 4> tables;
  std::array<VkStridedDeviceAddressRegionKHR, 4> regions = {};
  /// The driver's handle for each group.
  std::string handles;
  std::unique_ptr<VulkanBuffer> memory;
};

} // namespace

/// Null unless `shader` is a ray-tracing shader.
static const RayStage *findRayStage(const Shader &shader) {
  using enum spv::ExecutionModel;
  static constexpr RayStage rayStages[] = {
      {RayGenerationKHR, VK_SHADER_STAGE_RAYGEN_BIT_KHR, Generators},
      {MissKHR, VK_SHADER_STAGE_MISS_BIT_KHR, Misses},
      {CallableKHR, VK_SHADER_STAGE_CALLABLE_BIT_KHR, Callables},
      {ClosestHitKHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, HitGroups,
       &ShaderGroup::closestHitShader},
      {AnyHitKHR, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, HitGroups,
       &ShaderGroup::anyHitShader},
      {IntersectionKHR, VK_SHADER_STAGE_INTERSECTION_BIT_KHR, HitGroups,
       &ShaderGroup::intersectionShader}};
  for (const RayStage &stage : rayStages)
    if (expectedToOptional(
            Module::read(shader.binary, shader.entryPoint, stage.model)))
      return &stage;
  return nullptr;
}

Error RayPipeline::addShader(HostChoices &choices, const Shader &shader) {
  auto refuse = [&](StringRef reason) {
    return createStringError("'" + shader.entryPoint + "' " + reason);
  };
  const RayStage *stage = findRayStage(shader);
  if (!stage)
    return refuse("is no ray-tracing shader");
  if ((stage->table == Generators) != stages.empty())
    return refuse(stages.empty()
                      ? "comes first, so it must be a ray generation shader"
                      : "is a second ray generation shader");
  bool isHit = stage->table == HitGroups;
  if (!shader.joinsHitGroup) {
    tables[stage->table].push_back(groups.size());
    groups.push_back(
        {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
         .type = isHit
                     ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                     : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
         .generalShader = VK_SHADER_UNUSED_KHR,
         .closestHitShader = VK_SHADER_UNUSED_KHR,
         .anyHitShader = VK_SHADER_UNUSED_KHR,
         .intersectionShader = VK_SHADER_UNUSED_KHR});
  } else if (!isHit || groups.back().generalShader != VK_SHADER_UNUSED_KHR ||
             groups.back().*stage->slot != VK_SHADER_UNUSED_KHR) {
    return refuse("cannot join that group; a hit group has one closest-hit, "
                  "one any-hit and one intersection shader at most");
  }
  groups.back().*stage->slot = stages.size();
  if (stage->slot == &ShaderGroup::intersectionShader)
    groups.back().type =
        VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR;
  resources.beginShader(shader);
  return addStage({shader.entryPoint, shader.binary, choices}, stage->model,
                  stage->flag);
}

Error RayPipeline::createPipeline() {
  // Each level takes its own room on every thread's stack.
  constexpr uint32_t deepestTrace = 8;
  std::vector<VkPipelineShaderStageCreateInfo> stageInfos;
  for (const Stage &stage : stages)
    stageInfos.push_back(stage.info);
  VkRayTracingPipelineCreateInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
      .stageCount = static_cast<uint32_t>(stageInfos.size()),
      .pStages = stageInfos.data(),
      .groupCount = static_cast<uint32_t>(groups.size()),
      .pGroups = groups.data(),
      .maxPipelineRayRecursionDepth =
          std::min(limits.maxRayRecursionDepth, deepestTrace),
      .layout = descriptors.getLayout()};
  if (Error error = adoptPipeline(
          DEVICE_FUNCTION(context, vkCreateRayTracingPipelinesKHR)(
              context.get(), nullptr, nullptr, 1, &info, nullptr, &pipeline)))
    return error;
  handles.resize(groups.size() * limits.shaderGroupHandleSize);
  return check(DEVICE_FUNCTION(context, vkGetRayTracingShaderGroupHandlesKHR)(
                   context.get(), pipeline, 0, groups.size(), handles.size(),
                   handles.data()),
               "find the shaders of '" + getName() + "'");
}

Error RayPipeline::allocateTables() {
  // A trace can name so many hit groups. Those that are not given do nothing.
  constexpr size_t leastRecords = 17;
  size_t longest = 0;
  for (size_t stage = 0; stage < stages.size(); ++stage)
    longest = std::max(longest, descriptors.getShaderRecord(stage).size());
  uint64_t stride = alignTo(limits.shaderGroupHandleSize + longest,
                            limits.shaderGroupBaseAlignment);
  if (Error error = checkLimit("a shader record takes", stride, "bytes",
                               limits.maxShaderGroupStride))
    return error;
  uint64_t size = 0;
  for (auto [table, region] : enumerate(regions)) {
    size_t count =
        table == Generators ? 1 : std::max(tables[table].size(), leastRecords);
    region = {size, stride, count * stride};
    size += region.size;
  }
  if (Error error =
          VulkanBuffer::create(context, size + limits.shaderGroupBaseAlignment,
                               VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR)
              .moveInto(memory))
    return error;
  for (VkStridedDeviceAddressRegionKHR &region : regions)
    region.deviceAddress +=
        alignTo(memory->getAddress(), limits.shaderGroupBaseAlignment);
  return Error::success();
}

Error RayPipeline::build(HostChoices &choices, ArrayRef<Shader> shaders,
                         std::vector<size_t> &parameterEnds) {
  for (const Shader &shader : shaders) {
    if (Error error = addShader(choices, shader))
      return error;
    parameterEnds.push_back(parameters.members.size());
  }
  if (Error error = descriptors.finish())
    return error;
  if (Error error = createPipeline())
    return error;
  return allocateTables();
}

Expected<std::string> RayPipeline::getRecord(const ShaderGroup &group) const {
  StringRef record;
  for (uint32_t stage : {group.generalShader, group.closestHitShader,
                         group.anyHitShader, group.intersectionShader}) {
    StringRef own =
        stage == VK_SHADER_UNUSED_KHR ? "" : descriptors.getShaderRecord(stage);
    if (own.starts_with(record))
      record = own;
    else if (!record.starts_with(own))
      return createStringError("the shaders of a hit group share one record, "
                               "but theirs are given different values");
  }
  return record.str();
}

Error RayPipeline::writeTables() const {
  std::string bytes(memory->getSize(), '\0');
  size_t handleSize = limits.shaderGroupHandleSize;
  for (auto [table, region] : zip_equal(tables, regions))
    for (auto [position, group] : enumerate(table)) {
      Expected<std::string> record = getRecord(groups[group]);
      if (!record)
        return record.takeError();
      copy(handles.substr(group * handleSize, handleSize) + *record,
           &bytes[region.deviceAddress - memory->getAddress() +
                  position * region.stride]);
    }
  return memory->write(bytes);
}

Expected<double> RayPipeline::run(LaunchSize size) const {
  if (Error error = checkLimit("'" + getName() + "' has",
                               countElements({size[0], size[1], size[2]}),
                               "rays", limits.maxRayDispatchInvocationCount))
    return error;
  if (Error error = writeTables())
    return error;
  auto record = [&](VkCommandBuffer commands) {
    constexpr auto point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    vkCmdBindPipeline(commands, point, pipeline);
    descriptors.bind(commands, point);
    DEVICE_FUNCTION(context, vkCmdTraceRaysKHR)(
        commands, &regions[Generators], &regions[Misses], &regions[HitGroups],
        &regions[Callables], size[0], size[1], size[2]);
  };
  return context.run(record, "trace '" + getName() + "'");
}

Expected<std::unique_ptr<Kernel>>
shader::runtime::loadRayPipeline(Resources &resources, HostChoices &choices,
                                 ArrayRef<Shader> shaders,
                                 std::vector<size_t> &parameterEnds) {
  auto pipeline = std::make_unique<RayPipeline>(resources);
  if (Error error = pipeline->build(choices, shaders, parameterEnds))
    return error;
  return pipeline;
}
