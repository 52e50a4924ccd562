// Fills in a kernel's parameters, and runs it.

#include "Launch.h"

#include "Interrupt.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace shader::python {

using ParameterKind = runtime::Parameter::Kind;

static void storeAddress(char *place, uint64_t address) {
  std::memcpy(place, &address, sizeof(address));
}

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

Place Place::enter() const {
  if (!parameter || parameter->kind != ParameterKind::Group)
    return *this;
  const runtime::Parameter &element = parameter->getElement();
  return Place(*launch, element, launch->getGroup(data, element.size)).enter();
}

Place Place::getField(StringRef name) const {
  if (!path.empty())
    return launch->findOnVulkan(path + "." + name.str());
  Place record = enter();
  if (!record.parameter)
    return {};
  std::optional<runtime::Parameter::Place> field = record.parameter->find(name);
  if (field)
    return {*launch, *field->parameter, record.data + field->offset};
  throwError(PyExc_RuntimeError, "the kernel has no parameter '" + name + "'");
}

Place Place::getElement(size_t index) const {
  Place array = enter();
  if (!array.parameter || index >= array.parameter->count)
    return {};
  return {*launch, array.parameter->getElement(),
          array.data + (index * array.parameter->stride)};
}

void Place::setInteger(int64_t value) const { setIntegers(value); }

void Place::setIntegers(ArrayRef<int64_t> values) const {
  setNumbers(
      {reinterpret_cast<const uint64_t *>(values.data()), values.size()});
}

void Place::setNumbers(ArrayRef<uint64_t> bits) const {
  enter().takeNumbers(bits);
}

void Place::takeNumbers(ArrayRef<uint64_t> &bits) const {
  if (!parameter || bits.empty())
    return;
  if (parameter->kind == ParameterKind::Array) {
    for (size_t index = 0; index != parameter->count; ++index)
      getElement(index).takeNumbers(bits);
    return;
  }
  // Every device is little-endian.
  std::memcpy(data, bits.data(), parameter->scalar.bytes);
  bits = bits.drop_front();
}

void Place::setBuffer(const Array &array) const {
  if (!parameter || !array)
    return;
  llvm::MutableArrayRef<char> bytes = array.getBytes();
  if (bytes.empty())
    return;
  if (parameter->kind == ParameterKind::Pointer)
    return storeAddress(data, reinterpret_cast<uintptr_t>(bytes.data()));
  runtime::BufferArgument argument = {
      reinterpret_cast<uintptr_t>(bytes.data()),
      bytes.size() / std::max<uint64_t>(parameter->stride, 1)};
  std::memcpy(data, &argument, sizeof(argument));
  if (array.location != launch->location && parameter->isUsed)
    launch->transfers.push_back({bytes, data, parameter->isWritable});
}

//===----------------------------------------------------------------------===//
// Launches
//===----------------------------------------------------------------------===//

Launch::Launch(CompiledKernel &kernel, Location location,
               runtime::Stream stream)
    : kernel(kernel), location(location), stream(stream),
      block(allocate(storage, kernel.defaults.size())) {
  llvm::copy(kernel.defaults, block);
}

char *Launch::allocate(Storage &storage, uint64_t size) {
  storage.resize_for_overwrite(llvm::divideCeil(size, sizeof(LaunchHeader)));
  return static_cast<char *>(std::memset(storage.data(), 0, size));
}

char *Launch::getGroup(char *address, uint64_t size) {
  for (Group &group : groups)
    if (group.address == address)
      return reinterpret_cast<char *>(group.contents.data());
  // Inner groups come first, so that each has its address before the group that
  // holds it is copied.
  groups.push_front({address, size, {}});
  return allocate(groups.front().contents, size);
}

