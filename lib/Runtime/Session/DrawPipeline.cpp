// Draws a list of primitives, or meshes, with no culling and no blending. Each
// vertex input reads a buffer of its own name. The fragment output at location
// N goes to the image `targetN`. If an image `depth` is bound, each draw clears
// it to 1 and tests against it.

#include "../Vulkan/Formats.h"
#include "DrawStages.h"
#include "VulkanSteps.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

class DrawPipeline : public VulkanPipeline {
public:
  explicit DrawPipeline(Resources &resources)
      : VulkanPipeline(static_cast<VulkanDevice &>(resources.getDevice())),
        resources(resources) {}

  Error build(HostChoices &choices, ArrayRef<Shader> shaders,
              std::vector<size_t> &parameterEnds);

private:
  Expected<double> run(LaunchSize size) const override;
  Error addVertexInput(const Variable &input);
  Error attach(const std::string &imageName, const TextureType &type,
               VkRenderingAttachmentInfo &attachment, VkFormat &format);
  Error addAttachments(const Module &fragment);
  Error createPipeline();
  void record(VkCommandBuffer commands, LaunchSize size) const;

  Resources &resources;
  Assembly assembly;
  /// Null unless the draw is of meshes.
  PFN_vkCmdDrawMeshTasksEXT drawMeshes = nullptr;
  std::vector<VkVertexInputBindingDescription> vertexBindings;
  std::vector<VkVertexInputAttributeDescription> vertexAttributes;
  std::vector<VkBuffer> vertexBuffers;
  /// The length and the name of the shortest vertex input.
  std::pair<size_t, std::string> shortestInput = {SIZE_MAX, ""};

  std::vector<VkRenderingAttachmentInfo> colorAttachments;
  std::vector<VkFormat> colorFormats;
  VkRenderingAttachmentInfo depthAttachment = {
      VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
  VkFormat depthFormat = VK_FORMAT_UNDEFINED;
  VkRect2D area = {};
};

} // namespace

/// The type of the numbers in a scalar, or in a vector or an array of them.
static ScalarType getScalar(const Type &type) {
  return type.element ? getScalar(*type.element) : type.scalar;
}

Error DrawPipeline::addVertexInput(const Variable &input) {
  // Text targets spell `vertex.position` as `vertex_position`.
  StringRef inputName = input.name;
  while (!inputName.empty() && !resources.isBound(inputName))
    inputName = inputName.split('_').second;
  if (inputName.empty())
    inputName = input.name;
  if (input.type->opcode == spv::Op::OpTypeMatrix || input.type->isArray() ||
      input.type->opcode == spv::Op::OpTypeStruct)
    return createStringError("cannot bind '" + input.name +
                             "': a vertex input must be a scalar or a vector");
  TextureType format = {.scalar = {getScalar(*input.type).kind, 4},
                        .channels = std::max(input.type->count, 1u)};
  ElementLayout layout = ElementLayout::get(format.scalar, format.channels);
  if (getScalar(*input.type).bytes == 8)
    return cannotBind(input.name, "a vertex input of 64 bits is not supported");
  if (Error error = checkLimit("'" + getName() + "' has", *input.location + 1,
                               "vertex inputs",
                               context.getLimits().maxVertexInputAttributes))
    return error;
  Expected<const Resource &> found =
      resources.getVertexBuffer(inputName, layout);
  if (!found)
    return found.takeError();
  const auto &buffer = static_cast<const VulkanBuffer &>(*found->memory);
  uint32_t binding = vertexBuffers.size();
  vertexBindings.push_back({binding, layout.stride});
  vertexAttributes.push_back(
      {*input.location, binding, cantFail(getFormat(format))});
  vertexBuffers.push_back(buffer.buffer);
  shortestInput =
      std::min(shortestInput, {buffer.getSize() / layout.stride, input.name});
  return Error::success();
}

Error DrawPipeline::attach(const std::string &imageName,
                           const TextureType &type,
                           VkRenderingAttachmentInfo &attachment,
                           VkFormat &format) {
  Expected<const Resource &> found =
      resources.getTexels(imageName, type, /*width=*/0, !type.isDepth);
  if (!found)
    return found.takeError();
  const auto &image = static_cast<const VulkanImage &>(*found->memory);
  if (Error error = checkFormat(
          context, image.type,
          type.isDepth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                       : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT))
    return cannotBind(imageName, toString(std::move(error)));
  auto [width, height, depth] = image.region.imageExtent;
  if (area.extent.width != 0 &&
      (area.extent.width != width || area.extent.height != height))
    return createStringError("'" + imageName +
                             "' differs in size from the other targets");
  const VkPhysicalDeviceLimits &limits = context.getLimits();
  if (Error error = checkLimit(
          "a side of '" + imageName + "' has", std::max(width, height),
          "pixels",
          std::min(limits.maxFramebufferWidth, limits.maxFramebufferHeight)))
    return error;
  area.extent = {width, height};
  format = image.format;
  attachment.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  return image.createView(objects, type, attachment.imageView);
}

