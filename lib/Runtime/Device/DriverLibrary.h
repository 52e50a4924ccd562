// A driver's shared library, which stays loaded.

#ifndef SHADERDIALECT_LIB_RUNTIME_DEVICE_DRIVERLIBRARY_H
#define SHADERDIALECT_LIB_RUNTIME_DEVICE_DRIVERLIBRARY_H

#include "Devices.h"

#include <dlfcn.h>

namespace shader::runtime {

/// LLVM's DynamicLibrary would make the driver's symbols global.
class DriverLibrary {
public:
  /// `subject` begins an error, which goes on with "is missing" or "is too
  /// old".
  DriverLibrary(const char *file, llvm::StringRef subject,
                llvm::function_ref<void(DriverLibrary &)> findAll)
      : handle(dlopen(file, RTLD_NOW | RTLD_LOCAL)), subject(subject) {
    if (handle)
      findAll(*this);
    else
      problem = "is missing (" + std::string(dlerror()) + ")";
  }

  template <typename Function>
  void find(Function *&function, const char *symbol) {
    function = reinterpret_cast<Function *>(dlsym(handle, symbol));
    if (!function)
      problem = "is too old to have " + std::string(symbol);
  }

  llvm::Error check() const {
    return problem.empty()
               ? llvm::Error::success()
               : makeError(std::errc::no_such_device, subject + " " + problem);
  }

private:
  void *handle;
  llvm::StringRef subject;
  std::string problem;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DEVICE_DRIVERLIBRARY_H
