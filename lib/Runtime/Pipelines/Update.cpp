// Reads the arguments of a launch from its block.

#include "Descriptors.h"

#include "../Vulkan/Formats.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;

Error Descriptors::resolveHandle(Descriptor &descriptor, uint64_t handle) {
  Expected<const VulkanView &> view = device.findView(handle);
  if (!view)
    return view.takeError();
  if (descriptor.parameter.kind == Parameter::Kind::Scene) {
    descriptor.scene = view->scene;
    return view->scene ? Error::success()
                       : createStringError("its handle is of no scene");
  }
  descriptor.image.sampler = view->sampler;
  descriptor.image.imageView = view->image;
  descriptor.texels = view->texels;
  const TextureType &wanted = descriptor.parameter.texture;
  bool isSampler = descriptor.parameter.kind == Parameter::Kind::Sampler;
  if ((isSampler || wanted.hasSampler) && !view->sampler)
    return createStringError("its handle has no sampler");
  if (isSampler)
    return Error::success();
  if ((!view->image && !view->texels) || view->type.shape != wanted.shape ||
      view->type.isArray != wanted.isArray)
    return createStringError("its handle is of no texture of this shape");
  return checkFormat(device.getContext(), view->type, descriptor.uses);
}

Error Descriptors::resolve(Descriptor &descriptor, const char *argument) {
  const Parameter &parameter = descriptor.parameter;
  if (descriptor.constants) {
    descriptor.buffer.buffer = descriptor.constants->buffer;
    StringRef bytes(argument, parameter.size);
    if (bytes == descriptor.uploaded)
      return Error::success();
    descriptor.uploaded = bytes;
    return descriptor.constants->write(bytes);
  }
  BufferArgument given = {};
  std::memcpy(&given, argument, parameter.size);
  if (parameter.kind == Parameter::Kind::Buffer)
    return device
        .findRange(given.address,
                   SaturatingMultiply(given.count, parameter.stride))
        .moveInto(descriptor.buffer);
  return parameter.size == 0 ? Error::success()
                             : resolveHandle(descriptor, given.address);
}

Error Descriptors::update(const char *bytes) {
  // Stages may declare different parts of the one range.
  for (const Parameter &constants : pushed)
    for (const Parameter &field : constants.members)
      std::copy_n(bytes + constants.offset + field.offset, field.size,
                  &pushConstants[field.offset]);
  for (auto &[offset, record] : records)
    record.assign(bytes + offset, record.size());

  Context &context = device.getContext();
  for (Descriptor &descriptor : descriptors) {
    if (Error error = resolve(descriptor, bytes + descriptor.parameter.offset))
      return cannotBind(descriptor.parameter.name, toString(std::move(error)));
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
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        nullptr, 1, &descriptor.scene};
    if (descriptor.scene)
      write.pNext = &scene;
    vkUpdateDescriptorSets(context.get(), 1, &write, 0, nullptr);
  }
  return context.verify(VK_SUCCESS, "bind the parameters");
}

void Descriptors::bind(VkCommandBuffer commands,
                       VkPipelineBindPoint point) const {
  if (set)
    vkCmdBindDescriptorSets(commands, point, pipelineLayout, 0, 1, &set, 0,
                            nullptr);
  if (!pushConstants.empty())
    vkCmdPushConstants(commands, pipelineLayout, VK_SHADER_STAGE_ALL, 0,
                       pushConstants.size(), pushConstants.data());
}
