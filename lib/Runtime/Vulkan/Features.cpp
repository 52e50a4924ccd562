// Queries a device's features. The table of capabilities follows the "SPIR-V
// Environment" appendix of the Vulkan specification.

#include "Features.h"

#include "Extensions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Capability;

Features::Features(VkPhysicalDevice physical, bool checkBounds, bool withRays) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> offered(count);
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count,
                                       offered.data());

  auto chain = [&](auto &features) {
    features.pNext = std::exchange(core.pNext, &features);
  };
  chain(vulkan11);
  chain(vulkan12);
  chain(vulkan13);
  for (const Extension &extension : getExtensions()) {
    if (none_of(offered, [&](const VkExtensionProperties &each) {
          return extension.name == each.extensionName;
        }))
      continue;
    if (!withRays && (extension.name.contains("_ray_") ||
                      extension.name.contains("_acceleration_")))
      continue;
    extensions.push_back(extension.name.data());
    present.insert(extension.name);
    if (extension.structure == 0 ||
        extensionFlags.contains(extension.structure))
      continue;
    Flags &flags = extensionFlags[extension.structure];
    flags.sType = static_cast<VkStructureType>(extension.structure);
    chain(flags);
  }
  vkGetPhysicalDeviceFeatures2(physical, &core);
  core.features.robustBufferAccess &= checkBounds;
  vulkan13.robustImageAccess &= checkBounds;
  for (const Extension &extension : getExtensions()) {
    auto flags = extensionFlags.find(extension.structure);
    size_t index = 0;
    for (StringRef feature : split(extension.features, ' '))
      if (flags != extensionFlags.end() && flags->second.values[index++])
        present.insert(feature);
  }
  if (has("rayTracingPipeline"))
    rayLimits.pNext = std::exchange(subgroups.pNext, &rayLimits);
  if (vulkan12.shaderBufferInt64Atomics)
    present.insert("shaderBufferInt64Atomics");
  if (vulkan12.shaderSharedInt64Atomics)
    present.insert("shaderSharedInt64Atomics");

  if (present.contains("meshShader"))
    meshLimits.pNext = std::exchange(subgroups.pNext, &meshLimits);
  VkPhysicalDeviceProperties2 properties = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
  vkGetPhysicalDeviceProperties2(physical, &properties);
}

void Features::enable(VkDeviceCreateInfo &info) const {
  info.pNext = &core;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
}

#define NEEDS(CAPABILITY, FEATURES, FEATURE)                                   \
  case Capability::CAPABILITY:                                                 \
    return (FEATURES).FEATURE ? "" : #FEATURE
