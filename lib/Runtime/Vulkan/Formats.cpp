// One table relates the formats of SPIR-V, of Vulkan and of the runtime.

#include "Formats.h"

using namespace llvm;
using namespace shader::runtime;
using spv::ImageFormat;

static constexpr ScalarType f16 = {ScalarType::Float, 2};
static constexpr ScalarType f32 = {ScalarType::Float, 4};
static constexpr ScalarType i32 = {ScalarType::Signed, 4};
static constexpr ScalarType u32 = {ScalarType::Unsigned, 4};
static constexpr ScalarType unorm8 = {ScalarType::Normalized, 1};

namespace {
struct TexelFormat {
  ImageFormat declared;
  VkFormat format;
  ScalarType scalar;
  unsigned channels;
};
} // namespace

static constexpr TexelFormat formats[] = {
    {ImageFormat::R32f, VK_FORMAT_R32_SFLOAT, f32, 1},
    {ImageFormat::Rg32f, VK_FORMAT_R32G32_SFLOAT, f32, 2},
    {ImageFormat::Unknown, VK_FORMAT_R32G32B32_SFLOAT, f32, 3},
    {ImageFormat::Rgba32f, VK_FORMAT_R32G32B32A32_SFLOAT, f32, 4},
    {ImageFormat::R32i, VK_FORMAT_R32_SINT, i32, 1},
    {ImageFormat::Rg32i, VK_FORMAT_R32G32_SINT, i32, 2},
    {ImageFormat::Unknown, VK_FORMAT_R32G32B32_SINT, i32, 3},
    {ImageFormat::Rgba32i, VK_FORMAT_R32G32B32A32_SINT, i32, 4},
    {ImageFormat::R32ui, VK_FORMAT_R32_UINT, u32, 1},
    {ImageFormat::Rg32ui, VK_FORMAT_R32G32_UINT, u32, 2},
    {ImageFormat::Unknown, VK_FORMAT_R32G32B32_UINT, u32, 3},
    {ImageFormat::Rgba32ui, VK_FORMAT_R32G32B32A32_UINT, u32, 4},
    {ImageFormat::R16f, VK_FORMAT_R16_SFLOAT, f16, 1},
    {ImageFormat::Rg16f, VK_FORMAT_R16G16_SFLOAT, f16, 2},
    {ImageFormat::Rgba16f, VK_FORMAT_R16G16B16A16_SFLOAT, f16, 4},
    {ImageFormat::R8, VK_FORMAT_R8_UNORM, unorm8, 1},
    {ImageFormat::Rg8, VK_FORMAT_R8G8_UNORM, unorm8, 2},
    {ImageFormat::Rgba8, VK_FORMAT_R8G8B8A8_UNORM, unorm8, 4},
};

Error shader::runtime::setFormat(TextureType &type, ImageFormat format) {
  for (const TexelFormat &row : formats) {
    if (row.declared != format)
      continue;
    type.scalar = row.scalar;
    type.channels = row.channels;
    return Error::success();
  }
  return unsupportedFormat();
}

Expected<VkFormat> shader::runtime::getFormat(const TextureType &type) {
  if (type.isDepth)
    return VK_FORMAT_D32_SFLOAT;
  for (const TexelFormat &row : formats)
    if (row.scalar == type.scalar && row.channels == type.channels)
      return row.format;
  return unsupportedFormat();
}

Error shader::runtime::checkFormat(const Context &context,
                                   const TextureType &type,
                                   VkFormatFeatureFlags uses) {
  Expected<VkFormat> format = getFormat(type);
  if (!format)
    return format.takeError();
  VkFormatProperties properties = context.getFormatProperties(*format);
  VkFormatFeatureFlags offered = type.shape == TextureType::Shape::Buffer
                                     ? properties.bufferFeatures
                                     : properties.optimalTilingFeatures;
  constexpr std::pair<VkFormatFeatureFlags, StringLiteral> verbs[] = {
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
  for (auto [features, use] : verbs)
    if (features & uses & ~offered)
      return createStringError(context.getName() + " cannot " + use +
                               " its format");
  return Error::success();
}
