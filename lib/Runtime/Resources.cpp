// Creates the buffers, images, samplers and uniform blocks that shaders name.

#include "Resources.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;

void Resources::beginShader(const Shader &shader) {
  claims.clear();
  findSourceType = shader.getSourceType;
}

SourceType Resources::getSourceType(StringRef name) const {
  const Binding *binding = bindings.find(name);
  return binding && findSourceType ? findSourceType(binding->name)
                                   : SourceType();
}

Expected<const Binding *> Resources::use(StringRef name) {
  const Binding *binding = bindings.find(name);
  if (!binding) {
    StringRef last = name.substr(name.rfind('.') + 1);
    return createStringError("'" + name +
                             "' is not bound; add an argument such as " + last +
                             "=1,2,3 or " + last + "=zeros:64");
  }
  // A name may leave out qualifiers and suffixes, so it can fit several.
  if (auto [claim, isNew] = claims.try_emplace(binding, name);
      !isNew && claim->second != name)
    return cannotBind(binding->name, "it fits both '" + claim->second +
                                         "' and '" + name +
                                         "'; bind each by its own name");
  used.insert(binding);
  return binding;
}

template <typename Memory, typename Create>
Expected<Memory> Resources::getOrCreate(StringRef name, ElementLayout layout,
                                        unsigned imageAxes, bool isWritten,
                                        Create create) {
  const Binding *binding = nullptr;
  if (Error error = use(name).moveInto(binding))
    return error;
  bool isUntyped = layout.columns.empty();
  if (!resources.contains(binding)) {
    Array array;
    if (Error error =
            binding->evaluate(layout.columns, imageAxes).moveInto(array))
      return error;
    if (isUntyped)
      layout = ElementLayout::get(array.columns.front(), 1);
    std::string bytes = layout.pack(array);
    array.values = std::vector<Number>();
    Expected<Memory> memory = create(array.shape, bytes);
    if (!memory)
      return cannotBind(binding->name, toString(memory.takeError()));
    Resource &created = resources[binding];
    created = {layout, std::move(array), *memory, false, isUntyped};
    created.contents[binding->value] = std::move(bytes);
  }
  Resource &resource = resources[binding];
  if (!std::holds_alternative<Memory>(resource.memory))
    return cannotBind(binding->name, "it names both a buffer and an image");
  if (std::is_same_v<Memory, RawBuffer> && !isUntyped &&
      !resource.layout.canAlias(layout))
    return cannotBind(binding->name,
                      "two shaders lay out its elements differently");
  resource.isWritten |= isWritten;
  inputs.resources.insert(binding->name);
  return std::get<Memory>(resource.memory);
}

Expected<RawBuffer> Resources::getBuffer(StringRef name,
                                         const ElementLayout &layout,
                                         bool isWritten) {
  return getOrCreate<RawBuffer>(name, layout, /*imageAxes=*/0, isWritten,
                                [&](ArrayRef<uint64_t>, StringRef bytes) {
                                  return RawBuffer::create(device, bytes);
                                });
}

Expected<RawBuffer> Resources::getVertexBuffer(StringRef name,
                                               ElementLayout &layout) {
  if (const auto *found = resources.find(bindings.find(name));
      found != resources.end() &&
      found->second.layout.offsets == layout.offsets)
    layout.stride = found->second.layout.stride;
  return getBuffer(name, layout, /*isWritten=*/false);
}

/// Leaves out the channels that the source does not declare.
ElementLayout Resources::getTexelLayout(StringRef name,
                                        const TexelFormat &format) const {
  unsigned width = getSourceType(name).texelWidth;
  ElementLayout layout = format.getLayout();
  if (width != 0 && width < format.channels) {
    layout.columns.truncate(width);
    layout.offsets.truncate(width);
  }
  return layout;
}

Expected<RawBuffer> Resources::getTexelBuffer(StringRef name,
                                              const TexelFormat &format,
                                              bool isWritten) {
  return getBuffer(name, getTexelLayout(name, format), isWritten);
}