#define NEEDS_INDEXING(KIND, FEATURES)                                         \
  NEEDS(KIND##Indexing, FEATURES, shader##KIND##Indexing)
#define NEEDS_EXTENDED(CAPABILITY, FEATURE)                                    \
  case Capability::CAPABILITY:                                                 \
    return present.contains(#FEATURE) ? "" : #FEATURE
#define NEEDS_SUBGROUP(CAPABILITY, BIT)                                        \
  case Capability::CAPABILITY:                                                 \
    return subgroups.supportedOperations & VK_SUBGROUP_FEATURE_##BIT##_BIT     \
               ? ""                                                            \
               : "VK_SUBGROUP_FEATURE_" #BIT "_BIT"

StringRef Features::findMissing(Capability capability) const {
  switch (capability) {
    NEEDS(Float64, core.features, shaderFloat64);
    NEEDS(Int64, core.features, shaderInt64);
    NEEDS(Int16, core.features, shaderInt16);
    NEEDS(Geometry, core.features, geometryShader);
    NEEDS(Tessellation, core.features, tessellationShader);
    NEEDS(GeometryPointSize, core.features,
          shaderTessellationAndGeometryPointSize);
    NEEDS(TessellationPointSize, core.features,
          shaderTessellationAndGeometryPointSize);
    NEEDS(ClipDistance, core.features, shaderClipDistance);
    NEEDS(CullDistance, core.features, shaderCullDistance);
    NEEDS(MinLod, core.features, shaderResourceMinLod);
    NEEDS(SparseResidency, core.features, shaderResourceResidency);
    NEEDS(SampledCubeArray, core.features, imageCubeArray);
    NEEDS(ImageCubeArray, core.features, imageCubeArray);
    NEEDS(ImageGatherExtended, core.features, shaderImageGatherExtended);
    NEEDS(SampleRateShading, core.features, sampleRateShading);
    NEEDS(InterpolationFunction, core.features, sampleRateShading);
    NEEDS(MultiViewport, core.features, multiViewport);
    NEEDS(StorageBuffer16BitAccess, vulkan11, storageBuffer16BitAccess);
    NEEDS(StorageUniform16, vulkan11, uniformAndStorageBuffer16BitAccess);
    NEEDS(StoragePushConstant16, vulkan11, storagePushConstant16);
    NEEDS(StorageInputOutput16, vulkan11, storageInputOutput16);
    NEEDS(VariablePointers, vulkan11, variablePointers);
    NEEDS(VariablePointersStorageBuffer, vulkan11,
          variablePointersStorageBuffer);
    NEEDS(DrawParameters, vulkan11, shaderDrawParameters);
    NEEDS(MultiView, vulkan11, multiview);
    NEEDS(Float16, vulkan12, shaderFloat16);
    NEEDS(Int8, vulkan12, shaderInt8);
    NEEDS(StorageBuffer8BitAccess, vulkan12, storageBuffer8BitAccess);
    NEEDS(UniformAndStorageBuffer8BitAccess, vulkan12,
          uniformAndStorageBuffer8BitAccess);
    NEEDS(StoragePushConstant8, vulkan12, storagePushConstant8);
    NEEDS(RuntimeDescriptorArray, vulkan12, runtimeDescriptorArray);
    NEEDS(ShaderLayer, vulkan12, shaderOutputLayer);
    NEEDS(ShaderViewportIndex, vulkan12, shaderOutputViewportIndex);
    NEEDS(PhysicalStorageBufferAddresses, vulkan12, bufferDeviceAddress);
    NEEDS(VulkanMemoryModel, vulkan12, vulkanMemoryModel);
    NEEDS(VulkanMemoryModelDeviceScope, vulkan12, vulkanMemoryModelDeviceScope);
    NEEDS(DemoteToHelperInvocation, vulkan13, shaderDemoteToHelperInvocation);
    NEEDS(DotProduct, vulkan13, shaderIntegerDotProduct);
    NEEDS_INDEXING(UniformBufferArrayDynamic, core.features);
    NEEDS_INDEXING(SampledImageArrayDynamic, core.features);
    NEEDS_INDEXING(StorageBufferArrayDynamic, core.features);
    NEEDS_INDEXING(StorageImageArrayDynamic, core.features);
    NEEDS_INDEXING(UniformTexelBufferArrayDynamic, vulkan12);
    NEEDS_INDEXING(StorageTexelBufferArrayDynamic, vulkan12);
    NEEDS_INDEXING(UniformBufferArrayNonUniform, vulkan12);
    NEEDS_INDEXING(SampledImageArrayNonUniform, vulkan12);
    NEEDS_INDEXING(StorageBufferArrayNonUniform, vulkan12);
    NEEDS_INDEXING(StorageImageArrayNonUniform, vulkan12);
    NEEDS_INDEXING(UniformTexelBufferArrayNonUniform, vulkan12);
    NEEDS_INDEXING(StorageTexelBufferArrayNonUniform, vulkan12);
    NEEDS_EXTENDED(MeshShadingEXT, meshShader);
    NEEDS_EXTENDED(FragmentBarycentricKHR, fragmentShaderBarycentric);
    NEEDS_EXTENDED(FragmentShaderSampleInterlockEXT,
                   fragmentShaderSampleInterlock);
    NEEDS_EXTENDED(FragmentShaderPixelInterlockEXT,
                   fragmentShaderPixelInterlock);
    NEEDS_EXTENDED(ComputeDerivativeGroupQuadsNV, computeDerivativeGroupQuads);
    NEEDS_EXTENDED(ComputeDerivativeGroupLinearNV,
                   computeDerivativeGroupLinear);
    NEEDS_SUBGROUP(GroupNonUniformVote, VOTE);
    NEEDS_SUBGROUP(GroupNonUniformArithmetic, ARITHMETIC);
    NEEDS_SUBGROUP(GroupNonUniformBallot, BALLOT);
    NEEDS_SUBGROUP(GroupNonUniformShuffle, SHUFFLE);
    NEEDS_SUBGROUP(GroupNonUniformShuffleRelative, SHUFFLE_RELATIVE);
    NEEDS_SUBGROUP(GroupNonUniformClustered, CLUSTERED);
    NEEDS_SUBGROUP(GroupNonUniformQuad, QUAD);
  default:
    return "";
  }
}

#undef NEEDS
#undef NEEDS_INDEXING
#undef NEEDS_EXTENDED
#undef NEEDS_SUBGROUP

/// One capability covers every kind of memory, but each has its own feature.
std::string Features::findMissing(const AtomicUse &atomic) const {
  if (atomic.type.isInteger() && atomic.type.bytes != 8)
    return "";
  std::string name =
      atomic.storage == spv::StorageClass::Workgroup ? "shaderShared"
      : atomic.storage == spv::StorageClass::Image   ? "shaderImage"
                                                     : "shaderBuffer";
  name += (atomic.type.isInteger() ? "Int" : "Float") +
          utostr(8 * atomic.type.bytes);
  name += atomic.opcode == spv::Op::OpAtomicFAddEXT ? "AtomicAdd"
          : atomic.opcode == spv::Op::OpAtomicFMinEXT ||
                  atomic.opcode == spv::Op::OpAtomicFMaxEXT
              ? "AtomicMinMax"
              : "Atomics";
  return present.contains(name) ? "" : name;
}

StringRef Features::findMissingForStage(const Module &module,
                                        VkShaderStageFlagBits stage) const {
  if (is_contained(module.capabilities, Capability::GroupNonUniform) &&
      !(subgroups.supportedStages & stage))
    return "subgroupSupportedStages for this stage";
  bool stores = module.hasPrintf ||
                any_of(module.variables, [](const Variable &variable) {
                  return variable.storage == spv::StorageClass::StorageBuffer &&
                         !variable.isReadOnly;
                });
  if (stage == VK_SHADER_STAGE_TASK_BIT_EXT && !present.contains("taskShader"))
    return "taskShader";
  if (stores && stage < VK_SHADER_STAGE_FRAGMENT_BIT &&
      !core.features.vertexPipelineStoresAndAtomics)
    return "vertexPipelineStoresAndAtomics";
  if (stores && stage == VK_SHADER_STAGE_FRAGMENT_BIT &&
      !core.features.fragmentStoresAndAtomics)
    return "fragmentStoresAndAtomics";
  return "";
}

std::string Features::findMissing(const Module &module,
                                  VkShaderStageFlagBits stage) const {
  SmallVector<std::string> features;
  for (Capability capability : module.capabilities)
    features.push_back(findMissing(capability).str());
  for (const AtomicUse &atomic : module.atomics)
    features.push_back(findMissing(atomic));
  features.push_back(findMissingForStage(module, stage).str());
  for (const std::string &feature : features)
    if (!feature.empty())
      return "the Vulkan feature " + feature;
  for (StringRef spirvName : module.extensions)
    if (const Extension *extension = findExtension(spirvName);
        extension && !extension->name.empty() &&
        !present.contains(extension->name))
      return "the Vulkan extension " + extension->name.str();
  return "";
}

StringRef Features::findUnknownExtension(const Module &module) {
  for (StringRef name : module.extensions)
    if (!findExtension(name))
      return name;
  return "";
}
