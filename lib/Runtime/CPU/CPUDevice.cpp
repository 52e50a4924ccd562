// Runs the objects of `-target cpu` in this process.

#include "../Device/Devices.h"
#include "LinkedObject.h"
#include "Workers.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"

#include <atomic>
#include <chrono>
#include <cstdarg>
#include <mutex>

using namespace llvm;
using namespace shader;
using namespace shader::runtime;

namespace {

using SteadyClock = std::chrono::steady_clock;
using Nanoseconds = std::chrono::duration<float, std::nano>;

/// Work that is shorter than this is not worth waking other threads for.
constexpr Nanoseconds shortLaunch = std::chrono::microseconds(20);

template <typename T>
T *toPointer(uint64_t address) {
  return bit_cast<T *>(address);
}

class HostBuffer : public Buffer {
public:
  HostBuffer(uint64_t address, uint64_t size, bool isOwned)
      : Buffer(address, size), isOwned(isOwned) {}
  ~HostBuffer() override {
    if (isOwned)
      std::free(toPointer<void>(getAddress()));
  }

private:
  Error copyIn(StringRef bytes, uint64_t offset, Stream) override {
    copy(bytes, toPointer<char>(getAddress() + offset));
    return Error::success();
  }
  Error copyOut(MutableArrayRef<char> bytes, uint64_t offset, Stream) override {
    std::copy_n(toPointer<char>(getAddress() + offset), bytes.size(),
                bytes.data());
    return Error::success();
  }

  bool isOwned;
};

class HostKernel : public Kernel {
public:
  Error load(const KernelCode &code);
  Error launch(void *block, LaunchSize groups,
               const LaunchOptions &options) override;

private:
  Error run(GroupRange groups);

  LinkedObject object;
  bool reports = false;
  /// What a workgroup took the last time. Until that is known, it counts as
  /// long, so that a few long workgroups do not wait for the first.
  std::atomic<float> nanosecondsPerGroup = shortLaunch.count();
};

class CPUDevice : public Device {
public:
  DeviceKind getKind() const override { return DeviceKind::CPU; }
  StringRef getName() const override { return name; }
  std::vector<std::string> getCompileArguments(Bounds bounds) const override {
    return {"-target", "cpu", "-bounds", getBoundsName(bounds)};
  }
  Expected<std::unique_ptr<Kernel>> load(const KernelCode &code) override;
  Expected<std::unique_ptr<Buffer>> allocate(uint64_t size) override;
  Expected<std::unique_ptr<Buffer>> borrow(uint64_t address,
                                           uint64_t size) override {
    return std::make_unique<HostBuffer>(address, size, /*isOwned=*/false);
  }

private:
  std::string name = "CPU (" + sys::getHostCPUName().str() + ", " +
                     utostr(getNumThreads()) + " threads)";
};

/// Where one launch prints.
struct PrintTarget {
  raw_ostream *stream;
  std::mutex mutex;
};

} // namespace

static int printForKernel(void *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = nullptr;
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0)
    return length;
  auto &target = *static_cast<PrintTarget *>(context);
  std::scoped_lock lock(target.mutex);
  printText(target.stream, StringRef(text, length));
  std::free(text);
  return length;
}

Error HostKernel::load(const KernelCode &code) {
  reports = code.bounds == Bounds::Report;
  if (Error error = readReflection(code, parameters, workgroupSize))
    return error;
  if (Error error =
          LinkedObject::link(code.code, cpuKernelPrefix + code.entryPoint.str())
              .moveInto(object))
    return createStringError("cannot load '" + code.entryPoint +
                             "': " + toString(std::move(error)));
  return Error::success();
}

/// A launch that seems short starts on the calling thread. It goes on in
/// growing steps, and calls for help if it proves long.
Error HostKernel::run(GroupRange groups) {
  bool hasStack = hasStackFor(groups.stackSize);
  if (hasStack && groups.last == 1) {
    groups.kernel(groups.block, 0, 1);
    return Error::success();
  }
  SteadyClock::time_point start = SteadyClock::now();
  Nanoseconds spent(0);
  Nanoseconds perGroup(nanosecondsPerGroup.load(std::memory_order_relaxed));
  while (hasStack && groups.first < groups.last &&
         spent + perGroup * (groups.last - groups.first) < shortLaunch) {
    uint64_t end = std::min(groups.last, 8 * groups.first + 1);
    groups.kernel(groups.block, groups.first, end);
    groups.first = end;
    spent = SteadyClock::now() - start;
    // The first steps are too short to time, so only `spent` counts from here.
    perGroup = Nanoseconds(0);
  }
  if (groups.first < groups.last) {
    if (Error error = runOnAllCores(groups))
      return error;
    spent = SteadyClock::now() - start;
  }
  // Shared work counts as less than it was. If it then seems short, the next
  // launch finds out.
  nanosecondsPerGroup.store(spent.count() / groups.last,
                            std::memory_order_relaxed);
  return Error::success();
}

Error HostKernel::launch(void *block, LaunchSize groups,
                         const LaunchOptions &options) {
  static constexpr uint32_t neverCancelled = 0;
  bool overflows = false;
  uint64_t count = SaturatingMultiply<uint64_t>(uint64_t{groups[0]} * groups[1],
                                                groups[2], &overflows);
  if (overflows)
    return createStringError("cannot dispatch 2^64 groups of '" + getName() +
                             "' or more");
  Fault fault = {};
  PrintTarget target = {options.printed};
  auto *header = new (block)
      LaunchHeader{&fault,
                   printForKernel,
                   &target,
                   options.cancelled ? options.cancelled : &neverCancelled,
                   {groups[0], groups[1], groups[2]}};

  SteadyClock::time_point start;
  if (options.milliseconds)
    start = SteadyClock::now();
  if (count != 0)
    if (Error error = run({reinterpret_cast<CPUKernel *>(object.function),
                           header, object.stackSize, 0, count}))
      return error;
  if (options.milliseconds)
    *options.milliseconds =
        1e-6 * Nanoseconds(SteadyClock::now() - start).count();

  if (*header->cancelled)
    return makeError(std::errc::operation_canceled,
                     "'" + getName() + "' was cancelled");
  if (fault.location == 0 || !(reports || options.reportsOverruns))
    return Error::success();
  return describeFault(fault,
                       {toPointer<char>(fault.location), fault.locationLength});
}

Expected<std::unique_ptr<Kernel>> CPUDevice::load(const KernelCode &code) {
  auto kernel = std::make_unique<HostKernel>();
  if (Error error = kernel->load(code))
    return error;
  return kernel;
}

Expected<std::unique_ptr<Buffer>> CPUDevice::allocate(uint64_t size) {
  constexpr size_t cacheLine = 64;
  void *memory = nullptr;
  if (posix_memalign(&memory, cacheLine, std::max<uint64_t>(size, 1)) != 0)
    return makeError(std::errc::not_enough_memory,
                     "cannot allocate " + Twine(size) +
                         " bytes: the host is out of memory");
  return std::make_unique<HostBuffer>(reinterpret_cast<uint64_t>(memory), size,
                                      /*isOwned=*/true);
}

Expected<std::unique_ptr<Device>> runtime::openCPU() {
  return std::make_unique<CPUDevice>();
}
