// Builds the descriptor set and the push constants of a pipeline.

#include "Parameters.h"

#include "Limits.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

static Expected<VkDescriptorType> getDescriptorType(const Variable &variable,
                                                    const Type &type) {
  switch (type.opcode) {
  case Op::OpTypeStruct:
    return type.isBufferBlock ||
                   variable.storage == spv::StorageClass::StorageBuffer
               ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
               : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  case Op::OpTypeSampler:
    return VK_DESCRIPTOR_TYPE_SAMPLER;
  case Op::OpTypeSampledImage:
    if (type.element->image.dimension == spv::Dim::Buffer)
      return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  case Op::OpTypeImage:
    if (type.image.dimension == spv::Dim::Buffer)
      return type.image.isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                  : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    return type.image.isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  default:
    return createStringError("'" + variable.name +
                             "' is a kind of resource that is not supported");
  }
}

/// GLSL and HLSL may name a block and leave its variable nameless.
static std::string getName(const Variable &variable) {
  return variable.name.empty() ? variable.type->name : variable.name;
}

Expected<RawBuffer> Parameters::getUniformBuffer(const std::string &name,
                                                 const Type &block) {
  std::string bytes;
  if (Error error = resources.fillUniform(name, {.type = &block}, bytes))
    return error;
  bytes.resize(alignTo(std::max<size_t>(bytes.size(), 1), 16));
  if (Error error = checkLimit(
          "the constant buffer '" + name + "' has", bytes.size(), "bytes",
          resources.getDevice().getLimits().maxUniformBufferRange))
    return error;
  return RawBuffer::create(resources.getDevice(), bytes);
}

static Expected<RawBuffer> getTypedBuffer(Resources &resources, StringRef name,
                                          const ElementLayout &layout,
                                          bool isWritten) {
  if (layout.columns.empty())
    return cannotBind(name, "its elements are empty");
  return resources.getBuffer(name, layout, isWritten);
}

Expected<RawBuffer> Parameters::getStorageBuffer(const std::string &name,
                                                 const Type &block,
                                                 bool isReadOnly) {
  if (block.members.size() != 1 || !block.members[0].type->isArray())
    return getTypedBuffer(resources, name, ElementLayout::get(block),
                          !isReadOnly);
  const Member &data = block.members[0];
  const std::string &bound =
      resources.isBound(name) || !resources.isBound(data.name) ? name
                                                               : data.name;
  bool isWritten = !isReadOnly && !data.isReadOnly;
  // The units that the code splits this one into say nothing of its contents.
  // glslang spells it as it does any other buffer of HLSL.
  if (StringRef(block.name).contains("ByteAddressBuffer") ||
      (data.name == "@data" && resources.getSourceType(bound).isByteAddress))
    return resources.getBuffer(bound, {}, isWritten);
  return getTypedBuffer(
      resources, bound,
      ElementLayout::get(*data.type->element, data, data.type->stride),
      isWritten);
}

Error Parameters::fillTexelBuffer(const std::string &name,
                                  const ImageType &type, bool isAtomic,
                                  Descriptor &descriptor) {
  Context &device = resources.getDevice();
  Expected<TexelFormat> texel = TexelFormat::get(type);
  if (!texel)
    return cannotBind(name, toString(texel.takeError()));
  VkFormatFeatureFlags uses = type.isStorage
                                  ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT
                                  : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT;
  if (isAtomic)
    uses |= VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT;
  if (Error error = checkFormat(
          device, device.getFormatProperties(texel->format).bufferFeatures,
          uses))
    return cannotBind(name, toString(std::move(error)));
  Expected<RawBuffer> buffer =
      resources.getTexelBuffer(name, *texel, type.isStorage);
  if (!buffer)
    return buffer.takeError();
  if (Error error = checkLimit(
          "'" + name + "' has", buffer->size / texel->getLayout().stride,
          "texels", device.getLimits().maxTexelBufferElements))
    return error;
  return device.create(vkCreateBufferView, vkDestroyBufferView,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                        .buffer = buffer->buffer,
                        .format = texel->format,
                        .range = buffer->size},
                       descriptor.texels, "a buffer view");
}

Error Parameters::fill(const std::string &name, const Variable &variable,
                       const Type &type, Descriptor &descriptor) {
  if (type.opcode == Op::OpTypeStruct) {
    Expected<RawBuffer> buffer =
        descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
            ? getUniformBuffer(name, type)
            : getStorageBuffer(name, type, variable.isReadOnly);
    if (buffer)
      descriptor.buffer.buffer = buffer->buffer;
    return buffer.takeError();
  }
  if (type.opcode == Op::OpTypeSampler)
    return resources.getSampler(name).moveInto(descriptor.image.sampler);

  bool hasSampler = type.opcode == Op::OpTypeSampledImage;
  const ImageType &imageType = hasSampler ? type.element->image : type.image;
  if (imageType.dimension == spv::Dim::Buffer)
    return fillTexelBuffer(name, imageType, variable.isAtomic, descriptor);
  VkFormatFeatureFlags uses = imageType.isStorage
                                  ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT
                                  : VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
  if (variable.isAtomic)
    uses |= VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT;
  Expected<Image> image = resources.getImage(name, imageType, uses);
  if (!image)
    return image.takeError();
  descriptor.image.imageView = image->view;
  if (!hasSampler)
    return Error::success();
  return resources.getSampler(name + ".sampler")
      .moveInto(descriptor.image.sampler);
}

