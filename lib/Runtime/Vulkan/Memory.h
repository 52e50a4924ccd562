// Buffers and images in device memory, and transfers to and from them.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H

#include "../SPIRV/ElementLayout.h"
#include "Context.h"

namespace shader::runtime {

struct TexelFormat {
  VkFormat format;
  ScalarType scalar;
  unsigned channels;

  /// The format that `type` declares, else four 32-bit channels.
  static llvm::Expected<TexelFormat> get(const ImageType &type);
  /// `channels` channels of 32 bits.
  static TexelFormat get(ScalarType::Kind kind, unsigned channels);

  ElementLayout getLayout() const {
    return ElementLayout::get(scalar, channels);
  }
};

/// Fails unless `offered`, the features of a format, has all of `needed`.
llvm::Error checkFormat(const Context &device, VkFormatFeatureFlags offered,
                        VkFormatFeatureFlags needed);

struct RawBuffer {
  VkBuffer buffer = nullptr;
  /// The buffer itself is padded to whole words.
  size_t size = 0;

  /// Makes a buffer fit for every use.
  static llvm::Expected<RawBuffer> create(Context &device,
                                          llvm::StringRef bytes);
  llvm::Error upload(Context &device, llvm::StringRef bytes) const;
  /// The result is valid until the device's next transfer.
  llvm::Expected<llvm::StringRef> download(Context &device) const;
};

/// An image with one mip level. It stays in the general layout.
struct Image {
  VkImage image = nullptr;
  VkImageView view = nullptr;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkBufferImageCopy region = {};
  size_t size = 0;

  /// Makes an image fit for every use that its format allows. The outermost
  /// axis of `shape` counts the layers of an array or a cube.
  static llvm::Expected<Image> create(Context &device, const ImageType &type,
                                      VkFormat format,
                                      llvm::ArrayRef<uint64_t> shape,
                                      llvm::StringRef bytes);
  llvm::Error upload(Context &device, llvm::StringRef bytes) const;
  /// The result is valid until the device's next transfer.
  llvm::Expected<llvm::StringRef> download(Context &device) const;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_MEMORY_H
