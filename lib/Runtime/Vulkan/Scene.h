// Builds the acceleration structures of a scene.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_SCENE_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_SCENE_H

#include "Context.h"

namespace shader::runtime {

struct VulkanScene {
  VkAccelerationStructureKHR structure = nullptr;
  VkDeviceAddress address = 0;
};

/// The result lasts as long as `owner`. The caller holds the context's mutex.
llvm::Expected<VulkanScene> buildScene(Objects &owner, const Scene &scene);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_SCENE_H
