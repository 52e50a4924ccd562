// Describes the parameters of SPIR-V, and builds a pipeline's layout.

#include "Descriptors.h"

#include "../SPIRV/Describe.h"
#include "../Vulkan/Formats.h"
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
  case Op::OpTypeAccelerationStructureKHR:
    return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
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

/// Gives `parameter` room at the end of the block, and returns its offset. The
/// names that compilers make up are left out, as on the other devices.
uint64_t Descriptors::place(const std::string &name,
                            const Parameter &parameter) {
  uint64_t offset = alignTo(block.size, shader::launchBlockAlignment);
  if (name == "globalParams" || name == "entryPointParams") {
    for (const Parameter &field : parameter.members)
      block.addField(field.name, offset + field.offset, field);
  } else {
    StringRef shortName = name;
    if (!shortName.consume_front("entryPointParams."))
      shortName.consume_front("entryPointParams_");
    block.addField(shortName.str(), offset, parameter);
  }
  block.size = alignTo(offset + parameter.size, shader::launchBlockAlignment);
  return offset;
}

static Parameter describeStorage(std::string name, const Type &record,
                                 bool isReadOnly, const HostChoices &choices) {
  Parameter buffer = {.name = std::move(name),
                      .kind = Parameter::Kind::Buffer,
                      .size = sizeof(BufferArgument),
                      .stride = 1,
                      .isWritable = !isReadOnly};
  if (record.members.size() != 1 || !record.members[0].type->isArray()) {
    buffer.stride = buffer.members.emplace_back(describeData(record)).size;
    return buffer;
  }
  const Member &data = record.members[0];
  if (!choices.has(buffer.name) && choices.has(data.name))
    buffer.name = data.name;
  buffer.isWritable &= !data.isReadOnly;
  // The units that the code splits this one into say nothing of its contents.
  if (StringRef(record.name).contains("ByteAddressBuffer") ||
      (data.name == "@data" && choices.isByteAddress(buffer.name)))
    return buffer;
  buffer.members.push_back(describeData(*data.type->element, data));
  buffer.stride =
      std::max<uint64_t>(data.type->stride, buffer.getElement().size);
  return buffer;
}

static VkFormatFeatureFlags getUses(const ImageType &image, bool isAtomic) {
  if (image.dimension == spv::Dim::Buffer)
    return (image.isStorage ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT
                            : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) |
           (isAtomic ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT : 0);
  return (image.isStorage ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT
                          : VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) |
         (isAtomic ? VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT : 0);
}

/// Completes the parameter of `descriptor`, which has its name.
Error Descriptors::describe(const Variable &variable, const Type &type,
                            const HostChoices &choices,
                            Descriptor &descriptor) {
  Context &context = device.getContext();
  Parameter &parameter = descriptor.parameter;
  std::string name = parameter.name;
  if (descriptor.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
    parameter = describeStorage(name, type, variable.isReadOnly, choices);
    return Error::success();
  }
  if (descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
    parameter = describeUniforms(variable, type);
    parameter.name = name;
    parameter.size = alignTo(std::max<size_t>(parameter.size, 1), 16);
    if (Error error =
            checkLimit("the constant buffer '" + name + "' has", parameter.size,
                       "bytes", context.getLimits().maxUniformBufferRange))
      return error;
    return VulkanBuffer::create(context, parameter.size)
        .moveInto(descriptor.constants);
  }
  if (type.opcode == Op::OpTypeAccelerationStructureKHR) {
    parameter = Parameter::getAddress(Parameter::Kind::Scene);
    parameter.name = name;
    return Error::success();
  }
  bool isSampler = type.opcode == Op::OpTypeSampler;
  parameter = Parameter::getAddress(isSampler ? Parameter::Kind::Sampler
                                              : Parameter::Kind::Texture);
  parameter.name = name;
  if (isSampler)
    return Error::success();

  bool hasSampler = type.opcode == Op::OpTypeSampledImage;
  const ImageType &image = hasSampler ? type.element->image : type.image;
  if (Error error = describeImage(image).moveInto(parameter.texture))
    return cannotBind(name, toString(std::move(error)));
  parameter.texture.hasSampler =
      descriptor.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  parameter.isWritable = image.isStorage;
  descriptor.uses = getUses(image, variable.isAtomic);
  if (Error error = checkFormat(context, parameter.texture, descriptor.uses))
    return cannotBind(name, toString(std::move(error)));
  return Error::success();
}

