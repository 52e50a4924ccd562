// Builds a scene's two levels: one structure of its triangles and one of its
// boxes, then one that places a copy of each for every transform.

#include "Scene.h"

#include "../Device/Devices.h"
#include "Memory.h"

using namespace llvm;
using namespace shader::runtime;

/// `VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_DATA_ACCESS_KHR`, which is newer than
/// Debian 12's headers.
static constexpr VkBuildAccelerationStructureFlagsKHR keepsVertices = 0x800;
/// The most that a device may ask of scratch memory.
static constexpr uint64_t scratchAlignment = 256;

namespace {

class SceneBuilder {
public:
  explicit SceneBuilder(Objects &owner)
      : context(owner.context), owner(owner) {}

  Expected<VulkanScene> build(const Scene &scene);

private:
  template <typename Element>
  Error upload(ArrayRef<Element> elements, VkDeviceAddress &address);
  Expected<VulkanScene>
  build(VkGeometryTypeKHR type,
        const VkAccelerationStructureGeometryDataKHR &data, uint32_t count);
  Expected<VulkanScene> buildTriangles(ArrayRef<Scene::Triangle> triangles);
  Expected<VulkanScene> buildBoxes(ArrayRef<Scene::Box> boxes);

  Context &context;
  Objects &owner;
  /// What only the building reads.
  std::vector<std::unique_ptr<VulkanBuffer>> inputs;
};

} // namespace

template <typename Element>
Error SceneBuilder::upload(ArrayRef<Element> elements,
                           VkDeviceAddress &address) {
  StringRef bytes(reinterpret_cast<const char *>(elements.data()),
                  elements.size() * sizeof(Element));
  if (Error error =
          VulkanBuffer::create(
              context, bytes.size(),
              VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR)
              .moveInto(inputs.emplace_back()))
    return error;
  address = inputs.back()->getAddress();
  return inputs.back()->write(bytes);
}

Expected<VulkanScene>
SceneBuilder::build(VkGeometryTypeKHR type,
                    const VkAccelerationStructureGeometryDataKHR &data,
                    uint32_t count) {
  VkAccelerationStructureGeometryKHR geometry = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = type,
      .geometry = data,
      .flags = VK_GEOMETRY_OPAQUE_BIT_KHR |
               VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
  VkAccelerationStructureBuildGeometryInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
      .type = type == VK_GEOMETRY_TYPE_INSTANCES_KHR
                  ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                  : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
      .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
      .geometryCount = 1,
      .pGeometries = &geometry};
  if (type == VK_GEOMETRY_TYPE_TRIANGLES_KHR &&
      context.getFeatures().has("rayTracingPositionFetch"))
    info.flags |= keepsVertices;
  VkAccelerationStructureBuildSizesInfoKHR sizes = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  DEVICE_FUNCTION(context, vkGetAccelerationStructureBuildSizesKHR)(
      context.get(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info,
      &count, &sizes);

  std::shared_ptr<VulkanBuffer> storage, scratch;
  if (Error error = VulkanBuffer::create(
                        context, sizes.accelerationStructureSize,
                        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR)
                        .moveInto(storage))
    return error;
  owner.onClose([storage] {});
  if (Error error = VulkanBuffer::create(context, sizes.buildScratchSize +
                                                      scratchAlignment)
                        .moveInto(scratch))
    return error;
  info.scratchData.deviceAddress =
      alignTo(scratch->getAddress(), scratchAlignment);
  if (Error error = owner.create(
          DEVICE_FUNCTION(context, vkCreateAccelerationStructureKHR),
          DEVICE_FUNCTION(context, vkDestroyAccelerationStructureKHR),
          {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
           .buffer = storage->buffer,
           .size = sizes.accelerationStructureSize,
           .type = info.type},
          info.dstAccelerationStructure, "an acceleration structure"))
    return error;

  auto record = [&](VkCommandBuffer commands) {
    VkAccelerationStructureBuildRangeInfoKHR range = {.primitiveCount = count};
    const auto *ranges = &range;
    DEVICE_FUNCTION(context, vkCmdBuildAccelerationStructuresKHR)(
        commands, 1, &info, &ranges);
  };
  if (Error error = context.run(record, "build a scene").takeError())
    return error;
  VkAccelerationStructureDeviceAddressInfoKHR built = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
      .accelerationStructure = info.dstAccelerationStructure};
  return VulkanScene{
      built.accelerationStructure,
      DEVICE_FUNCTION(context, vkGetAccelerationStructureDeviceAddressKHR)(
          context.get(), &built)};
}

Expected<VulkanScene>
SceneBuilder::buildTriangles(ArrayRef<Scene::Triangle> triangles) {
  VkAccelerationStructureGeometryTrianglesDataKHR data = {
      .sType =
          VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
      .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
      .vertexStride = sizeof(Scene::Triangle) / 3,
      .maxVertex = static_cast<uint32_t>(3 * triangles.size() - 1),
      .indexType = VK_INDEX_TYPE_NONE_KHR};
  if (Error error = upload(triangles, data.vertexData.deviceAddress))
    return error;
  return build(VK_GEOMETRY_TYPE_TRIANGLES_KHR, {.triangles = data},
               triangles.size());
}

Expected<VulkanScene> SceneBuilder::buildBoxes(ArrayRef<Scene::Box> boxes) {
  for (const Scene::Box &box : boxes)
    if (box[0] > box[3] || box[1] > box[4] || box[2] > box[5])
      return createStringError("a box must begin with its least corner");
  VkAccelerationStructureGeometryAabbsDataKHR data = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
      .stride = sizeof(Scene::Box)};
  if (Error error = upload(boxes, data.data.deviceAddress))
    return error;
  return build(VK_GEOMETRY_TYPE_AABBS_KHR, {.aabbs = data}, boxes.size());
}

Expected<VulkanScene> SceneBuilder::build(const Scene &scene) {
  std::vector<VkAccelerationStructureInstanceKHR> instances;
  for (bool isProcedural : {false, true}) {
    if (isProcedural ? scene.boxes.empty() : scene.triangles.empty())
      continue;
    Expected<VulkanScene> part = isProcedural ? buildBoxes(scene.boxes)
                                              : buildTriangles(scene.triangles);
    if (!part)
      return part;
    for (auto [index, transform] : enumerate(scene.transforms)) {
      instances.push_back(
          {.instanceCustomIndex = static_cast<uint32_t>(index),
           .mask = 0xFF,
           .instanceShaderBindingTableRecordOffset = isProcedural ? 1U : 0U,
           .accelerationStructureReference = part->address});
      std::memcpy(&instances.back().transform, &transform, sizeof(transform));
    }
  }
  VkAccelerationStructureGeometryInstancesDataKHR data = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR};
  if (Error error = upload(ArrayRef(instances), data.data.deviceAddress))
    return error;
  return build(VK_GEOMETRY_TYPE_INSTANCES_KHR, {.instances = data},
               instances.size());
}

Expected<VulkanScene> shader::runtime::buildScene(Objects &owner,
                                                  const Scene &scene) {
  if (!owner.context.getFeatures().has("accelerationStructure"))
    return createStringError(owner.context.getName() + " cannot trace rays");
  return SceneBuilder(owner).build(scene);
}
