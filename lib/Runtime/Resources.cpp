// Creates the buffers, images, samplers and uniform blocks that shaders name.

#include "Resources.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;

static Error cannotBind(StringRef name, const Twine &reason) {
  return createStringError("cannot bind '" + name + "': " + reason);
}

Expected<const Binding *> Resources::use(StringRef name) {
  const Binding *binding = bindings.find(name);
  if (!binding) {
    StringRef last = name.substr(name.rfind('.') + 1);
    return createStringError("'" + name +
                             "' is not bound; add an argument such as " + last +
                             "=1,2,3 or " + last + "=zeros:64");
  }
  used.insert(binding);
  return binding;
}

template <typename Memory, typename Create>
Expected<Memory> Resources::getOrCreate(StringRef name,
                                        const ElementLayout &layout,
                                        bool isWritten, Create create) {
  const Binding *binding = nullptr;
  if (Error error = use(name).moveInto(binding))
    return error;
  if (!resources.contains(binding)) {
    if (layout.columns.empty())
      return cannotBind(binding->name, "its elements are empty");
    Expected<Array> array = binding->evaluate(layout.columns);
    if (!array)
      return array.takeError();
    Expected<Memory> memory = create(array->shape, layout.pack(*array));
    if (!memory)
      return cannotBind(binding->name, toString(memory.takeError()));
    resources[binding] = {layout, array->shape, *memory};
  }
  Resource &resource = resources[binding];
  if (!std::holds_alternative<Memory>(resource.memory))
    return cannotBind(binding->name, "it names both a buffer and an image");
  resource.isWritten |= isWritten;
  return std::get<Memory>(resource.memory);
}

Expected<Buffer> Resources::getBuffer(StringRef name,
                                      const ElementLayout &layout,
                                      bool isWritten) {
  return getOrCreate<Buffer>(name, layout, isWritten,
                             [&](ArrayRef<uint64_t>, StringRef bytes) {
                               return Buffer::create(device, bytes);
                             });
}

Expected<Image> Resources::getImage(StringRef name, const ImageType &type,
                                    bool isWritten) {
  Expected<TexelFormat> texel = TexelFormat::get(type);
  if (!texel)
    return cannotBind(name, toString(texel.takeError()));
  return getOrCreate<Image>(name, texel->getLayout(), isWritten,
                            [&](ArrayRef<uint64_t> shape, StringRef bytes) {
                              return Image::create(device, type, texel->format,
                                                   shape, bytes);
                            });
}

/// Applies one word of a sampler's binding, if it is known.
static bool applySamplerMode(StringRef word, VkSamplerCreateInfo &info) {
  // Each list is in the order of Vulkan's enumeration.
  static constexpr StringLiteral filters[] = {"nearest", "linear"};
  static constexpr StringLiteral wraps[] = {"repeat", "mirror", "clamp"};
  static constexpr StringLiteral comparisons[] = {
      "never",   "less",      "equal",         "less-equal",
      "greater", "not-equal", "greater-equal", "always"};
  if (is_contained(filters, word)) {
    info.magFilter = info.minFilter =
        static_cast<VkFilter>(find(filters, word) - filters);
  } else if (is_contained(wraps, word)) {
    info.addressModeU = info.addressModeV = info.addressModeW =
        static_cast<VkSamplerAddressMode>(find(wraps, word) - wraps);
  } else if (is_contained(comparisons, word)) {
    info.compareEnable = true;
    info.compareOp =
        static_cast<VkCompareOp>(find(comparisons, word) - comparisons);
  } else {
    return false;
  }
  return true;
}

Expected<VkSampler> Resources::getSampler(StringRef name) {
  VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                              .magFilter = VK_FILTER_LINEAR,
                              .minFilter = VK_FILTER_LINEAR};
  if (isBound(name))
    for (StringRef word : split(cantFail(use(name))->value, ','))
      if (!applySamplerMode(word, info))
        return cannotBind(name, "'" + word + "' is not a sampler mode");
  VkSampler sampler = nullptr;
  if (Error error = device.create(vkCreateSampler, vkDestroySampler, info,
                                  sampler, "a sampler"))
    return error;
  return sampler;
}

Expected<std::string> Resources::getUniformBytes(StringRef name,
                                                 const Member &uniform) {
  ElementLayout layout = ElementLayout::get(*uniform.type, uniform);
  Expected<const Binding *> binding = use(name);
  if (!binding)
    return binding.takeError();
  if (std::optional<ScalarType> pointee = (*binding)->getPointee()) {
    if (layout.columns !=
        ElementLayout::get({ScalarType::Unsigned, 8}, 1).columns)
      return cannotBind((*binding)->name, "it is not a pointer");
    Expected<Buffer> buffer =
        getBuffer(name, ElementLayout::get(*pointee, 1), /*isWritten=*/true);
    if (!buffer)
      return buffer.takeError();
    VkBufferDeviceAddressInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = buffer->buffer};
    Number address = vkGetBufferDeviceAddress(device.get(), &info);
    return layout.pack({layout.columns, {1}, {address}});
  }

  Expected<Array> array = (*binding)->evaluate(layout.columns);
  if (!array)
    return array.takeError();
  if (array->getNumElements() != 1)
    return cannotBind((*binding)->name,
                      "it holds " + Twine(layout.columns.size()) +
                          " numbers, but " + Twine(array->values.size()) +
                          " were given");
  return layout.pack(*array);
}

Error Resources::fillUniform(const std::string &name, const Member &uniform,
                             std::string &block) {
  if (uniform.type->opcode == spv::Op::OpTypeStruct &&
      (!isBound(name) || uniform.type->members.empty())) {
    for (Member member : uniform.type->members) {
      member.offset += uniform.offset;
      if (Error error = fillUniform(name + "." + member.name, member, block))
        return error;
    }
    return Error::success();
  }
  Expected<std::string> bytes = getUniformBytes(name, uniform);
  if (!bytes)
    return bytes.takeError();
  block.resize(std::max(block.size(), uniform.offset + bytes->size()));
  block.replace(uniform.offset, bytes->size(), *bytes);
  return Error::success();
}

Expected<Array> Resources::read(StringRef name) {
  const auto *found = resources.find(bindings.find(name));
  if (found == resources.end())
    return createStringError("no shader uses a buffer or an image named '" +
                             name + "'");
  const Resource &resource = found->second;
  Expected<StringRef> bytes =
      std::visit([&](const auto &memory) { return memory.download(device); },
                 resource.memory);
  if (!bytes)
    return bytes.takeError();
  return resource.layout.unpack(*bytes, resource.shape);
}

std::vector<std::string> Resources::getWritableNames() const {
  std::vector<std::string> names;
  for (const auto &[binding, resource] : resources)
    if (resource.isWritten)
      names.push_back(binding->name);
  sort(names);
  return names;
}

std::vector<std::string> Resources::getUnusedNames() const {
  std::vector<std::string> names;
  for (const Binding &binding : make_second_range(bindings.getAll()))
    if (!used.contains(&binding))
      names.push_back(binding.name);
  return names;
}
