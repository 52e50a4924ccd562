// Buffers and images in device memory, and transfers to and from them.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H

#include "Context.h"

namespace shader::runtime {

/// A buffer fit for every use that needs no extension. It is padded to whole
/// words.
class VulkanBuffer : public Buffer {
public:
  static llvm::Expected<std::unique_ptr<VulkanBuffer>>
  create(Context &context, uint64_t size, VkBufferUsageFlags extraUsage = 0);

  VkBuffer buffer;
  std::unique_ptr<Objects> objects;

private:
  VulkanBuffer(std::unique_ptr<Objects> objects, VkBuffer buffer,
               uint64_t address, uint64_t size)
      : Buffer(address, size), buffer(buffer), objects(std::move(objects)) {}
  llvm::Error copyIn(llvm::StringRef bytes, uint64_t offset, Stream) override;
  llvm::Error copyOut(llvm::MutableArrayRef<char> bytes, uint64_t offset,
                      Stream) override;
};

/// An image with one mip level, fit for every use that its format allows. It
/// stays in the general layout, and has no address.
class VulkanImage : public Buffer {
public:
  static llvm::Expected<std::unique_ptr<VulkanImage>>
  create(Context &context, const TextureType &type,
         llvm::ArrayRef<uint64_t> shape);
  llvm::Error createView(Objects &owner, const TextureType &viewType,
                         VkImageView &view) const;

  TextureType type;
  VkImage image = nullptr;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkBufferImageCopy region = {};
  Objects objects;

private:
  VulkanImage(Context &context, const TextureType &type, uint64_t size)
      : Buffer(0, size), type(type), objects(context) {}
  VkImageSubresourceRange getRange() const;
  llvm::Error checkWhole(uint64_t numBytes) const;
  llvm::Error copyIn(llvm::StringRef bytes, uint64_t offset, Stream) override;
  llvm::Error copyOut(llvm::MutableArrayRef<char> bytes, uint64_t offset,
                      Stream) override;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H