Error Descriptors::addBinding(const Variable &variable,
                              const HostChoices &choices) {
  bool isArray = variable.type->isArray();
  const Type &type = isArray ? *variable.type->element : *variable.type;
  auto getElementName = [&](uint32_t index) {
    return getName(variable) +
           (isArray ? "[" + std::to_string(index) + "]" : "");
  };
  // An unsized array has as many elements as are bound.
  uint32_t count = std::max(variable.type->count, 1u);
  if (variable.type->opcode == Op::OpTypeRuntimeArray)
    while (choices.has(getElementName(count)))
      ++count;

  Expected<VkDescriptorType> descriptorType = getDescriptorType(variable, type);
  if (!descriptorType)
    return descriptorType.takeError();
  uint32_t binding = bindings.size();
  bindings.push_back({binding, *descriptorType, count, VK_SHADER_STAGE_ALL});
  for (uint32_t index = 0; index < count; ++index) {
    descriptors.push_back(
        {*descriptorType, binding, index, {getElementName(index)}});
    if (Error error = describe(variable, type, choices, descriptors.back()))
      return error;
    Parameter &parameter = descriptors.back().parameter;
    parameter.offset = place(parameter.name, parameter);
  }
  return Error::success();
}

Error Descriptors::add(Module &module, const HostChoices &choices) {
  ShaderRecord &record = records.emplace_back();
  for (const Variable &variable : module.variables) {
    if (variable.bindingWord) {
      module.words[*variable.bindingWord] = bindings.size();
      if (Error error = addBinding(variable, choices))
        return error;
    } else if (variable.storage == spv::StorageClass::PushConstant) {
      Parameter &constants =
          pushed.emplace_back(describeUniforms(variable, *variable.type));
      constants.offset = place(getName(variable), constants);
      pushConstants.resize(std::max(pushConstants.size(), constants.size));
    } else if (variable.storage == spv::StorageClass::ShaderRecordBufferKHR) {
      Parameter fields = describeUniforms(variable, *variable.type);
      record = {place(getName(variable), fields), std::string(fields.size, 0)};
    }
  }
  return Error::success();
}

uint32_t Descriptors::addStorageBuffer(VkBuffer buffer) {
  uint32_t binding = bindings.size();
  bindings.push_back(
      {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL});
  descriptors.push_back({VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding, 0});
  descriptors.back().buffer.buffer = buffer;
  return binding;
}

Error Descriptors::allocateSet(VkDescriptorSetLayout layout) {
  Context &context = device.getContext();
  std::vector<VkDescriptorPoolSize> sizes;
  for (const VkDescriptorSetLayoutBinding &binding : bindings)
    sizes.push_back({binding.descriptorType, binding.descriptorCount});
  VkDescriptorSetAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorSetCount = 1,
      .pSetLayouts = &layout};
  if (Error error = objects.create(
          vkCreateDescriptorPool, vkDestroyDescriptorPool,
          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
           .maxSets = 1,
           .poolSizeCount = static_cast<uint32_t>(sizes.size()),
           .pPoolSizes = sizes.data()},
          info.descriptorPool, "a descriptor pool"))
    return error;
  return check(vkAllocateDescriptorSets(context.get(), &info, &set),
               "allocate a descriptor set");
}

Error Descriptors::finish() {
  Context &context = device.getContext();
  pushConstants.resize(alignTo(pushConstants.size(), 4));
  VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0,
                               static_cast<uint32_t>(pushConstants.size())};
  if (Error error = checkLimit("the push constants take", range.size, "bytes",
                               context.getLimits().maxPushConstantsSize))
    return error;
  if (Error error = checkDescriptors(context, bindings))
    return error;
  VkDescriptorSetLayout setLayout = nullptr;
  if (Error error = objects.create(
          vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
           .bindingCount = static_cast<uint32_t>(bindings.size()),
           .pBindings = bindings.data()},
          setLayout, "a descriptor set layout"))
    return error;
  if (Error error = objects.create(
          vkCreatePipelineLayout, vkDestroyPipelineLayout,
          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
           .setLayoutCount = 1,
           .pSetLayouts = &setLayout,
           .pushConstantRangeCount = range.size != 0,
           .pPushConstantRanges = &range},
          pipelineLayout, "a pipeline layout"))
    return error;
  return bindings.empty() ? Error::success() : allocateSet(setLayout);
}
