// Vulkan behind the interface that all devices share. A block names buffers by
// their addresses and textures by their handles, and the device finds the
// objects that these stand for.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_VULKANDEVICE_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_VULKANDEVICE_H

#include "Memory.h"

#include <map>

namespace shader::runtime {

/// What a handle stands for. The parts that it lacks are null.
struct VulkanView {
  TextureType type;
  VkImageView image = nullptr;
  VkBufferView texels = nullptr;
  VkSampler sampler = nullptr;
  VkAccelerationStructureKHR scene = nullptr;
};

class VulkanDevice : public Device {
public:
  explicit VulkanDevice(std::unique_ptr<Context> context)
      : context(std::move(context)) {}

  DeviceKind getKind() const override { return DeviceKind::Vulkan; }
  llvm::StringRef getName() const override { return context->getName(); }
  bool isGPU() const override { return context->isGPU(); }
  std::vector<std::string> getCompileArguments(Bounds) const override {
    return {"-target", "spirv"};
  }
  llvm::Expected<std::unique_ptr<Kernel>> load(const KernelCode &code) override;
  llvm::Expected<std::unique_ptr<Buffer>> allocate(uint64_t size) override;
  llvm::Expected<std::unique_ptr<Buffer>> borrow(uint64_t address,
                                                 uint64_t size) override;
  llvm::Expected<std::unique_ptr<Buffer>>
  allocateTexels(const TextureType &type,
                 llvm::ArrayRef<uint64_t> shape) override;
  llvm::Expected<std::unique_ptr<Handle>>
  createTexture(Buffer &texels, const TextureType &type,
                llvm::ArrayRef<uint64_t> shape,
                const SamplerDescriptor &sampler) override;
  llvm::Expected<std::unique_ptr<Handle>>
  createSampler(const SamplerDescriptor &sampler) override;
  llvm::Expected<std::unique_ptr<Handle>>
  createScene(const Scene &scene) override;

  Context &getContext() const { return *context; }
  /// The caller of these holds the context's mutex.
  llvm::Expected<VkDescriptorBufferInfo> findRange(uint64_t address,
                                                   uint64_t size);
  llvm::Expected<const VulkanView &> findView(uint64_t handle) const;
  /// Null unless `texels` is an image of this device.
  const VulkanImage *findImage(const Buffer &texels) const;

private:
  /// Keeps `value` in `table` until `owner` is destroyed.
  template <typename Table>
  void enrol(Table &table, typename Table::key_type key,
             typename Table::mapped_type value, Objects &owner);
  llvm::Error viewBuffer(const Buffer &texels, uint64_t count, Objects &owner,
                         VulkanView &view);
  llvm::Expected<std::unique_ptr<Handle>>
  createHandle(const SamplerDescriptor *sampler,
               llvm::function_ref<llvm::Error(Objects &, VulkanView &)> fill);

  std::unique_ptr<Context> context;
  std::map<uint64_t, const VulkanBuffer *, std::greater<>> buffers;
  std::map<const Buffer *, const VulkanImage *> images;
  std::map<uint64_t, VulkanView> views;
  uint64_t lastHandle = 0;
  /// Stands in for an empty buffer, which Vulkan has not.
  std::unique_ptr<VulkanBuffer> placeholder;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_VULKANDEVICE_H
