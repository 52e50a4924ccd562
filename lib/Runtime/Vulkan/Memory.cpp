// Creates buffers and images, and copies their contents through the device's
// staging buffer.

#include "Memory.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::ImageFormat;

static constexpr ScalarType f16 = {ScalarType::Float, 2};
static constexpr ScalarType f32 = {ScalarType::Float, 4};
static constexpr ScalarType i32 = {ScalarType::Signed, 4};
static constexpr ScalarType u32 = {ScalarType::Unsigned, 4};
static constexpr ScalarType unorm8 = {ScalarType::Normalized, 1};

static constexpr std::pair<ImageFormat, TexelFormat> formats[] = {
    {ImageFormat::R32f, {VK_FORMAT_R32_SFLOAT, f32, 1}},
    {ImageFormat::Rg32f, {VK_FORMAT_R32G32_SFLOAT, f32, 2}},
    {ImageFormat::Unknown, {VK_FORMAT_R32G32B32_SFLOAT, f32, 3}},
    {ImageFormat::Rgba32f, {VK_FORMAT_R32G32B32A32_SFLOAT, f32, 4}},
    {ImageFormat::R32i, {VK_FORMAT_R32_SINT, i32, 1}},
    {ImageFormat::Rg32i, {VK_FORMAT_R32G32_SINT, i32, 2}},
    {ImageFormat::Unknown, {VK_FORMAT_R32G32B32_SINT, i32, 3}},
    {ImageFormat::Rgba32i, {VK_FORMAT_R32G32B32A32_SINT, i32, 4}},
    {ImageFormat::R32ui, {VK_FORMAT_R32_UINT, u32, 1}},
    {ImageFormat::Rg32ui, {VK_FORMAT_R32G32_UINT, u32, 2}},
    {ImageFormat::Unknown, {VK_FORMAT_R32G32B32_UINT, u32, 3}},
    {ImageFormat::Rgba32ui, {VK_FORMAT_R32G32B32A32_UINT, u32, 4}},
    {ImageFormat::R16f, {VK_FORMAT_R16_SFLOAT, f16, 1}},
    {ImageFormat::Rg16f, {VK_FORMAT_R16G16_SFLOAT, f16, 2}},
    {ImageFormat::Rgba16f, {VK_FORMAT_R16G16B16A16_SFLOAT, f16, 4}},
    {ImageFormat::R8, {VK_FORMAT_R8_UNORM, unorm8, 1}},
    {ImageFormat::Rg8, {VK_FORMAT_R8G8_UNORM, unorm8, 2}},
    {ImageFormat::Rgba8, {VK_FORMAT_R8G8B8A8_UNORM, unorm8, 4}},
};

TexelFormat TexelFormat::get(ScalarType::Kind kind, unsigned channels) {
  return *find_if(make_second_range(formats), [&](const TexelFormat &format) {
    return format.scalar == ScalarType{kind, 4} && format.channels == channels;
  });
}

Expected<TexelFormat> TexelFormat::get(const ImageType &type) {
  if (type.isDepth)
    return TexelFormat{VK_FORMAT_D32_SFLOAT, f32, 1};
  if (type.format == ImageFormat::Unknown)
    return get(type.kind, 4);
  for (auto [declared, format] : formats)
    if (declared == type.format)
      return format;
  return createStringError("its image format is not supported; use 32-bit "
                           "channels, 16-bit floats or 8-bit unorms");
}

Error shader::runtime::checkFormat(const Context &device,
                                   VkFormatFeatureFlags offered,
                                   VkFormatFeatureFlags needed) {
  constexpr std::pair<VkFormatFeatureFlags, StringLiteral> uses[] = {
      {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
           VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT |
           VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT,
       "read"},
      {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT |
           VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT,
       "write"},
      {VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT |
           VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT,
       "do atomics on"},
      {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT |
           VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
       "draw into"}};
  for (auto [features, use] : uses)
    if (features & needed & ~offered)
      return createStringError(device.getName() + " cannot " + use +
                               " its format");
  return Error::success();
}

using Transfer = function_ref<void(VkCommandBuffer, VkBuffer staging)>;

static Error upload(Context &device, StringRef bytes, Transfer transfer) {
  Expected<Context::HostBuffer> staging = device.getStaging(bytes.size());
  if (!staging)
    return staging.takeError();
  copy(bytes, staging->data);
  return device
      .run([&](VkCommandBuffer cb) { transfer(cb, staging->buffer); },
           "copy to the device")
      .takeError();
}

static Expected<StringRef> download(Context &device, size_t size,
                                    Transfer transfer) {
  Expected<Context::HostBuffer> staging = device.getStaging(size);
  if (!staging)
    return staging.takeError();
  Expected<double> time =
      device.run([&](VkCommandBuffer cb) { transfer(cb, staging->buffer); },
                 "copy from the device");
  if (!time)
    return time.takeError();
  return StringRef(staging->data, size);
}

/// Gives device-local memory to a buffer or an image.
template <typename Handle>
static Error
attachMemory(Context &device, Handle handle,
             void (*getNeeds)(VkDevice, Handle, VkMemoryRequirements *),
             VkResult (*bind)(VkDevice, Handle, VkDeviceMemory, VkDeviceSize)) {
  VkMemoryRequirements needs;
  getNeeds(device.get(), handle, &needs);
  Expected<VkDeviceMemory> memory =
      device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!memory)
    return memory.takeError();
  return check(bind(device.get(), handle, *memory, 0), "bind memory");
}

