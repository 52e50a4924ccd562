// Makes buffers, textures and samplers on Vulkan, and finds them again.

#include "VulkanDevice.h"

#include "../Pipelines/Pipeline.h"
#include "Formats.h"
#include "Scene.h"

using namespace llvm;
using namespace shader::runtime;

namespace {
struct VulkanHandle : Handle {
  VulkanHandle(Context &context, uint64_t value)
      : Handle(value), objects(context) {}
  using Handle::value;
  Objects objects;
};
} // namespace

template <typename Table>
void VulkanDevice::enrol(Table &table, typename Table::key_type key,
                         typename Table::mapped_type value, Objects &owner) {
  std::scoped_lock lock(context->mutex);
  table[key] = value;
  owner.onClose([this, &table, key] {
    std::scoped_lock lock(context->mutex);
    table.erase(key);
  });
}

Expected<std::unique_ptr<Kernel>> VulkanDevice::load(const KernelCode &code) {
  HostChoices defaults;
  return loadComputePipeline(*this, {code.entryPoint, code.code, defaults});
}

Expected<std::unique_ptr<Buffer>> VulkanDevice::allocate(uint64_t size) {
  std::unique_ptr<VulkanBuffer> buffer;
  if (Error error = VulkanBuffer::create(*context, size).moveInto(buffer))
    return error;
  enrol(buffers, buffer->getAddress(), buffer.get(), *buffer->objects);
  return buffer;
}

Expected<std::unique_ptr<Buffer>> VulkanDevice::borrow(uint64_t, uint64_t) {
  return createStringError(
      "Vulkan cannot use the caller's memory; allocate a buffer and copy");
}

Expected<std::unique_ptr<Buffer>>
VulkanDevice::allocateTexels(const TextureType &type,
                             ArrayRef<uint64_t> shape) {
  if (type.shape == TextureType::Shape::Buffer)
    return Device::allocateTexels(type, shape);
  std::unique_ptr<VulkanImage> image;
  if (Error error = VulkanImage::create(*context, type, shape).moveInto(image))
    return error;
  enrol(images, image.get(), image.get(), image->objects);
  return image;
}

Expected<VkDescriptorBufferInfo> VulkanDevice::findRange(uint64_t address,
                                                         uint64_t size) {
  if (size == 0) {
    if (!placeholder)
      if (Error error = VulkanBuffer::create(*context, 4).moveInto(placeholder))
        return error;
    if (Error error = placeholder->write({"\0\0\0", 4}))
      return error;
    // No element fits in one byte but a byte, so its count reads as zero.
    return VkDescriptorBufferInfo{placeholder->buffer, 0, 1};
  }
  auto found = buffers.lower_bound(address);
  uint64_t offset = found == buffers.end() ? 0 : address - found->first;
  if (found == buffers.end() ||
      SaturatingAdd(offset, size) > found->second->getSize())
    return createStringError("it does not lie within a buffer of " + getName());
  uint64_t alignment = context->getLimits().minStorageBufferOffsetAlignment;
  if (offset % alignment != 0)
    return createStringError("its offset in its buffer is not a multiple of " +
                             Twine(alignment));
  return VkDescriptorBufferInfo{found->second->buffer, offset,
                                alignTo(offset + size, 4) - offset};
}

Expected<const VulkanView &> VulkanDevice::findView(uint64_t handle) const {
  auto found = views.find(handle);
  if (found == views.end())
    return createStringError("it is not a handle of " + getName());
  return found->second;
}

const VulkanImage *VulkanDevice::findImage(const Buffer &texels) const {
  auto found = images.find(&texels);
  return found == images.end() ? nullptr : found->second;
}