Error DrawPipeline::addAttachments(const Module &fragment) {
  for (const Variable &output : fragment.variables) {
    if (output.storage != spv::StorageClass::Output || !output.location)
      continue;
    uint32_t first = *output.location;
    uint32_t end = first + (output.type->isArray() ? output.type->count : 1);
    if (Error error = checkLimit("'" + getName() + "' has", end, "targets",
                                 context.getLimits().maxColorAttachments))
      return error;
    colorFormats.resize(std::max<size_t>(colorFormats.size(), end));
    colorAttachments.resize(colorFormats.size(),
                            {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
    for (uint32_t index = first; index < end; ++index)
      if (Error error = attach("target" + std::to_string(index),
                               {.scalar = {getScalar(*output.type).kind, 4}},
                               colorAttachments[index], colorFormats[index]))
        return error;
  }
  // Without a colour target, only the depth image tells the size.
  if (!resources.isBound("depth") && !colorFormats.empty())
    return Error::success();
  depthAttachment.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
  depthAttachment.clearValue.depthStencil.depth = 1;
  return attach("depth", {.channels = 1, .isDepth = true}, depthAttachment,
                depthFormat);
}

Error DrawPipeline::createPipeline() {
  auto stageInfos = to_vector(map_range(stages, std::mem_fn(&Stage::info)));
  uint32_t numInputs = vertexBuffers.size();
  VkPipelineVertexInputStateCreateInfo vertices = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = numInputs,
      .pVertexBindingDescriptions = vertexBindings.data(),
      .vertexAttributeDescriptionCount = numInputs,
      .pVertexAttributeDescriptions = vertexAttributes.data()};
  VkPipelineInputAssemblyStateCreateInfo primitives = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = assembly.topology};
  VkPipelineTessellationStateCreateInfo patches = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = assembly.patchSize};
  VkViewport viewport = {.width = static_cast<float>(area.extent.width),
                         .height = static_cast<float>(area.extent.height),
                         .maxDepth = 1};
  VkPipelineViewportStateCreateInfo viewports = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &viewport,
      .scissorCount = 1,
      .pScissors = &area};
  VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  VkPipelineDepthStencilStateCreateInfo depthTest = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = true,
      .depthWriteEnable = true,
      .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
  uint32_t numTargets = colorFormats.size();
  std::vector<VkPipelineColorBlendAttachmentState> overwrite(
      numTargets, {.colorWriteMask = 0xF});
  VkPipelineColorBlendStateCreateInfo blend = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = numTargets,
      .pAttachments = overwrite.data()};
  VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = numTargets,
      .pColorAttachmentFormats = colorFormats.data(),
      .depthAttachmentFormat = depthFormat};
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = static_cast<uint32_t>(stageInfos.size()),
      .pStages = stageInfos.data(),
      .pVertexInputState = drawMeshes ? nullptr : &vertices,
      .pInputAssemblyState = drawMeshes ? nullptr : &primitives,
      .pTessellationState = assembly.patchSize ? &patches : nullptr,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depthTest,
      .pColorBlendState = &blend,
      .layout = descriptors.getLayout()};
  return adoptPipeline(vkCreateGraphicsPipelines(context.get(), nullptr, 1,
                                                 &info, nullptr, &pipeline));
}

Error DrawPipeline::build(HostChoices &choices, ArrayRef<Shader> shaders,
                          std::vector<size_t> &parameterEnds) {
  for (const Shader &shader : shaders) {
    const DrawStage *stage = findDrawStage(shader.stage);
    if (!stage)
      return createStringError("a draw has no " + shader.stage + " shader");
    resources.beginShader(shader);
    if (Error error = addStage({shader.entryPoint, shader.binary, choices},
                               stage->model, stage->flag))
      return error;
    parameterEnds.push_back(parameters.members.size());
    const Module &module = *stages.back().module;
    if (Error error =
            checkDrawStage(context, module, stage->flag, shader.entryPoint))
      return error;
    if (Error error = assembly.suit(module, stage->flag, context, choices))
      return error;
  }
  if (Error error = descriptors.finish())
    return error;
  if (stages.front().info.stage != VK_SHADER_STAGE_VERTEX_BIT)
    drawMeshes = DEVICE_FUNCTION(context, vkCmdDrawMeshTasksEXT);
  resources.beginShader(shaders.front());
  for (const Variable &input : stages.front().module->variables)
    if (input.storage == spv::StorageClass::Input && input.location)
      if (Error error = addVertexInput(input))
        return error;
  resources.beginShader({});
  if (Error error = addAttachments(*stages.back().module))
    return error;
  return createPipeline();
}

void DrawPipeline::record(VkCommandBuffer commands, LaunchSize size) const {
  VkRenderingInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
      .renderArea = area,
      .layerCount = 1,
      .colorAttachmentCount = static_cast<uint32_t>(colorAttachments.size()),
      .pColorAttachments = colorAttachments.data(),
      .pDepthAttachment = &depthAttachment};
  vkCmdBeginRendering(commands, &rendering);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  descriptors.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
  VkDeviceSize offset = 0;
  for (auto [binding, buffer] : enumerate(vertexBuffers))
    vkCmdBindVertexBuffers(commands, binding, 1, &buffer, &offset);
  if (drawMeshes)
    drawMeshes(commands, size[0], size[1], size[2]);
  else
    vkCmdDraw(commands, size[0], size[1], 0, 0);
  vkCmdEndRendering(commands);
}

Expected<double> DrawPipeline::run(LaunchSize size) const {
  if (drawMeshes)
    if (Error error = checkMeshLaunch(context, stages.front().info.stage, size))
      return error;
  if (size[0] > shortestInput.first)
    return createStringError("cannot draw " + Twine(size[0]) + " vertices: '" +
                             shortestInput.second + "' holds only " +
                             Twine(shortestInput.first));
  return context.run([&](VkCommandBuffer commands) { record(commands, size); },
                     "draw '" + getName() + "'");
}

Expected<std::unique_ptr<Kernel>>
shader::runtime::loadDrawPipeline(Resources &resources, HostChoices &choices,
                                  ArrayRef<Shader> shaders,
                                  std::vector<size_t> &parameterEnds) {
  auto pipeline = std::make_unique<DrawPipeline>(resources);
  if (Error error = pipeline->build(choices, shaders, parameterEnds))
    return error;
  return pipeline;
}
