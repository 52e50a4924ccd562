// Loads libcuda, and explains its errors.

#include "Driver.h"

#include "../Device/DriverLibrary.h"

using namespace llvm;
using namespace shader::runtime;

Expected<const cuda::Driver &> cuda::Driver::get() {
  static Driver driver;
  static const DriverLibrary library("libcuda.so.1",
                                     "cannot start CUDA: NVIDIA's driver",
                                     [](DriverLibrary &library) {
#define CUDA_FUNCTION(name, symbol, ...) library.find(driver.name, #symbol);
#include "Driver.def"
                                     });
  if (Error error = library.check())
    return error;
  if (Error error = driver.check(driver.init(0), "start CUDA"))
    return makeError(std::errc::no_such_device, toString(std::move(error)));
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