Error Parameters::addBinding(const Variable &variable) {
  bool isArray = variable.type->isArray();
  const Type &type = isArray ? *variable.type->element : *variable.type;
  auto getElementName = [&](uint32_t index) {
    return getName(variable) +
           (isArray ? "[" + std::to_string(index) + "]" : "");
  };
  // An unsized array has as many elements as are bound.
  uint32_t count = std::max(variable.type->count, 1u);
  if (variable.type->opcode == Op::OpTypeRuntimeArray)
    while (resources.isBound(getElementName(count)))
      ++count;

  Expected<VkDescriptorType> descriptorType = getDescriptorType(variable, type);
  if (!descriptorType)
    return descriptorType.takeError();
  uint32_t binding = bindings.size();
  bindings.push_back({binding, *descriptorType, count, VK_SHADER_STAGE_ALL});
  for (uint32_t index = 0; index < count; ++index) {
    descriptors.push_back({*descriptorType, binding, index});
    if (Error error =
            fill(getElementName(index), variable, type, descriptors.back()))
      return error;
  }
  return Error::success();
}

Error Parameters::add(Module &module) {
  for (const Variable &variable : module.variables) {
    if (variable.bindingWord) {
      module.words[*variable.bindingWord] = bindings.size();
      if (Error error = addBinding(variable))
        return error;
    } else if (variable.storage == spv::StorageClass::PushConstant) {
      if (Error error = resources.fillUniform(
              getName(variable), {.type = variable.type}, pushConstants))
        return error;
    }
  }
  return Error::success();
}

uint32_t Parameters::addStorageBuffer(VkBuffer buffer) {
  uint32_t binding = bindings.size();
  bindings.push_back(
      {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL});
  descriptors.push_back({VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding, 0});
  descriptors.back().buffer.buffer = buffer;
  return binding;
}

Error Parameters::allocateSet(VkDescriptorSetLayout layout) {
  Context &device = resources.getDevice();
  std::vector<VkDescriptorPoolSize> sizes;
  for (const VkDescriptorSetLayoutBinding &binding : bindings)
    sizes.push_back({binding.descriptorType, binding.descriptorCount});
  VkDescriptorSetAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorSetCount = 1,
      .pSetLayouts = &layout};
  if (Error error =
          device.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                         .maxSets = 1,
                         .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                         .pPoolSizes = sizes.data()},
                        info.descriptorPool, "a descriptor pool"))
    return error;
  if (Error error = check(vkAllocateDescriptorSets(device.get(), &info, &set),
                          "allocate a descriptor set"))
    return error;
  for (const Descriptor &descriptor : descriptors) {
    VkWriteDescriptorSet write = {.sType =
                                      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = descriptor.binding,
                                  .dstArrayElement = descriptor.index,
                                  .descriptorCount = 1,
                                  .descriptorType = descriptor.type,
                                  .pImageInfo = &descriptor.image,
                                  .pBufferInfo = &descriptor.buffer,
                                  .pTexelBufferView = &descriptor.texels};
    vkUpdateDescriptorSets(device.get(), 1, &write, 0, nullptr);
  }
  return device.verify(VK_SUCCESS, "bind the parameters");
}

Error Parameters::finish() {
  Context &device = resources.getDevice();
  pushConstants.resize(alignTo(pushConstants.size(), 4));
  VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0,
                               static_cast<uint32_t>(pushConstants.size())};
  if (Error error = checkLimit("the push constants take", range.size, "bytes",
                               device.getLimits().maxPushConstantsSize))
    return error;
  if (Error error = checkDescriptors(device, bindings))
    return error;
  VkDescriptorSetLayout setLayout = nullptr;
  if (Error error = device.create(
          vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
           .bindingCount = static_cast<uint32_t>(bindings.size()),
           .pBindings = bindings.data()},
          setLayout, "a descriptor set layout"))
    return error;
  if (Error error =
          device.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                         .setLayoutCount = 1,
                         .pSetLayouts = &setLayout,
                         .pushConstantRangeCount = range.size != 0,
                         .pPushConstantRanges = &range},
                        pipelineLayout, "a pipeline layout"))
    return error;
  return bindings.empty() ? Error::success() : allocateSet(setLayout);
}

void Parameters::bind(VkCommandBuffer commands,
                      VkPipelineBindPoint point) const {
  if (set)
    vkCmdBindDescriptorSets(commands, point, pipelineLayout, 0, 1, &set, 0,
                            nullptr);
  if (!pushConstants.empty())
    vkCmdPushConstants(commands, pipelineLayout, VK_SHADER_STAGE_ALL, 0,
                       pushConstants.size(), pushConstants.data());
}
