// Queries a device's features. The table of capabilities follows the "SPIR-V
// Environment" appendix of the Vulkan specification.

#include "Features.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Capability;

Features::Features(VkPhysicalDevice physical, bool checkBounds) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> offered(count);
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count,
                                       offered.data());

  auto chain = [&](auto &features) {
    features.pNext = std::exchange(core.pNext, &features);
  };
  auto chainIfOffered = [&](const char *name, auto &features) {
    if (none_of(offered, [&](const VkExtensionProperties &extension) {
          return StringRef(extension.extensionName) == name;
        }))
      return;
    extensions.push_back(name);
    chain(features);
  };
  chain(vulkan11);
  chain(vulkan12);
  chain(vulkan13);
  chainIfOffered(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME, atomicFloat);
  chainIfOffered(VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME, atomicFloat2);
  chainIfOffered(VK_KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION_NAME,
                 barycentric);
  vkGetPhysicalDeviceFeatures2(physical, &core);
  core.features.robustBufferAccess &= checkBounds;
  vulkan13.robustImageAccess &= checkBounds;
}

void Features::enable(VkDeviceCreateInfo &info) const {
  info.pNext = &core;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
}

StringRef Features::findMissing(Capability capability) const {
#define NEEDS(CAPABILITY, FEATURES, FEATURE)                                   \
  case Capability::CAPABILITY:                                                 \
    return (FEATURES).FEATURE ? "" : #FEATURE

  switch (capability) {
    NEEDS(Float64, core.features, shaderFloat64);
    NEEDS(Int64, core.features, shaderInt64);
    NEEDS(Int16, core.features, shaderInt16);
    NEEDS(Geometry, core.features, geometryShader);
    NEEDS(ClipDistance, core.features, shaderClipDistance);
    NEEDS(CullDistance, core.features, shaderCullDistance);
    NEEDS(MinLod, core.features, shaderResourceMinLod);
    NEEDS(SampledCubeArray, core.features, imageCubeArray);
    NEEDS(StorageBuffer16BitAccess, vulkan11, storageBuffer16BitAccess);
    NEEDS(StorageInputOutput16, vulkan11, storageInputOutput16);
    NEEDS(VariablePointers, vulkan11, variablePointers);
    NEEDS(DrawParameters, vulkan11, shaderDrawParameters);
    NEEDS(Float16, vulkan12, shaderFloat16);
    NEEDS(Int8, vulkan12, shaderInt8);
    NEEDS(StorageBuffer8BitAccess, vulkan12, storageBuffer8BitAccess);
    NEEDS(Int64Atomics, vulkan12, shaderBufferInt64Atomics);
    NEEDS(RuntimeDescriptorArray, vulkan12, runtimeDescriptorArray);
    NEEDS(ShaderLayer, vulkan12, shaderOutputLayer);
    NEEDS(AtomicFloat32AddEXT, atomicFloat, shaderBufferFloat32AtomicAdd);
    NEEDS(AtomicFloat64AddEXT, atomicFloat, shaderBufferFloat64AtomicAdd);
    NEEDS(AtomicFloat16AddEXT, atomicFloat2, shaderBufferFloat16AtomicAdd);
    NEEDS(AtomicFloat32MinMaxEXT, atomicFloat2,
          shaderBufferFloat32AtomicMinMax);
    NEEDS(FragmentBarycentricKHR, barycentric, fragmentShaderBarycentric);
  default:
    return "";
  }
#undef NEEDS
}
