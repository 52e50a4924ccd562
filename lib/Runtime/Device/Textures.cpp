// Textures and samplers for devices that sample in software: a handle is the
// address of a descriptor.

#include "Devices.h"

using namespace llvm;
using namespace shader;
using namespace shader::runtime;

Expected<TextureExtent> runtime::getExtent(const TextureType &type,
                                           ArrayRef<uint64_t> shape) {
  size_t numAxes = type.getNumAxes();
  if (shape.size() > numAxes)
    return createStringError("the image has " + Twine(numAxes) +
                             " axes, but the value has " + Twine(shape.size()));
  TextureExtent extent;
  for (auto [length, given] : zip(extent.size, reverse(shape)))
    length = std::min<uint64_t>(given, UINT32_MAX);
  if (type.hasLayers())
    std::swap(extent.layers, extent.size[numAxes - 1]);
  if (type.shape == TextureType::Shape::Cube &&
      (extent.layers % 6 != 0 || extent.size[0] != extent.size[1]))
    return createStringError("a cube needs six square faces, as in 16x16x6");
  return extent;
}

namespace {

struct SoftwareTexture {
  TextureDescriptor descriptor;
  uint64_t numBytes;
};

class DescriptorHandle : public Handle {
public:
  explicit DescriptorHandle(std::unique_ptr<Buffer> descriptor)
      : Handle(descriptor->getAddress()), descriptor(std::move(descriptor)) {}

private:
  std::unique_ptr<Buffer> descriptor;
};

} // namespace

static Expected<SoftwareTexture> describeTexture(const TextureType &type,
                                                 ArrayRef<uint64_t> shape) {
  Expected<TextureExtent> extent = getExtent(type, shape);
  if (!extent)
    return extent.takeError();
  TextureDescriptor descriptor = {
      // The two enumerations start alike.
      .kind = static_cast<TextureDescriptor::Kind>(type.scalar.kind),
      .channelBytes = type.scalar.bytes,
      .channels = type.channels,
      .size = extent->size,
      .layers = extent->layers};
  std::optional<uint64_t> numBytes = descriptor.placeLevels();
  if (!numBytes)
    return createStringError("a texture holds fewer than 2^31 numbers");
  return SoftwareTexture{descriptor, *numBytes};
}

template <typename Descriptor>
static Expected<std::unique_ptr<Handle>>
uploadDescriptor(Device &device, const Descriptor &descriptor) {
  Expected<std::unique_ptr<Buffer>> buffer = device.upload(
      {reinterpret_cast<const char *>(&descriptor), sizeof(descriptor)});
  if (!buffer)
    return buffer.takeError();
  return std::make_unique<DescriptorHandle>(std::move(*buffer));
}

Expected<std::unique_ptr<Buffer>>
Device::allocateTexels(const TextureType &type, ArrayRef<uint64_t> shape) {
  Expected<SoftwareTexture> texture = describeTexture(type, shape);
  if (!texture)
    return texture.takeError();
  return allocate(texture->numBytes);
}

Expected<std::unique_ptr<Handle>>
Device::createTexture(Buffer &texels, const TextureType &type,
                      ArrayRef<uint64_t> shape,
                      const SamplerDescriptor &sampler) {
  Expected<SoftwareTexture> texture = describeTexture(type, shape);
  if (!texture)
    return texture.takeError();
  if (texture->numBytes > texels.getSize())
    return createStringError("the texture takes " + Twine(texture->numBytes) +
                             " bytes, but its buffer has " +
                             Twine(texels.getSize()));
  texture->descriptor.sampler = sampler;
  texture->descriptor.texels = texels.getAddress();
  return uploadDescriptor(*this, texture->descriptor);
}

Expected<std::unique_ptr<Handle>>
Device::createSampler(const SamplerDescriptor &sampler) {
  return uploadDescriptor(*this, sampler);
}

Expected<std::unique_ptr<Handle>> Device::createScene(const Scene &) {
  return createStringError("only Vulkan traces rays");
}