Expected<Image> Resources::getImage(StringRef name, const ImageType &type,
                                    VkFormatFeatureFlags uses) {
  Expected<TexelFormat> texel = TexelFormat::get(type);
  if (!texel)
    return cannotBind(name, toString(texel.takeError()));
  auto checkUses = [&](VkFormat format) {
    return checkFormat(
        device, device.getFormatProperties(format).optimalTilingFeatures, uses);
  };
  bool isWritten =
      type.isStorage || uses & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
  Expected<Image> image = getOrCreate<Image>(
      name, getTexelLayout(name, *texel), type.getNumAxes(), isWritten,
      [&](ArrayRef<uint64_t> shape, StringRef bytes) -> Expected<Image> {
        if (Error error = checkUses(texel->format))
          return error;
        return Image::create(device, type, texel->format, shape, bytes);
      });
  if (!image)
    return image;
  const Resource &resource = resources[bindings.find(name)];
  if (resource.array.imageAxes != type.getNumAxes() ||
      resource.layout.columns.front().isInteger() !=
          texel->scalar.isInteger() ||
      (type.format != spv::ImageFormat::Unknown &&
       image->format != texel->format))
    return cannotBind(name, "two shaders give it different formats or axes");
  if (Error error = checkUses(image->format))
    return cannotBind(name, toString(std::move(error)));
  return image;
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
  if (const Binding *binding = bindings.find(name)) {
    used.insert(binding);
    inputs.settings.push_back(*binding);
    for (StringRef word : split(binding->value, ','))
      if (!applySamplerMode(word, info))
        return cannotBind(name, "'" + word + "' is not a sampler mode");
  }
  VkSampler sampler = nullptr;
  if (Error error = device.create(vkCreateSampler, vkDestroySampler, info,
                                  sampler, "a sampler"))
    return error;
  return sampler;
}

/// Fails if a field of `whole` has a binding too, which would go unread.
Error Resources::checkFields(const Binding &whole) const {
  for (const Binding &other : make_second_range(bindings.getAll()))
    if (StringRef(other.name).starts_with(whole.name + "."))
      return cannotBind(other.name, "'" + whole.name +
                                        "' is bound too; bind either the whole "
                                        "or its fields");
  return Error::success();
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
    Expected<RawBuffer> buffer =
        getBuffer(name, ElementLayout::get(*pointee, 1), /*isWritten=*/true);
    if (!buffer)
      return buffer.takeError();
    VkBufferDeviceAddressInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = buffer->buffer};
    Number address = vkGetBufferDeviceAddress(device.get(), &info);
    return layout.pack({layout.columns, {1}, {address}});
  }

  if (Error error = checkFields(**binding))
    return error;
  if (layout.columns.empty())
    return cannotBind((*binding)->name, "it holds no numbers");
  inputs.settings.push_back(**binding);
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

Expected<const Binding *> Resources::findResource(StringRef name) {
  const Binding *binding = bindings.find(name);
  if (!resources.contains(binding))
    return createStringError("no shader uses a buffer or an image named '" +
                             name + "'");
  return binding;
}

Error Resources::assign(const Binding &binding) {
  auto *found = resources.find(bindings.findExact(binding.name));
  if (found != resources.end() &&
      !found->second.contents.contains(binding.value)) {
    Resource &resource = found->second;
    // Zeros have no type of their own.
    bool chooses = resource.isUntyped && !binding.value.starts_with("zeros:");
    Expected<Array> array = binding.evaluate(chooses ? ArrayRef<ScalarType>()
                                                     : resource.layout.columns,
                                             resource.array.imageAxes);
    if (!array)
      return array.takeError();
    if (array->columns != resource.layout.columns)
      return cannotBind(binding.name, "a later value must keep its type, " +
                                          resource.layout.columns[0].getName());
    if (array->imageAxes != 0
            ? array->shape != resource.array.shape
            : array->getNumElements() != countElements(resource.array.shape))
      return cannotBind(binding.name, "a later value must keep its size");
    resource.contents[binding.value] = resource.layout.pack(*array);
  }
  bindings.add(binding);
  return found == resources.end() ? Error::success()
                                  : reset(binding.name, {}, /*toZero=*/false);
}

Error Resources::reset(StringRef name, ArrayRef<Change> changes, bool toZero) {
  Expected<const Binding *> binding = findResource(name);
  if (!binding)
    return binding.takeError();
  Resource &resource = resources[*binding];
  std::string bytes = resource.contents[(*binding)->value];
  if (toZero)
    bytes.assign(bytes.size(), 0);
  for (auto [index, value] : changes)
    resource.layout.store(index, value, bytes);
  return std::visit(
      [&](const auto &memory) { return memory.upload(device, bytes); },
      resource.memory);
}

Expected<Array> Resources::read(StringRef name) {
  Expected<const Binding *> binding = findResource(name);
  if (!binding)
    return binding.takeError();
  const Resource &resource = resources[*binding];
  Expected<StringRef> bytes =
      std::visit([&](const auto &memory) { return memory.download(device); },
                 resource.memory);
  if (!bytes)
    return bytes.takeError();
  Array array = resource.array;
  array.values = resource.layout.unpack(*bytes);
  return array;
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
