// A parameter's numbers may be bound whole while its resources are bound one by
// one, so the two are filled in separate walks.

#include "BlockFiller.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace llvm;
using namespace shader::runtime;

static std::string getElementName(const std::string &name, uint64_t index) {
  return name + "[" + utostr(index) + "]";
}

Error BlockFiller::fill(const std::string &name, const Parameter &parameter,
                        char *bytes) {
  if (Error error = fillData(name, parameter, bytes))
    return error;
  return fillResources(name, parameter, bytes);
}

/// Fails if a field of `whole` has a binding too, which would go unread.
Error BlockFiller::checkFields(const Binding &whole) const {
  for (const Binding &other :
       make_second_range(resources.getBindings().getAll()))
    if (StringRef(other.name).starts_with(whole.name + "."))
      return cannotBind(other.name, "'" + whole.name +
                                        "' is bound too; bind either the whole "
                                        "or its fields");
  return Error::success();
}

Error BlockFiller::fillNumbers(StringRef name, const ElementLayout &layout,
                               char *bytes) {
  const Binding *binding = nullptr;
  if (Error error = resources.use(name).moveInto(binding))
    return error;
  if (StringRef(binding->value).starts_with("scene:")) {
    // A handle is two words.
    if (layout.columns !=
            ElementLayout::get({ScalarType::Unsigned, 8}, 1).columns &&
        layout.columns !=
            ElementLayout::get({ScalarType::Unsigned, 4}, 2).columns)
      return cannotBind(binding->name, "it cannot hold an address");
    Expected<BufferArgument> scene = getScene(name.str());
    if (scene)
      std::memcpy(bytes, &scene->address, sizeof(scene->address));
    return scene.takeError();
  }
  if (std::optional<ScalarType> pointee = binding->getPointee()) {
    if (layout.columns !=
        ElementLayout::get({ScalarType::Unsigned, 8}, 1).columns)
      return cannotBind(binding->name, "it is not a pointer");
    Expected<const Resource &> buffer = resources.getBuffer(
        name, ElementLayout::get(*pointee, 1), /*isWritten=*/true);
    if (buffer)
      layout.store(0, buffer->memory->getAddress(), bytes);
    return buffer.takeError();
  }

  if (Error error = checkFields(*binding))
    return error;
  resources.addSetting(*binding);
  Expected<Array> array = binding->evaluate(layout.columns);
  if (!array)
    return array.takeError();
  if (array->getNumElements() != 1)
    return cannotBind(binding->name,
                      "it holds " + Twine(layout.columns.size()) +
                          " numbers, but " + Twine(array->values.size()) +
                          " were given");
  for (auto [index, value] : enumerate(array->values))
    layout.store(index, value, bytes);
  return Error::success();
}

Error BlockFiller::fillData(const std::string &name, const Parameter &data,
                            char *bytes) {
  ElementLayout layout = ElementLayout::get(data);
  if (layout.columns.empty())
    return Error::success();
  if (resources.isBound(name))
    return fillNumbers(name, layout, bytes);
  if (data.kind != Parameter::Kind::Struct)
    return !data.isUsed || data.defaultBits ? Error::success()
                                            : resources.use(name).takeError();
  for (const Parameter &field : data.members)
    if (Error error =
            fillData(name + "." + field.name, field, bytes + field.offset))
      return error;
  return Error::success();
}

/// Applies one word of a sampler's binding, if it is known.
static bool applySamplerMode(StringRef word,
                             shader::SamplerDescriptor &sampler) {
  using Sampler = shader::SamplerDescriptor;
  // Each list is in the order of its enumeration.
  static constexpr StringLiteral filters[] = {"nearest", "linear"};
  static constexpr StringLiteral wraps[] = {"repeat", "mirror", "clamp"};
  static constexpr StringLiteral comparisons[] = {
      "never",   "less",      "equal",         "less-equal",
      "greater", "not-equal", "greater-equal", "always"};
  if (is_contained(filters, word))
    sampler.magnify = sampler.minify =
        static_cast<Sampler::Filter>(find(filters, word) - filters);
  else if (is_contained(wraps, word))
    sampler.wraps.fill(static_cast<Sampler::Wrap>(find(wraps, word) - wraps));
  else if (is_contained(comparisons, word))
    sampler.comparison =
        static_cast<Sampler::Comparison>(find(comparisons, word) - comparisons);
  else
    return false;
  return true;
}

/// A sampler need not be bound.
Error BlockFiller::readSampler(StringRef name, SamplerDescriptor &sampler) {
  const Binding *binding = resources.getBindings().find(name);
  if (!binding)
    return Error::success();
  resources.addSetting(*binding);
  for (StringRef word : split(binding->value, ','))
    if (!applySamplerMode(word, sampler))
      return cannotBind(name, "'" + word + "' is not a sampler mode");
  return Error::success();
}

Expected<std::unique_ptr<Handle>> BlockFiller::getSampler(StringRef name) {
  SamplerDescriptor sampler;
  if (Error error = readSampler(name, sampler))
    return error;
  return resources.getDevice().createSampler(sampler);
}

Expected<std::unique_ptr<Handle>>
BlockFiller::getTexture(const std::string &name, const Parameter &texture) {
  TextureType type = texture.texture;
  SamplerDescriptor sampler;
  if (type.hasSampler)
    if (Error error = readSampler(name + ".sampler", sampler))
      return error;
  unsigned width = texture.members.empty()
                       ? resources.getSourceType(name).texelWidth
                       : std::max<uint64_t>(texture.getElement().count, 1);
  Expected<const Resource &> texels =
      resources.getTexels(name, type, width, texture.isWritable);
  if (!texels)
    return texels.takeError();
  SmallVector<uint64_t> shape = texels->array.shape;
  if (type.shape == TextureType::Shape::Buffer) {
    shape = {texels->memory->getSize() / (type.channels * type.scalar.bytes)};
  } else {
    type.scalar = texels->texture.scalar;
    type.channels = texels->texture.channels;
  }
  Expected<std::unique_ptr<Handle>> handle =
      resources.getDevice().createTexture(*texels->memory, type, shape,
                                          sampler);
  if (!handle)
    return cannotBind(name, toString(handle.takeError()));
  return handle;
}