/// SPIR-V leaves out what is unused. It takes resources out of their structs,
/// so `layers[1].weights` may be there as `layers.weights[1]`.
Place Launch::findOnVulkan(StringRef path) {
  const runtime::Parameter &parameters = kernel.kernel->getParameters();
  std::optional<runtime::Parameter::Place> found = parameters.find(path);
  if (!found) {
    std::string fields, indices;
    for (StringRef step : llvm::split(path, '.')) {
      StringRef name = step.take_front(step.find('['));
      fields += ("." + name).str();
      indices += step.drop_front(name.size());
    }
    found = parameters.find(fields + indices);
  }
  Place place;
  if (found)
    place = {*this, *found->parameter, block + found->offset};
  place.launch = this;
  place.path = path;
  return place;
}

Place Launch::get(size_t number) {
  if (location.kind == runtime::DeviceKind::Vulkan)
    return findOnVulkan(kernel.parameterNames[number]);
  const std::optional<runtime::Parameter::Place> &place = kernel.places[number];
  return place ? Place(*this, *place->parameter, block + place->offset)
               : Place();
}

Place Launch::find(StringRef path) {
  if (location.kind == runtime::DeviceKind::Vulkan)
    return findOnVulkan(path);
  Place place(*this, kernel.kernel->getParameters(), block);
  while (!path.empty()) {
    size_t index = 0;
    if (path.consume_front("[") && !path.consumeInteger(10, index)) {
      place = place.getElement(index);
      path = path.drop_front();
      continue;
    }
    path.consume_front(".");
    StringRef name = path.take_front(path.find_first_of(".["));
    place = place.getField(name);
    path = path.drop_front(name.size());
  }
  return place;
}

void Launch::uploadArrays() {
  for (Transfer &transfer : transfers) {
    // An array that is passed twice is one buffer, as it is on the host.
    Transfer &first = *llvm::find_if(transfers, [&](const Transfer &other) {
      return other.bytes.data() == transfer.bytes.data() &&
             other.bytes.size() == transfer.bytes.size();
    });
    first.isWritten |= transfer.isWritten;
    if (!first.buffer) {
      first.buffer = getOrThrow(kernel.device->allocate(first.bytes.size()));
      throwIfFailed(first.buffer->write(
          {first.bytes.data(), first.bytes.size()}, 0, stream));
    }
    storeAddress(transfer.argument, first.buffer->getAddress());
  }
}

void Launch::uploadGroups() {
  for (auto [index, group] : llvm::enumerate(groups)) {
    StringRef bytes(reinterpret_cast<char *>(group.contents.data()),
                    group.size);
    if (location.isCPU()) {
      storeAddress(group.address, reinterpret_cast<uintptr_t>(bytes.data()));
      continue;
    }
    kernel.uploads.resize(std::max(kernel.uploads.size(), groups.size()));
    CompiledKernel::Upload &upload = kernel.uploads[index];
    if (!upload.buffer || upload.bytes != bytes) {
      auto buffer = getOrThrow(kernel.device->allocate(bytes.size()));
      throwIfFailed(buffer->write(bytes, 0, stream));
      upload = {bytes.str(), std::move(buffer)};
    }
    groupBuffers.push_back(upload.buffer);
    storeAddress(group.address, upload.buffer->getAddress());
  }
}

void Launch::run(runtime::LaunchSize size) {
  if (llvm::is_contained(size, 0))
    return;
  uploadArrays();
  uploadGroups();
  runtime::LaunchOptions options = {.stream = stream, .reportsOverruns = true};
  if (location.isCPU())
    options.cancelled = watchForInterrupt();
  throwIfFailed([&]() -> llvm::Error {
    nb::gil_scoped_release unlocked;
    if (llvm::Error error = kernel.kernel->launch(block, size, options))
      return error;
    if (transfers.empty())
      return llvm::Error::success();
    for (Transfer &transfer : transfers)
      if (transfer.buffer && transfer.isWritten)
        if (llvm::Error error =
                transfer.buffer->read(transfer.bytes, 0, stream))
          return error;
    return kernel.device->synchronize(stream);
  }());
}

} // namespace shader::python
