// The formats that texels and vertices may have.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_FORMATS_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_FORMATS_H

#include "Context.h"

namespace shader::runtime {

/// Gives `type` the format that SPIR-V names.
llvm::Error setFormat(TextureType &type, spv::ImageFormat format);

llvm::Expected<VkFormat> getFormat(const TextureType &type);

/// Fails unless the device can put textures of this format to all of `uses`.
llvm::Error checkFormat(const Context &context, const TextureType &type,
                        VkFormatFeatureFlags uses);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_FORMATS_H