/// Replaces `items` by those bound to `name`, if it is bound.
template <size_t Size>
static Error readScenePart(Resources &resources, StringRef name,
                           std::vector<std::array<float, Size>> &items) {
  const Binding *found = resources.getBindings().find(name);
  if (!found)
    return Error::success();
  resources.addSetting(*found);
  Binding binding = *found;
  if (StringRef value = found->value; value.consume_front("scene:"))
    binding.value = value;
  Expected<Array> array =
      binding.evaluate(SmallVector<ScalarType>(Size, {ScalarType::Float, 4}));
  if (!array)
    return array.takeError();
  items.resize(array->values.size() / Size);
  for (auto [index, value] : enumerate(array->values))
    items[index / Size][index % Size] = static_cast<float>(value);
  return Error::success();
}

Expected<BufferArgument> BlockFiller::getScene(const std::string &name) {
  if (!resources.isBound(name + ".boxes"))
    if (Error error = resources.use(name).takeError())
      return error;
  Scene scene;
  if (Error error = readScenePart(resources, name, scene.triangles))
    return error;
  if (Error error = readScenePart(resources, name + ".boxes", scene.boxes))
    return error;
  if (Error error =
          readScenePart(resources, name + ".instances", scene.transforms))
    return error;
  if (Error error = resources.getDevice().createScene(scene).moveInto(
          memory.handles.emplace_back()))
    return cannotBind(name, toString(std::move(error)));
  return BufferArgument{memory.handles.back()->getValue()};
}

/// Copies to the device the element of a group, or those of an array of
/// resources with no size, which has as many as are bound.
Expected<BufferArgument> BlockFiller::getGroup(const std::string &name,
                                               const Parameter &group) {
  const Parameter &element = group.getElement();
  bool isArray = group.kind == Parameter::Kind::Buffer;
  std::string bytes;
  uint64_t count = 0;
  do {
    bytes.resize(bytes.size() + element.size);
    if (Error error = fill(isArray ? getElementName(name, count) : name,
                           element, &bytes[count * element.size]))
      return error;
    ++count;
  } while (isArray && resources.isBound(getElementName(name, count)));
  if (Error error = resources.getDevice().upload(bytes).moveInto(
          memory.buffers.emplace_back()))
    return error;
  return BufferArgument{memory.buffers.back()->getAddress(), count};
}

/// `part` with two words for each texture or sampler, as a handle has on
/// Vulkan.
static Parameter withHandlesAsWords(Parameter part) {
  if (part.kind == Parameter::Kind::Texture ||
      part.kind == Parameter::Kind::Sampler) {
    Parameter words = Parameter::getArray(
        Parameter::getScalar({ScalarType::Unsigned, 4}), 2, 4);
    words.offset = part.offset;
    return words;
  }
  for (Parameter &member : part.members)
    member = withHandlesAsWords(std::move(member));
  return part;
}

Expected<BufferArgument> BlockFiller::getBuffer(const std::string &name,
                                                const Parameter &buffer) {
  ElementLayout layout;
  if (!buffer.members.empty()) {
    Parameter element = buffer.getElement();
    if (resources.isBound(name) && element.kind == Parameter::Kind::Struct)
      element = withHandlesAsWords(std::move(element));
    if (!element.isPlainData())
      return getGroup(name, buffer);
    layout = ElementLayout::get(element, buffer.stride);
    if (layout.columns.empty())
      return cannotBind(name, "its elements are empty");
  }
  Expected<const Resource &> resource =
      resources.getBuffer(name, layout, buffer.isWritable);
  if (!resource)
    return resource.takeError();
  return resource->memory->getArgument(buffer);
}

Expected<BufferArgument> BlockFiller::getArgument(const std::string &name,
                                                  const Parameter &resource) {
  if (resource.kind == Parameter::Kind::Buffer)
    return getBuffer(name, resource);
  if (resource.kind == Parameter::Kind::Group)
    return getGroup(name, resource);
  if (resource.kind == Parameter::Kind::Scene)
    return getScene(name);
  if (Error error = (resource.kind == Parameter::Kind::Texture
                         ? getTexture(name, resource)
                         : getSampler(name))
                        .moveInto(memory.handles.emplace_back()))
    return error;
  return BufferArgument{memory.handles.back()->getValue()};
}

Error BlockFiller::fillResources(const std::string &name,
                                 const Parameter &parameter, char *bytes) {
  if (parameter.isPlainData() || !parameter.isUsed)
    return Error::success();
  if (parameter.kind == Parameter::Kind::Struct) {
    for (const Parameter &field : parameter.members)
      if (Error error = fillResources(name + "." + field.name, field,
                                      bytes + field.offset))
        return error;
  } else if (parameter.kind == Parameter::Kind::Array) {
    for (uint64_t index = 0; index < parameter.count; ++index)
      if (Error error =
              fillResources(getElementName(name, index), parameter.getElement(),
                            bytes + index * parameter.stride))
        return error;
  } else {
    Expected<BufferArgument> argument = getArgument(name, parameter);
    if (!argument)
      return argument.takeError();
    std::memcpy(bytes, &*argument, parameter.size);
  }
  return Error::success();
}
