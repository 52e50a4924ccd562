// Fills a block, and the groups that it points to, by name.

#include "ShaderDialect/Runtime/Arguments.h"

#include "../Data/ElementLayout.h"

#include <cstring>

using namespace llvm;
using namespace shader::runtime;

Arguments::Arguments(Device &device, Kernel &kernel)
    : device(device), kernel(kernel), block(kernel.createBlock()) {}

static Error cannotSet(StringRef path, const Twine &reason) {
  return createStringError("cannot set '" + path + "': " + reason);
}

Expected<Arguments::Slot> Arguments::find(StringRef path) {
  const Parameter *scope = &kernel.getParameters();
  char *bytes = block.data();
  StringRef rest = path;
  size_t end = 0;
  while (end != StringRef::npos) {
    end = rest.find_first_of(".[", end + 1);
    std::optional<Parameter::Place> place = scope->find(rest.take_front(end));
    if (!place)
      continue;
    const Parameter &found = *place->parameter;
    if (found.kind != Parameter::Kind::Group) {
      if (end == StringRef::npos)
        return Slot{&found, bytes + place->offset};
      continue;
    }
    scope = &found.getElement();
    Group &group = groups[bytes + place->offset];
    group.bytes.resize(scope->size);
    bytes = group.bytes.data();
    if (end == StringRef::npos)
      return Slot{scope, bytes};
    rest = rest.drop_front(std::exchange(end, 0));
  }
  return cannotSet(path, "'" + kernel.getName() + "' has no such parameter");
}

Error Arguments::setNumbers(StringRef path, ArrayRef<Number> numbers) {
  Expected<Slot> slot = find(path);
  if (!slot)
    return slot.takeError();
  ElementLayout layout = ElementLayout::get(*slot->parameter);
  if (numbers.size() != layout.columns.size())
    return cannotSet(path, "it holds " + Twine(layout.columns.size()) +
                               " numbers, not " + Twine(numbers.size()));
  for (auto [type, number] : zip_equal(layout.columns, numbers))
    if (!type.canHold(number))
      return cannotSet(path, "a number does not fit " + type.getName());
  for (auto [index, number] : enumerate(numbers))
    layout.store(index, number, slot->bytes);
  return Error::success();
}

Error Arguments::setBuffer(StringRef path, const Buffer &buffer) {
  Expected<Slot> slot = find(path);
  if (!slot)
    return slot.takeError();
  const Parameter &parameter = *slot->parameter;
  if (parameter.kind != Parameter::Kind::Buffer &&
      (!parameter.isPlainData() ||
       parameter.scalar != ScalarType{ScalarType::Unsigned, 8}))
    return cannotSet(path, "it is neither a buffer nor a pointer");
  BufferArgument argument = buffer.getArgument(parameter);
  std::memcpy(slot->bytes, &argument, parameter.size);
  return Error::success();
}

Error Arguments::setHandle(StringRef path, const Handle &handle) {
  Expected<Slot> slot = find(path);
  if (!slot)
    return slot.takeError();
  if (slot->parameter->kind != Parameter::Kind::Texture &&
      slot->parameter->kind != Parameter::Kind::Sampler &&
      slot->parameter->kind != Parameter::Kind::Scene)
    return cannotSet(path, "it is not a texture, a sampler or a scene");
  uint64_t value = handle.getValue();
  std::memcpy(slot->bytes, &value, sizeof(value));
  return Error::success();
}

Error Arguments::launch(LaunchSize size, const LaunchOptions &options) {
  // One group may hold the address of another.
  for (auto &[holder, group] : groups) {
    if (group.memory)
      continue;
    if (Error error =
            device.allocate(group.bytes.size()).moveInto(group.memory))
      return error;
    uint64_t address = group.memory->getAddress();
    std::memcpy(holder, &address, sizeof(address));
  }
  for (Group &group : make_second_range(groups)) {
    if (group.bytes == group.uploaded)
      continue;
    if (Error error = group.memory->write(group.bytes, 0, options.stream))
      return error;
    group.uploaded = group.bytes;
  }
  return kernel.launch(block.data(), size, options);
}
