// Binds the parameters of a pipeline's shaders: descriptors and push constants.
// All descriptors are renumbered into one set, since names identify them.

#ifndef SHADERDIALECT_LIB_RUNTIME_PIPELINES_PARAMETERS_H
#define SHADERDIALECT_LIB_RUNTIME_PIPELINES_PARAMETERS_H

#include "../Resources.h"

namespace shader::runtime {

class Parameters {
public:
  explicit Parameters(Resources &resources) : resources(resources) {}

  /// Finds a value for each parameter of `module`, and numbers its bindings.
  llvm::Error add(Module &module);
  /// Adds a buffer that no binding names, and returns its binding number.
  uint32_t addStorageBuffer(VkBuffer buffer);
  /// Creates the layout and the descriptor set, after the last `add`.
  llvm::Error finish();

  VkPipelineLayout getLayout() const { return pipelineLayout; }
  void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;

private:
  struct Descriptor {
    VkDescriptorType type;
    uint32_t binding;
    uint32_t index;
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView texels = nullptr;
  };

  llvm::Error addBinding(const Variable &variable);
  llvm::Error fill(const std::string &name, const Variable &variable,
                   const Type &type, Descriptor &descriptor);
  llvm::Expected<RawBuffer> getUniformBuffer(const std::string &name,
                                             const Type &block);
  llvm::Expected<RawBuffer>
  getStorageBuffer(const std::string &name, const Type &block, bool isReadOnly);
  llvm::Error fillTexelBuffer(const std::string &name, const ImageType &type,
                              bool isAtomic, Descriptor &descriptor);
  llvm::Error allocateSet(VkDescriptorSetLayout layout);

  Resources &resources;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<Descriptor> descriptors;
  std::string pushConstants;
  VkPipelineLayout pipelineLayout = nullptr;
  VkDescriptorSet set = nullptr;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_PIPELINES_PARAMETERS_H
