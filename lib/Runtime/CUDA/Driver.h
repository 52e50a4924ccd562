// CUDA's driver API, found at run time, so that neither building nor starting
// needs any part of CUDA.

#ifndef SHADERDIALECT_LIB_RUNTIME_CUDA_DRIVER_H
#define SHADERDIALECT_LIB_RUNTIME_CUDA_DRIVER_H

#include "llvm/Support/Error.h"

namespace shader::runtime::cuda {

/// A context, module, function, stream or event.
using Handle = void *;
using Address = unsigned long long;

/// Values from cuda.h's enumerations.
enum : int {
  Success = 0,
  ErrorOutOfMemory = 2,
  ErrorNotFound = 500,
  AttributeMaxGridDimX = 5,
  AttributeComputeCapabilityMajor = 75,
  AttributeComputeCapabilityMinor = 76,
  FunctionMaxThreadsPerBlock = 0,
  JitErrorLogBuffer = 5,
  JitErrorLogBufferSize = 6,
  StreamNonBlocking = 1,
  CaptureModeRelaxed = 2,
};

struct Driver {
  /// Loads and initializes the driver at the first call.
  static llvm::Expected<const Driver &> get();

  /// Turns a failure into an error that reads "cannot `action`: reason".
  llvm::Error check(int result, const llvm::Twine &action) const {
    return result == Success ? llvm::Error::success() : fail(result, action);
  }
  llvm::Error fail(int result, const llvm::Twine &action) const;

#define CUDA_FUNCTION(name, symbol, ...) int (*name)(__VA_ARGS__) = nullptr;
#include "Driver.def"
};

/// A device's primary context, which the CUDA runtime and PyTorch use too.
struct Context {
  const Driver &driver;
  Handle handle = nullptr;
};

/// Makes a context current on this thread for a while.
class ContextScope {
public:
  explicit ContextScope(const Context &context) : driver(context.driver) {
    Handle current = nullptr;
    driver.ctxGetCurrent(&current);
    hasPushed = current != context.handle &&
                driver.ctxPushCurrent(context.handle) == Success;
  }
  ~ContextScope() {
    if (Handle popped = nullptr; hasPushed)
      driver.ctxPopCurrent(&popped);
  }

protected:
  const Driver &driver;

private:
  bool hasPushed;
};

/// Also allows calls, such as allocations, that would otherwise spoil a graph
/// which any thread is capturing.
class RelaxedScope : ContextScope {
public:
  explicit RelaxedScope(const Context &context) : ContextScope(context) {
    driver.exchangeCaptureMode(&mode);
  }
  ~RelaxedScope() { driver.exchangeCaptureMode(&mode); }

private:
  int mode = CaptureModeRelaxed;
};

} // namespace shader::runtime::cuda

#endif // SHADERDIALECT_LIB_RUNTIME_CUDA_DRIVER_H
