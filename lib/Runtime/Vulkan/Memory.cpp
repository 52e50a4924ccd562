// Creates buffers and images, and copies their contents through the device's
// staging buffer.

#include "Memory.h"

#include "Formats.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;

using Transfer = function_ref<void(VkCommandBuffer, VkBuffer staging)>;

/// Passes `size` bytes through the staging buffer: from `source` before
/// `transfer`, or to `destination` after it.
static Error stage(Context &context, const char *source, char *destination,
                   size_t size, Transfer transfer) {
  std::scoped_lock lock(context.mutex);
  Expected<Context::HostBuffer> staging = context.getStaging(size);
  if (!staging)
    return staging.takeError();
  if (source)
    std::copy_n(source, size, staging->data);
  Expected<double> time =
      context.run([&](VkCommandBuffer cb) { transfer(cb, staging->buffer); },
                  source ? "copy to the device" : "copy from the device");
  if (time && destination)
    std::copy_n(staging->data, size, destination);
  return time.takeError();
}

/// Gives device-local memory to a buffer or an image.
template <typename Object>
static Error
attachMemory(Objects &objects, Object object,
             void (*getNeeds)(VkDevice, Object, VkMemoryRequirements *),
             VkResult (*bind)(VkDevice, Object, VkDeviceMemory, VkDeviceSize)) {
  VkDevice device = objects.context.get();
  VkMemoryRequirements needs;
  getNeeds(device, object, &needs);
  Expected<VkDeviceMemory> memory =
      objects.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!memory)
    return memory.takeError();
  return check(bind(device, object, *memory, 0), "bind memory");
}

Expected<std::unique_ptr<VulkanBuffer>>
VulkanBuffer::create(Context &context, uint64_t size,
                     VkBufferUsageFlags extraUsage) {
  if (Error error = checkLimit("a buffer has", size, "bytes",
                               context.getLimits().maxStorageBufferRange))
    return makeError(std::errc::not_enough_memory, toString(std::move(error)));
  constexpr VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
      VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  auto objects = std::make_unique<Objects>(context);
  VkBufferDeviceAddressInfo made = {
      VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO};
  if (Error error =
          objects->create(vkCreateBuffer, vkDestroyBuffer,
                          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                           .size = alignTo(std::max<uint64_t>(size, 1), 4),
                           .usage = usage | extraUsage},
                          made.buffer, "a buffer"))
    return error;
  if (Error error =
          attachMemory(*objects, made.buffer, vkGetBufferMemoryRequirements,
                       vkBindBufferMemory))
    return error;
  return std::unique_ptr<VulkanBuffer>(
      new VulkanBuffer(std::move(objects), made.buffer,
                       vkGetBufferDeviceAddress(context.get(), &made), size));
}

Error VulkanBuffer::copyIn(StringRef bytes, uint64_t offset, Stream) {
  VkBufferCopy region = {.dstOffset = offset, .size = bytes.size()};
  // A shader may read the whole of the last word.
  std::string padded;
  if (offset + bytes.size() == getSize() && getSize() % 4 != 0) {
    bytes = padded = bytes.str().append(4 - getSize() % 4, '\0');
    region.size = bytes.size();
  }
  return stage(objects->context, bytes.data(), nullptr, bytes.size(),
               [&](VkCommandBuffer cb, VkBuffer staging) {
                 vkCmdCopyBuffer(cb, staging, buffer, 1, &region);
               });
}

Error VulkanBuffer::copyOut(MutableArrayRef<char> bytes, uint64_t offset,
                            Stream) {
  VkBufferCopy region = {.srcOffset = offset, .size = bytes.size()};
  return stage(objects->context, nullptr, bytes.data(), bytes.size(),
               [&](VkCommandBuffer cb, VkBuffer staging) {
                 vkCmdCopyBuffer(cb, buffer, staging, 1, &region);
               });
}

