// Opens a CUDA device, and manages its memory.

#include "CUDADevice.h"

using namespace llvm;
using namespace shader::runtime;

namespace {

class CUDABuffer : public Buffer {
public:
  CUDABuffer(const cuda::Context &context, uint64_t address, uint64_t size,
             bool isOwned)
      : Buffer(address, size), context(context), isOwned(isOwned) {}
  ~CUDABuffer() override {
    cuda::RelaxedScope scope(context);
    if (isOwned)
      context.driver.memFree(getAddress());
  }

private:
  Error copyIn(StringRef bytes, uint64_t offset, Stream stream) override {
    return transfer(stream, "copy to the device", [&] {
      return context.driver.memcpyHtoDAsync(getAddress() + offset, bytes.data(),
                                            bytes.size(), stream);
    });
  }
  Error copyOut(MutableArrayRef<char> bytes, uint64_t offset,
                Stream stream) override {
    return transfer(stream, "copy from the device", [&] {
      return context.driver.memcpyDtoHAsync(bytes.data(), getAddress() + offset,
                                            bytes.size(), stream);
    });
  }
  Error transfer(Stream stream, StringRef action, function_ref<int()> start);

  const cuda::Context &context;
  bool isOwned;
};

} // namespace

Error CUDABuffer::transfer(Stream stream, StringRef action,
                           function_ref<int()> start) {
  const cuda::Driver &driver = context.driver;
  cuda::RelaxedScope scope(context);
  int isCapturing = 0;
  driver.streamIsCapturing(stream, &isCapturing);
  if (isCapturing)
    return createStringError("cannot " + action +
                             " while the stream is being captured");
  if (Error error = driver.check(start(), action))
    return error;
  return driver.check(driver.streamSynchronize(stream), action);
}

CUDADevice::~CUDADevice() {
  if (context.handle)
    context.driver.primaryCtxRelease(device);
}

Error CUDADevice::connect(unsigned index) {
  const cuda::Driver &driver = context.driver;
  int count = 0;
  driver.deviceGetCount(&count);
  if (std::cmp_greater_equal(index, count))
    return makeError(std::errc::no_such_device,
                     "there is no CUDA device " + Twine(index) +
                         "; this machine has " + Twine(count));
  if (Error error =
          driver.check(driver.deviceGet(&device, index), "find a CUDA device"))
    return error;
  auto getAttribute = [&](int attribute) {
    int value = 0;
    driver.deviceGetAttribute(&value, attribute, device);
    return value;
  };
  driver.deviceGetName(name.data(), name.size() - 1, device);
  capability = 10 * getAttribute(cuda::AttributeComputeCapabilityMajor) +
               getAttribute(cuda::AttributeComputeCapabilityMinor);
  for (auto [axis, limit] : enumerate(largestGrid))
    limit = getAttribute(cuda::AttributeMaxGridDimX + axis);
  return driver.check(driver.primaryCtxRetain(&context.handle, device),
                      "open " + getName());
}

std::vector<std::string> CUDADevice::getCompileArguments(Bounds bounds) const {
  // The driver compiles PTX for any later chip, and ours uses nothing newer.
  constexpr int newestCapability = 90;
  return {"-target",
          "ptx",
          "-launch-block",
          "-processor",
          "sm_" + itostr(std::min(capability, newestCapability)),
          "-bounds",
          getBoundsName(bounds)};
}

Expected<std::unique_ptr<Buffer>> CUDADevice::allocate(uint64_t size) {
  cuda::RelaxedScope scope(context);
  cuda::Address address = 0;
  if (Error error = context.driver.check(
          context.driver.memAlloc(&address, std::max<uint64_t>(size, 1)),
          "allocate " + Twine(size) + " bytes on " + getName()))
    return error;
  return std::make_unique<CUDABuffer>(context, address, size, /*isOwned=*/true);
}

Expected<std::unique_ptr<Buffer>> CUDADevice::borrow(uint64_t address,
                                                     uint64_t size) {
  return std::make_unique<CUDABuffer>(context, address, size,
                                      /*isOwned=*/false);
}

Error CUDADevice::synchronize(Stream stream) {
  cuda::ContextScope scope(context);
  return context.driver.check(context.driver.streamSynchronize(stream),
                              "finish the work on " + getName());
}

Expected<std::unique_ptr<Device>> shader::runtime::openCUDA(unsigned index) {
  Expected<const cuda::Driver &> driver = cuda::Driver::get();
  if (!driver)
    return driver.takeError();
  auto device = std::make_unique<CUDADevice>(*driver);
  if (Error error = device->connect(index))
    return error;
  return device;
}
