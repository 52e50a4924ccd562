// Gives the parameters of a pipeline's shaders their places in a block, and at
// each launch turns the block into descriptors and push constants. All
// descriptors are renumbered into one set, since names identify them.

#ifndef SHADERDIALECT_LIB_RUNTIME_PIPELINES_DESCRIPTORS_H
#define SHADERDIALECT_LIB_RUNTIME_PIPELINES_DESCRIPTORS_H

#include "../Vulkan/VulkanDevice.h"

namespace shader::runtime {

/// What the host decides before a pipeline is built, by the names in the code.
class HostChoices {
public:
  virtual ~HostChoices() = default;

  /// Whether the host has a value for `name`. That sizes an array of resources
  /// with no size of its own, and settles which of a block's two names counts.
  virtual bool has(llvm::StringRef name) const { return false; }
  /// glslang spells such a buffer as it does any other of HLSL.
  virtual bool isByteAddress(llvm::StringRef name) const { return false; }
  /// Writes the value of a specialization constant that the host `has`.
  virtual llvm::Error fillConstant(const Parameter &constant, char *bytes) {
    return llvm::Error::success();
  }
};

class Descriptors {
public:
  /// Parameters become fields of `block`.
  Descriptors(VulkanDevice &device, Objects &objects, Parameter &block)
      : device(device), objects(objects), block(block) {}

  /// Adds the parameters of `module`, and numbers its bindings.
  llvm::Error add(Module &module, const HostChoices &choices);
  /// Adds a buffer that no block names, and returns its binding number.
  uint32_t addStorageBuffer(VkBuffer buffer);
  /// Creates the layout and the descriptor set, after the last `add`.
  llvm::Error finish();

  VkPipelineLayout getLayout() const { return pipelineLayout; }
  /// Takes the arguments of the next launch from a block.
  llvm::Error update(const char *bytes);
  /// That of the module at `index` among those added, as of the last `update`.
  llvm::StringRef getShaderRecord(size_t index) const {
    return records[index].bytes;
  }
  void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;

private:
  struct Descriptor {
    VkDescriptorType type;
    uint32_t binding;
    uint32_t index;
    /// With its name, and its offset in the block. Nameless for a fixed buffer.
    Parameter parameter;
    /// What the format of a texture must allow.
    VkFormatFeatureFlags uses = 0;
    /// A constant buffer's memory, and what it now holds.
    std::unique_ptr<VulkanBuffer> constants;
    std::string uploaded;
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView texels = nullptr;
    VkAccelerationStructureKHR scene = nullptr;
  };

  struct ShaderRecord {
    uint64_t offsetInBlock = 0;
    std::string bytes;
  };

  uint64_t place(const std::string &name, const Parameter &parameter);
  llvm::Error addBinding(const Variable &variable, const HostChoices &choices);
  llvm::Error describe(const Variable &variable, const Type &type,
                       const HostChoices &choices, Descriptor &descriptor);
  llvm::Error allocateSet(VkDescriptorSetLayout layout);
  llvm::Error resolve(Descriptor &descriptor, const char *argument);
  llvm::Error resolveHandle(Descriptor &descriptor, uint64_t handle);

  VulkanDevice &device;
  Objects &objects;
  Parameter &block;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<Descriptor> descriptors;
  /// The push constants of each stage, with their offsets in the block.
  std::vector<Parameter> pushed;
  std::string pushConstants;
  std::vector<ShaderRecord> records;
  VkPipelineLayout pipelineLayout = nullptr;
  VkDescriptorSet set = nullptr;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_PIPELINES_DESCRIPTORS_H
