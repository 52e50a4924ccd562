// The optional features of a device, and which of them a shader needs.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H

#include "llvm/ADT/StringRef.h"

#include <spirv/unified1/spirv.hpp11>
#include <vulkan/vulkan.h>

#include <vector>

namespace shader::runtime {

class Features {
public:
  Features(VkPhysicalDevice physical, bool checkBounds);
  // The members point to each other.
  Features(const Features &) = delete;

  /// Asks for every feature that the device has.
  void enable(VkDeviceCreateInfo &info) const;

  /// The name of a feature that `capability` needs and the device lacks, or an
  /// empty string.
  llvm::StringRef findMissing(spv::Capability capability) const;

private:
  std::vector<const char *> extensions;
  VkPhysicalDeviceFeatures2 core = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features vulkan11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features vulkan12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features vulkan13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomicFloat = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomicFloat2 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT};
  VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR barycentric = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR};
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H
