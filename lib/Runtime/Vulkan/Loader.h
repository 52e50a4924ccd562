// Vulkan's declarations, with functions that are found at run time, so that a
// program starts without libvulkan.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_LOADER_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_LOADER_H

#include "llvm/Support/Error.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

namespace shader::runtime {

#define VULKAN_FUNCTION(name) inline PFN_##name name = nullptr;
#include "Functions.def"

/// A function of an extension that the device of `context` has.
#define DEVICE_FUNCTION(context, name)                                         \
  reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr((context).get(), #name))

/// Sets the functions above at the first call.
llvm::Error loadVulkan();

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_LOADER_H
