// Creates the buffers and images that shaders name.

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

void Resources::addSetting(const Binding &binding) {
  used.insert(&binding);
  inputs.settings.push_back(binding);
}

Error Resources::create(const Binding &binding, ElementLayout layout,
                        const TextureType *image) {
  Resource resource = {.isUntyped = layout.columns.empty()};
  if (Error error =
          binding.evaluate(layout.columns, image ? image->getNumAxes() : 0)
              .moveInto(resource.array))
    return error;
  resource.layout = resource.isUntyped
                        ? ElementLayout::get(resource.array.columns.front(), 1)
                        : std::move(layout);
  std::string &bytes = resource.contents[binding.value] =
      resource.layout.pack(resource.array);
  resource.array.values = std::vector<Number>();
  if (image)
    resource.texture = *image;
  if (Error error = (image ? device.allocateTexels(*image, resource.array.shape)
                           : device.allocate(bytes.size()))
                        .moveInto(resource.memory))
    return cannotBind(binding.name, toString(std::move(error)));
  if (Error error = resource.memory->write(bytes))
    return error;
  resources[&binding] = std::move(resource);
  return Error::success();
}

Expected<const Resource &> Resources::getOrCreate(StringRef name,
                                                  const ElementLayout &layout,
                                                  const TextureType *image,
                                                  bool isWritten) {
  const Binding *binding = nullptr;
  if (Error error = use(name).moveInto(binding))
    return error;
  if (!resources.contains(binding))
    if (Error error = create(*binding, layout, image))
      return error;
  Resource &resource = resources[binding];
  if ((resource.array.imageAxes != 0) != (image != nullptr))
    return cannotBind(binding->name, "it names both a buffer and an image");
  if (!image && !layout.columns.empty() && !resource.layout.canAlias(layout))
    return cannotBind(binding->name,
                      "two shaders lay out its elements differently");
  resource.isWritten |= isWritten;
  inputs.resources.insert(binding->name);
  return resource;
}

Expected<const Resource &> Resources::getBuffer(StringRef name,
                                                const ElementLayout &layout,
                                                bool isWritten) {
  return getOrCreate(name, layout, /*image=*/nullptr, isWritten);
}

Expected<const Resource &> Resources::getVertexBuffer(StringRef name,
                                                      ElementLayout &layout) {
  if (const auto *found = resources.find(bindings.find(name));
      found != resources.end() &&
      found->second.layout.offsets == layout.offsets)
    layout.stride = found->second.layout.stride;
  return getBuffer(name, layout, /*isWritten=*/false);
}

Expected<const Resource &> Resources::getTexels(StringRef name,
                                                const TextureType &type,
                                                unsigned width,
                                                bool isWritten) {
  if (type.channels == 0)
    return cannotBind(name, toString(unsupportedFormat()));
  ElementLayout layout = ElementLayout::get(type.scalar, type.channels);
  if (width != 0 && width < type.channels) {
    layout.columns.truncate(width);
    layout.offsets.truncate(width);
  }
  if (type.shape == TextureType::Shape::Buffer)
    return getBuffer(name, layout, isWritten);
  Expected<const Resource &> image =
      getOrCreate(name, layout, &type, isWritten);
  if (!image)
    return image;
  const TextureType &made = image->texture;
  if (made.getNumAxes() != type.getNumAxes() ||
      made.scalar.isInteger() != type.scalar.isInteger() ||
      (type.hasFormat &&
       (made.scalar != type.scalar || made.channels != type.channels)))
    return cannotBind(name, "two shaders give it different formats or axes");
  return image;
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
    resource.layout.store(index, value, bytes.data());
  return resource.memory->write(bytes);
}

Expected<Array> Resources::read(StringRef name) {
  Expected<const Binding *> binding = findResource(name);
  if (!binding)
    return binding.takeError();
  const Resource &resource = resources[*binding];
  std::vector<char> bytes(resource.memory->getSize());
  if (Error error = resource.memory->read(bytes))
    return error;
  Array array = resource.array;
  array.values = resource.layout.unpack({bytes.data(), bytes.size()});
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
