// Loads PTX and launches it. The usual launch is two calls of the driver; only
// timing, reporting faults and a block of over 4 KiB need more.

#include "CUDADevice.h"

#include "llvm/ADT/ScopeExit.h"

#include <mutex>

using namespace llvm;
using namespace shader;
using namespace shader::runtime;

namespace {

class CUDAKernel : public Kernel {
public:
  explicit CUDAKernel(CUDADevice &device)
      : device(device), driver(device.context.driver) {}
  ~CUDAKernel() override;

  Error load(const KernelCode &code);
  Error launch(void *block, LaunchSize groups,
               const LaunchOptions &options) override;

private:
  Error loadModule(StringRef ptx);
  Error check(int result) const {
    return driver.check(result, "run '" + getName() + "'");
  }
  bool isCapturing(Stream stream) const {
    int status = 0;
    driver.streamIsCapturing(stream, &status);
    return status != 0;
  }
  Error enqueueWith(void *argument, LaunchSize groups, Stream stream);
  Error enqueue(void *block, LaunchSize groups, Stream stream);
  Expected<cuda::Address> keepBlock(const void *block);
  Error runTimed(void *block, LaunchSize groups, const LaunchOptions &options);
  Error readFault(Stream stream);

  CUDADevice &device;
  const cuda::Driver &driver;
  cuda::Handle module = nullptr;
  cuda::Handle function = nullptr;
  /// Null unless the kernel reports faults. Launches take turns with it.
  std::unique_ptr<Buffer> fault;
  std::mutex faultMutex;
  /// The large blocks that captured graphs refer to.
  std::vector<std::unique_ptr<Buffer>> keptBlocks;
  std::mutex keptMutex;
};

} // namespace

CUDAKernel::~CUDAKernel() {
  cuda::RelaxedScope scope(device.context);
  if (module)
    driver.moduleUnload(module);
}

Error CUDAKernel::loadModule(StringRef ptx) {
  std::array<char, 4096> log = {};
  int options[] = {cuda::JitErrorLogBuffer, cuda::JitErrorLogBufferSize};
  void *values[] = {log.data(), bit_cast<void *>(log.size() - 1)};
  int result = driver.moduleLoadDataEx(&module, ptx.str().c_str(),
                                       std::size(options), options, values);
  if (result == cuda::Success)
    return Error::success();
  StringRef details = StringRef(log.data()).trim();
  return driver.fail(result,
                     "load '" + getName() + "'" +
                         (details.empty() ? "" : " (" + details.str() + ")"));
}

Error CUDAKernel::load(const KernelCode &code) {
  if (Error error = readReflection(code, parameters, workgroupSize))
    return error;
  cuda::RelaxedScope scope(device.context);
  if (Error error = loadModule(code.code))
    return error;
  int result =
      driver.moduleGetFunction(&function, module, parameters.name.c_str());
  // As slangc does, the compiler renames `main`.
  if (result == cuda::ErrorNotFound)
    result = driver.moduleGetFunction(&function, module,
                                      (parameters.name + "_0").c_str());
  int limit = 0;
  if (result == cuda::Success)
    result = driver.funcGetAttribute(&limit, cuda::FunctionMaxThreadsPerBlock,
                                     function);
  if (Error error = driver.check(result, "load '" + getName() + "'"))
    return error;
  if (Error error = checkLimit("a workgroup of '" + getName() + "' has",
                               uint64_t{workgroupSize[0]} * workgroupSize[1] *
                                   workgroupSize[2],
                               "threads", limit))
    return error;
  if (code.bounds != Bounds::Report)
    return Error::success();
  return device.allocate(sizeof(Fault)).moveInto(fault);
}

Error CUDAKernel::enqueueWith(void *argument, LaunchSize groups,
                              Stream stream) {
  return check(driver.launchKernel(function, groups[0], groups[1], groups[2],
                                   workgroupSize[0], workgroupSize[1],
                                   workgroupSize[2], /*sharedMemBytes=*/0,
                                   stream, &argument, /*extra=*/nullptr));
}