static VkImageUsageFlags getUsage(VkFormatFeatureFlags features) {
  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                            VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                            VK_IMAGE_USAGE_SAMPLED_BIT;
  if (features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)
    usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  if (features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT)
    usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  if (features & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
    usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  return usage;
}

static VkImageViewType getViewType(const TextureType &type) {
  switch (type.shape) {
  case TextureType::Shape::Line:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
  case TextureType::Shape::Volume:
    return VK_IMAGE_VIEW_TYPE_3D;
  case TextureType::Shape::Cube:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY
                        : VK_IMAGE_VIEW_TYPE_CUBE;
  default:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
  }
}

static Expected<VkImageCreateInfo> planImage(const Context &context,
                                             const TextureType &type,
                                             ArrayRef<uint64_t> shape) {
  Expected<VkFormat> format = getFormat(type);
  if (!format)
    return format.takeError();
  Expected<TextureExtent> extent = getExtent(type, shape);
  if (!extent)
    return extent.takeError();
  const VkPhysicalDeviceLimits &limits = context.getLimits();
  uint32_t sideLimits[] = {
      limits.maxImageDimension1D, limits.maxImageDimension2D,
      limits.maxImageDimension3D, limits.maxImageDimensionCube};
  if (Error error = checkLimit("a side has", *max_element(extent->size),
                               "texels", sideLimits[to_underlying(type.shape)]))
    return error;
  if (Error error = checkLimit("it has", extent->layers, "layers",
                               limits.maxImageArrayLayers))
    return error;
  if (countElements(shape) == 0)
    return createStringError("an image needs at least one texel");
  bool isCube = type.shape == TextureType::Shape::Cube;
  return VkImageCreateInfo{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = isCube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0u,
      // Both enumerations count one to three dimensions from zero.
      .imageType =
          isCube ? VK_IMAGE_TYPE_2D : static_cast<VkImageType>(type.shape),
      .format = *format,
      .extent = {extent->size[0], extent->size[1], extent->size[2]},
      .mipLevels = 1,
      .arrayLayers = extent->layers,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage =
          getUsage(context.getFormatProperties(*format).optimalTilingFeatures)};
}

static void enterGeneralLayout(VkCommandBuffer commands, VkImage image,
                               VkImageSubresourceRange range) {
  VkImageMemoryBarrier barrier = {.sType =
                                      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,

                                  .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                  .image = image,
                                  .subresourceRange = range};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &barrier);
}

Expected<std::unique_ptr<VulkanImage>>
VulkanImage::create(Context &context, const TextureType &type,
                    ArrayRef<uint64_t> shape) {
  Expected<VkImageCreateInfo> info = planImage(context, type, shape);
  if (!info)
    return info.takeError();
  std::unique_ptr<VulkanImage> result(new VulkanImage(
      context, type, countElements(shape) * type.channels * type.scalar.bytes));
  VkImageAspectFlags aspect =
      type.isDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  result->format = info->format;
  result->region = {.imageSubresource = {aspect, 0, 0, info->arrayLayers},
                    .imageExtent = info->extent};
  if (Error error = result->objects.create(vkCreateImage, vkDestroyImage, *info,
                                           result->image, "an image"))
    return error;
  if (Error error =
          attachMemory(result->objects, result->image,
                       vkGetImageMemoryRequirements, vkBindImageMemory))
    return error;
  auto record = [&](VkCommandBuffer commands) {
    enterGeneralLayout(commands, result->image, result->getRange());
  };
  std::scoped_lock lock(context.mutex);
  if (Error error = context.run(record, "create an image").takeError())
    return error;
  return result;
}

VkImageSubresourceRange VulkanImage::getRange() const {
  const VkImageSubresourceLayers &layers = region.imageSubresource;
  return {layers.aspectMask, 0, 1, 0, layers.layerCount};
}

Error VulkanImage::createView(Objects &owner, const TextureType &viewType,
                              VkImageView &view) const {
  return owner.create(vkCreateImageView, vkDestroyImageView,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                       .image = image,
                       .viewType = getViewType(viewType),
                       .format = format,
                       .subresourceRange = getRange()},
                      view, "an image view");
}

Error VulkanImage::checkWhole(uint64_t numBytes) const {
  if (numBytes == getSize())
    return Error::success();
  return createStringError("the texels of an image are copied all at once");
}

Error VulkanImage::copyIn(StringRef bytes, uint64_t, Stream) {
  if (Error error = checkWhole(bytes.size()))
    return error;
  return stage(objects.context, bytes.data(), nullptr, bytes.size(),
               [&](VkCommandBuffer cb, VkBuffer staging) {
                 vkCmdCopyBufferToImage(cb, staging, image,
                                        VK_IMAGE_LAYOUT_GENERAL, 1, &region);
               });
}

Error VulkanImage::copyOut(MutableArrayRef<char> bytes, uint64_t, Stream) {
  if (Error error = checkWhole(bytes.size()))
    return error;
  return stage(objects.context, nullptr, bytes.data(), bytes.size(),
               [&](VkCommandBuffer cb, VkBuffer staging) {
                 vkCmdCopyImageToBuffer(cb, image, VK_IMAGE_LAYOUT_GENERAL,
                                        staging, 1, &region);
               });
}
