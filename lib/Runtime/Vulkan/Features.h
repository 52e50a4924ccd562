// The optional features of a device, and which of them a shader needs.

#ifndef SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H
#define SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H

#include "../SPIRV/Module.h"
#include "Loader.h"

#include "llvm/ADT/StringSet.h"

#include <map>
#include <vector>

namespace shader::runtime {

class Features {
public:
  Features(VkPhysicalDevice physical, bool checkBounds, bool withRays);
  // The members point to each other.
  Features(const Features &) = delete;

  /// Asks for every feature that the device has and a shader may use.
  void enable(VkDeviceCreateInfo &info) const;

  /// Takes the name of an extension, or of a feature that `getExtensions` has.
  bool has(llvm::StringRef name) const { return present.contains(name); }
  /// All zero if the device has no ray-tracing pipelines.
  const VkPhysicalDeviceRayTracingPipelinePropertiesKHR &getRayLimits() const {
    return rayLimits;
  }

  /// Something that `module` needs and the device lacks, such as "the Vulkan
  /// feature shaderFloat64"; or an empty string.
  std::string findMissing(const Module &module,
                          VkShaderStageFlagBits stage) const;

  /// An extension of `module` that no device would be asked for, or an empty
  /// string.
  static llvm::StringRef findUnknownExtension(const Module &module);

  /// All zero if the device has no mesh shaders.
  const VkPhysicalDeviceMeshShaderPropertiesEXT &getMeshLimits() const {
    return meshLimits;
  }

private:
  /// The shape of every extension's structure of features.
  struct Flags {
    VkStructureType sType;
    void *pNext = nullptr;
    VkBool32 values[12] = {};
  };

  /// These give the name of a feature that is missing, or an empty string.
  llvm::StringRef findMissing(spv::Capability capability) const;
  std::string findMissing(const AtomicUse &atomic) const;
  llvm::StringRef findMissingForStage(const Module &module,
                                      VkShaderStageFlagBits stage) const;

  std::vector<const char *> extensions;
  std::map<uint32_t, Flags> extensionFlags;
  /// The enabled extensions, and the features that they have.
  llvm::StringSet<> present;
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR rayLimits = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
  VkPhysicalDeviceFeatures2 core = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features vulkan11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features vulkan12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features vulkan13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceMeshShaderPropertiesEXT meshLimits = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_PROPERTIES_EXT};
  VkPhysicalDeviceSubgroupProperties subgroups = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_VULKAN_FEATURES_H