/// A captured copy would read the host's block whenever the graph runs, so this
/// copies it now, beside the capture.
Expected<cuda::Address> CUDAKernel::keepBlock(const void *block) {
  Expected<std::unique_ptr<Buffer>> buffer = device.allocate(parameters.size);
  if (!buffer)
    return buffer.takeError();
  cuda::RelaxedScope scope(device.context);
  Stream side = nullptr;
  if (Error error = check(driver.streamCreate(&side, cuda::StreamNonBlocking)))
    return error;
  scope_exit destroy([&] { driver.streamDestroy(side); });
  if (Error error = (*buffer)->write(
          {static_cast<const char *>(block), parameters.size}, 0, side))
    return error;
  std::scoped_lock lock(keptMutex);
  return keptBlocks.emplace_back(std::move(*buffer))->getAddress();
}

Error CUDAKernel::enqueue(void *block, LaunchSize groups, Stream stream) {
  if (parameters.size <= largestBlockByValue)
    return enqueueWith(block, groups, stream);
  cuda::Address address = 0;
  if (isCapturing(stream)) {
    if (Error error = keepBlock(block).moveInto(address))
      return error;
    return enqueueWith(&address, groups, stream);
  }
  cuda::RelaxedScope scope(device.context);
  if (Error error =
          check(driver.memAllocAsync(&address, parameters.size, stream)))
    return error;
  scope_exit release([&] { driver.memFreeAsync(address, stream); });
  // The driver has read memory that is not page-locked when this returns.
  if (Error error = check(
          driver.memcpyHtoDAsync(address, block, parameters.size, stream)))
    return error;
  return enqueueWith(&address, groups, stream);
}

Error CUDAKernel::runTimed(void *block, LaunchSize groups,
                           const LaunchOptions &options) {
  if (isCapturing(options.stream))
    return createStringError("cannot time '" + getName() +
                             "' while the stream is being captured");
  std::array<cuda::Handle, 2> events = {};
  scope_exit destroy([&] {
    for (cuda::Handle event : events)
      if (event)
        driver.eventDestroy(event);
  });
  for (cuda::Handle &event : events)
    if (Error error = check(driver.eventCreate(&event, 0)))
      return error;
  driver.eventRecord(events[0], options.stream);
  if (Error error = enqueue(block, groups, options.stream))
    return error;
  driver.eventRecord(events[1], options.stream);
  if (Error error = check(driver.streamSynchronize(options.stream)))
    return error;
  float time = 0;
  int result = driver.eventElapsedTime(&time, events[0], events[1]);
  *options.milliseconds = time;
  return check(result);
}

Error CUDAKernel::readFault(Stream stream) {
  if (Error error = check(driver.streamSynchronize(stream)))
    return error;
  Fault found = {};
  if (Error error = fault->read(
          {reinterpret_cast<char *>(&found), sizeof(found)}, 0, stream))
    return error;
  if (found.location == 0)
    return Error::success();
  std::vector<char> location(found.locationLength);
  if (Error error = cantFail(device.borrow(found.location, location.size()))
                        ->read(location, 0, stream))
    return error;
  return describeFault(found, {location.data(), location.size()});
}

Error CUDAKernel::launch(void *block, LaunchSize groups,
                         const LaunchOptions &options) {
  if (options.milliseconds)
    *options.milliseconds = 0;
  if (groups[0] == 0 || groups[1] == 0 || groups[2] == 0)
    return Error::success();
  if (Error error = checkGroups(getName(), groups, device.largestGrid))
    return error;
  new (block)
      LaunchHeader{.fault = bit_cast<Fault *>(fault ? fault->getAddress() : 0),
                   .groupCount = {groups[0], groups[1], groups[2]}};
  cuda::ContextScope scope(device.context);
  auto run = [&] {
    return options.milliseconds ? runTimed(block, groups, options)
                                : enqueue(block, groups, options.stream);
  };
  if (!fault || isCapturing(options.stream))
    return run();

  std::scoped_lock lock(faultMutex);
  if (Error error = check(driver.memsetD8Async(fault->getAddress(), 0,
                                               sizeof(Fault), options.stream)))
    return error;
  if (Error error = run())
    return error;
  return readFault(options.stream);
}

Expected<std::unique_ptr<Kernel>> CUDADevice::load(const KernelCode &code) {
  auto kernel = std::make_unique<CUDAKernel>(*this);
  if (Error error = kernel->load(code))
    return error;
  return kernel;
}