Expected<RawBuffer> RawBuffer::create(Context &device, StringRef bytes) {
  if (Error error = checkLimit("it has", bytes.size(), "bytes",
                               device.getLimits().maxStorageBufferRange))
    return error;
  constexpr VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
      VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  RawBuffer result = {.size = bytes.size()};
  if (Error error =
          device.create(vkCreateBuffer, vkDestroyBuffer,
                        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                         .size = alignTo(result.size, 4),
                         .usage = usage},
                        result.buffer, "a buffer"))
    return error;
  if (Error error =
          attachMemory(device, result.buffer, vkGetBufferMemoryRequirements,
                       vkBindBufferMemory))
    return error;
  if (Error error = result.upload(device, bytes))
    return error;
  return result;
}

Error RawBuffer::upload(Context &device, StringRef bytes) const {
  VkBufferCopy region = {.size = alignTo(size, 4)};
  std::string padded;
  if (region.size != size)
    bytes = padded = bytes.str().append(region.size - size, '\0');
  return ::upload(device, bytes, [&](auto cb, VkBuffer staging) {
    vkCmdCopyBuffer(cb, staging, buffer, 1, &region);
  });
}

Expected<StringRef> RawBuffer::download(Context &device) const {
  VkBufferCopy region = {.size = size};
  return ::download(device, size, [&](auto cb, VkBuffer staging) {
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

static VkImageViewType getViewType(const ImageType &type) {
  switch (type.dimension) {
  case spv::Dim::Dim1D:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
  case spv::Dim::Dim3D:
    return VK_IMAGE_VIEW_TYPE_3D;
  case spv::Dim::Cube:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY
                        : VK_IMAGE_VIEW_TYPE_CUBE;
  default:
    return type.isArray ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
  }
}

static Expected<VkImageCreateInfo> describeImage(const Context &device,
                                                 const ImageType &type,
                                                 VkFormat format,
                                                 ArrayRef<uint64_t> shape) {
  if (type.isMultisampled || type.dimension > spv::Dim::Cube)
    return createStringError(
        "multisampled images and subpass inputs are not supported");
  bool isCube = type.isCube();
  // Both enumerations count one to three dimensions from zero.
  auto imageType =
      isCube ? VK_IMAGE_TYPE_2D : static_cast<VkImageType>(type.dimension);
  size_t numAxes = type.getNumAxes();
  if (shape.size() > numAxes)
    return createStringError("the image has " + Twine(numAxes) +
                             " axes, but the value has " + Twine(shape.size()));

  uint32_t extents[4] = {1, 1, 1, 1};
  copy(reverse(shape), extents);
  uint32_t layers =
      type.hasLayers() ? std::exchange(extents[numAxes - 1], 1) : 1;
  const VkPhysicalDeviceLimits &limits = device.getLimits();
  uint32_t sideLimits[] = {
      limits.maxImageDimension1D, limits.maxImageDimension2D,
      limits.maxImageDimension3D, limits.maxImageDimensionCube};
  if (Error error = checkLimit("a side has", *max_element(extents), "texels",
                               sideLimits[static_cast<size_t>(type.dimension)]))
    return error;
  if (Error error =
          checkLimit("it has", layers, "layers", limits.maxImageArrayLayers))
    return error;
  if (isCube && (layers % 6 != 0 || extents[0] != extents[1]))
    return createStringError("a cube needs six square faces, as in 16x16x6");
  return VkImageCreateInfo{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = isCube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0u,
      .imageType = imageType,
      .format = format,
      .extent = {extents[0], extents[1], extents[2]},
      .mipLevels = 1,
      .arrayLayers = layers,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage =
          getUsage(device.getFormatProperties(format).optimalTilingFeatures)};
}

static void enterGeneralLayout(VkCommandBuffer commands, VkImage image,
                               VkImageSubresourceRange range) {
  VkImageMemoryBarrier barrier = {.sType =
                                      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                  .image = image,
                                  .subresourceRange = range};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &barrier);
}

Expected<Image> Image::create(Context &device, const ImageType &type,
                              VkFormat format, ArrayRef<uint64_t> shape,
                              StringRef bytes) {
  Expected<VkImageCreateInfo> info = describeImage(device, type, format, shape);
  if (!info)
    return info.takeError();
  VkImageAspectFlags aspect =
      type.isDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageSubresourceRange range = {aspect, 0, 1, 0, info->arrayLayers};
  Image result = {
      .format = format,
      .region = {.imageSubresource = {aspect, 0, 0, info->arrayLayers},
                 .imageExtent = info->extent},
      .size = bytes.size()};
  if (Error error = device.create(vkCreateImage, vkDestroyImage, *info,
                                  result.image, "an image"))
    return error;
  if (Error error =
          attachMemory(device, result.image, vkGetImageMemoryRequirements,
                       vkBindImageMemory))
    return error;
  if (Error error =
          device.create(vkCreateImageView, vkDestroyImageView,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         .image = result.image,
                         .viewType = getViewType(type),
                         .format = format,
                         .subresourceRange = range},
                        result.view, "an image view"))
    return error;
  if (Error error = result.upload(device, bytes))
    return error;
  return result;
}

Error Image::upload(Context &device, StringRef bytes) const {
  const VkImageSubresourceLayers &layers = region.imageSubresource;
  return ::upload(device, bytes, [&](auto cb, VkBuffer staging) {
    enterGeneralLayout(cb, image,
                       {layers.aspectMask, 0, 1, 0, layers.layerCount});
    vkCmdCopyBufferToImage(cb, staging, image, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &region);
  });
}

Expected<StringRef> Image::download(Context &device) const {
  return ::download(device, size, [&](auto cb, VkBuffer staging) {
    vkCmdCopyImageToBuffer(cb, image, VK_IMAGE_LAYOUT_GENERAL, staging, 1,
                           &region);
  });
}
