// Loads libcuda, and explains its errors.

#include "Driver.h"

#include "../Device/Devices.h"

#include <dlfcn.h>

using namespace llvm;
using namespace shader::runtime;

static Error loadCUDA(cuda::Driver &driver) {
  Expected<void *> library = loadDriver(
      "libcuda.so.1", "cannot start CUDA: NVIDIA's driver is missing");
  if (!library)
    return library.takeError();
  const char *missing = nullptr;
  auto find = [&]<typename Function>(Function *&function, const char *symbol) {
    function = reinterpret_cast<Function *>(dlsym(*library, symbol));
    missing = function ? missing : symbol;
  };
#define CUDA_FUNCTION(name, symbol, ...) find(driver.name, #symbol);
#include "Driver.def"
  if (missing)
    return createStringError(
        "cannot start CUDA: NVIDIA's driver is too old to have " +
        Twine(missing));
  return driver.check(driver.init(0), "start CUDA");
}

Expected<const cuda::Driver &> cuda::Driver::get() {
  static Driver driver;
  static const std::string failure = toString(loadCUDA(driver));
  if (!failure.empty())
    return makeError(std::errc::no_such_device, failure);
  return driver;
}

Error cuda::Driver::fail(int result, const Twine &action) const {
  const char *name = nullptr;
  const char *reason = nullptr;
  getErrorName(result, &name);
  getErrorString(result, &reason);
  return makeError(result == ErrorOutOfMemory ? std::errc::not_enough_memory
                                              : std::errc::io_error,
                   "cannot " + action + ": " +
                       (reason ? reason : "an unknown error") + " (" +
                       (name ? std::string(name) : itostr(result)) + ")");
}
