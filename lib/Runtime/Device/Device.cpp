// Opens a device of any kind, and makes the checks that all of them need.

#include "Devices.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;
using namespace shader::runtime;

Expected<std::unique_ptr<Device>> Device::open(const DeviceOptions &options) {
  switch (options.kind) {
  case DeviceKind::CPU:
    return openCPU();
  case DeviceKind::CUDA:
    return openCUDA(options.index);
  case DeviceKind::Vulkan:
    return openVulkan(options);
  }
  llvm_unreachable("unknown kind of device");
}

Expected<std::unique_ptr<Buffer>> Device::upload(StringRef bytes) {
  Expected<std::unique_ptr<Buffer>> buffer = allocate(bytes.size());
  if (buffer)
    if (Error error = (*buffer)->write(bytes))
      return error;
  return buffer;
}

std::vector<char> Kernel::createBlock() const {
  static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= launchBlockAlignment);
  std::vector<char> block(parameters.size);
  for (const Parameter &parameter : parameters.members)
    if (parameter.defaultBits)
      std::memcpy(&block[parameter.offset], &*parameter.defaultBits,
                  parameter.scalar.bytes);
  return block;
}

static Error checkRange(StringRef verb, uint64_t offset, uint64_t count,
                        uint64_t size) {
  if (offset <= size && count <= size - offset)
    return Error::success();
  return createStringError("cannot " + verb + " " + Twine(count) +
                           " bytes at offset " + Twine(offset) +
                           " of a buffer of " + Twine(size));
}

Error Buffer::write(StringRef bytes, uint64_t offset, Stream stream) {
  if (Error error = checkRange("write", offset, bytes.size(), size))
    return error;
  return bytes.empty() ? Error::success() : copyIn(bytes, offset, stream);
}

Error Buffer::read(MutableArrayRef<char> bytes, uint64_t offset,
                   Stream stream) {
  if (Error error = checkRange("read", offset, bytes.size(), size))
    return error;
  return bytes.empty() ? Error::success() : copyOut(bytes, offset, stream);
}

const char *shader::runtime::getBoundsName(Bounds bounds) {
  constexpr const char *names[] = {"unchecked", "guard", "report"};
  return names[to_underlying(bounds)];
}

Error shader::runtime::describeFault(const Fault &fault, StringRef location) {
  if (fault.kind == Fault::Kind::LoopOverrun)
    return makeError(std::errc::value_too_large,
                     location + ": the loop ran past its [MaxIters(" +
                         Twine(fault.limit) + ")], so its gradient is NaN");
  return makeError(std::errc::result_out_of_range,
                   location + ": index " + Twine(fault.index) +
                       " is out of bounds for a size of " + Twine(fault.limit));
}

Error shader::runtime::checkLimit(const Twine &subject, uint64_t amount,
                                  const Twine &unit, uint64_t limit) {
  if (amount <= limit)
    return Error::success();
  return createStringError(subject + " " + Twine(amount) + " " + unit +
                           ", over the device's limit of " + Twine(limit));
}

Error shader::runtime::checkGroups(StringRef kernel, LaunchSize groups,
                                   LaunchSize limits) {
  for (size_t axis = 0; axis < groups.size(); ++axis)
    if (groups[axis] > limits[axis])
      return createStringError(
          "cannot dispatch " + Twine(groups[axis]) + " groups of '" + kernel +
          "' along one axis: the device's limit is " + Twine(limits[axis]));
  return Error::success();
}

void shader::runtime::printText(raw_ostream *stream, StringRef text) {
  if (stream) {
    *stream << text;
    return;
  }
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}