static VkSamplerCreateInfo toVulkan(const shader::SamplerDescriptor &sampler) {
  auto getWrap = [&](size_t axis) {
    return static_cast<VkSamplerAddressMode>(sampler.wraps[axis]);
  };
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = static_cast<VkFilter>(sampler.magnify),
          .minFilter = static_cast<VkFilter>(sampler.minify),
          .addressModeU = getWrap(0),
          .addressModeV = getWrap(1),
          .addressModeW = getWrap(2),
          .mipLodBias = sampler.levelBias,
          .compareEnable = sampler.comparison !=
                           shader::SamplerDescriptor::Comparison::Never,
          .compareOp = static_cast<VkCompareOp>(sampler.comparison),
          .minLod = sampler.minLevel,
          .maxLod = sampler.maxLevel};
}

Expected<std::unique_ptr<Handle>>
VulkanDevice::createHandle(const SamplerDescriptor *sampler,
                           function_ref<Error(Objects &, VulkanView &)> fill) {
  std::scoped_lock lock(context->mutex);
  auto handle = std::make_unique<VulkanHandle>(*context, ++lastHandle);
  VulkanView view;
  if (sampler) {
    if (sampler->border != SamplerDescriptor().border ||
        is_contained(sampler->wraps, SamplerDescriptor::Wrap::MirrorOnce))
      return createStringError("on Vulkan, a sampler can neither mirror once "
                               "nor have a border other than zeros");
    if (Error error = handle->objects.create(vkCreateSampler, vkDestroySampler,
                                             toVulkan(*sampler), view.sampler,
                                             "a sampler"))
      return error;
  }
  if (fill)
    if (Error error = fill(handle->objects, view))
      return error;
  enrol(views, handle->getValue(), view, handle->objects);
  return handle;
}

Error VulkanDevice::viewBuffer(const Buffer &texels, uint64_t count,
                               Objects &owner, VulkanView &view) {
  if (Error error = checkLimit("it has", count, "texels",
                               context->getLimits().maxTexelBufferElements))
    return error;
  if (count == 0)
    return createStringError("a texel buffer needs at least one texel");
  Expected<VkFormat> format = getFormat(view.type);
  if (!format)
    return format.takeError();
  uint64_t size = count * view.type.channels * view.type.scalar.bytes;
  Expected<VkDescriptorBufferInfo> range = findRange(texels.getAddress(), size);
  if (!range)
    return range.takeError();
  return owner.create(vkCreateBufferView, vkDestroyBufferView,
                      {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                       .buffer = range->buffer,
                       .format = *format,
                       .range = size},
                      view.texels, "a buffer view");
}

Expected<std::unique_ptr<Handle>>
VulkanDevice::createTexture(Buffer &texels, const TextureType &type,
                            ArrayRef<uint64_t> shape,
                            const SamplerDescriptor &sampler) {
  auto fill = [&](Objects &owner, VulkanView &view) -> Error {
    view.type = type;
    if (type.shape == TextureType::Shape::Buffer)
      return viewBuffer(texels, countElements(shape), owner, view);
    const VulkanImage *image = findImage(texels);
    if (!image || image->type.getNumAxes() != type.getNumAxes())
      return createStringError(
          "its texels were not allocated for a texture of this shape");
    view.type.scalar = image->type.scalar;
    view.type.channels = image->type.channels;
    view.type.isDepth = image->type.isDepth;
    return image->createView(owner, type, view.image);
  };
  return createHandle(type.hasSampler ? &sampler : nullptr, fill);
}

Expected<std::unique_ptr<Handle>>
VulkanDevice::createSampler(const SamplerDescriptor &sampler) {
  return createHandle(&sampler, nullptr);
}

Expected<std::unique_ptr<Handle>>
VulkanDevice::createScene(const Scene &scene) {
  std::scoped_lock lock(context->mutex);
  auto handle = std::make_unique<VulkanHandle>(*context, 0);
  Expected<VulkanScene> built = buildScene(handle->objects, scene);
  if (!built)
    return built.takeError();
  handle->value = built->address;
  enrol(views, built->address, {.scene = built->structure}, handle->objects);
  return handle;
}

Expected<std::unique_ptr<Device>>
shader::runtime::openVulkan(const DeviceOptions &options) {
  Expected<std::unique_ptr<Context>> context = Context::open(options);
  if (!context)
    return context.takeError();
  return std::make_unique<VulkanDevice>(std::move(*context));
}
