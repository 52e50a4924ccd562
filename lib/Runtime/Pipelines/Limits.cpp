// Measures what a pipeline asks of the device.

#include "Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

/// The size of `type` with no padding, which no driver can go below.
static uint64_t getPackedSize(const Type &type) {
  if (type.opcode == Op::OpTypeStruct) {
    uint64_t size = 0;
    for (const Member &member : type.members)
      size = SaturatingAdd(size, getPackedSize(*member.type));
    return size;
  }
  if (!type.element || type.opcode == Op::OpTypePointer)
    return type.scalar.bytes;
  return SaturatingMultiply<uint64_t>(
      type.specializedCount.value_or(type.count), getPackedSize(*type.element));
}

Error shader::runtime::checkWorkgroup(const Context &device,
                                      const Module &module, StringRef name) {
  const VkPhysicalDeviceLimits &limits = device.getLimits();
  std::string subject = "a workgroup of '" + name.str() + "' has";
  uint64_t threads = 1;
  for (auto [axis, extent] : enumerate(module.getWorkgroupSize())) {
    if (extent == 0)
      return createStringError(subject + " no threads");
    if (Error error =
            checkLimit(subject, extent, "threads along " + Twine("xyz"[axis]),
                       limits.maxComputeWorkGroupSize[axis]))
      return error;
    threads *= extent;
  }
  if (Error error = checkLimit(subject, threads, "threads",
                               limits.maxComputeWorkGroupInvocations))
    return error;
  uint64_t bytes = 0;
  for (const Variable &variable : module.variables)
    if (variable.storage == spv::StorageClass::Workgroup)
      bytes = SaturatingAdd(bytes, getPackedSize(*variable.type));
  return checkLimit(subject, bytes, "bytes of groupshared memory",
                    limits.maxComputeSharedMemorySize);
}

Error shader::runtime::checkDescriptors(
    const Context &device, ArrayRef<VkDescriptorSetLayoutBinding> bindings) {
  const VkPhysicalDeviceLimits &limits = device.getLimits();
  struct Budget {
    StringRef what;
    uint32_t limit;
    SmallVector<VkDescriptorType> types;
  };
  Budget budgets[] = {
      {"samplers",
       limits.maxPerStageDescriptorSamplers,
       {VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}},
      {"constant buffers",
       limits.maxPerStageDescriptorUniformBuffers,
       {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}},
      {"storage buffers",
       limits.maxPerStageDescriptorStorageBuffers,
       {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}},
      {"textures",
       limits.maxPerStageDescriptorSampledImages,
       {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER}},
      {"writable textures",
       limits.maxPerStageDescriptorStorageImages,
       {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER}}};
  for (const Budget &budget : budgets) {
    uint64_t count = 0;
    for (const VkDescriptorSetLayoutBinding &binding : bindings)
      if (is_contained(budget.types, binding.descriptorType))
        count += binding.descriptorCount;
    if (Error error =
            checkLimit("the step uses", count, budget.what, budget.limit))
      return error;
  }
  return Error::success();
}
