// What the three kinds of device share.

#ifndef SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H
#define SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H

#include "ShaderDialect/Runtime/Device.h"

namespace shader::runtime {

llvm::Expected<std::unique_ptr<Device>> openCPU();
llvm::Expected<std::unique_ptr<Device>> openCUDA(unsigned index);

/// An error with one of the codes that Device.h lists.
inline llvm::Error makeError(std::errc code, const llvm::Twine &message) {
  return llvm::createStringError(std::make_error_code(code), message);
}

/// The value of the compiler's `-bounds`.
const char *getBoundsName(Bounds bounds);

/// `location` is the text that the fault points to.
llvm::Error describeFault(const Fault &fault, llvm::StringRef location);

/// Fails with "`subject` `amount` `unit`, over the device's limit of `limit`".
llvm::Error checkLimit(const llvm::Twine &subject, uint64_t amount,
                       const llvm::Twine &unit, uint64_t limit);

/// Fails if `groups` exceed `limits` along some axis.
llvm::Error checkGroups(llvm::StringRef kernel, LaunchSize groups,
                        LaunchSize limits);

/// Opens a driver's shared library for good. `advice` ends the error.
llvm::Expected<void *> loadDriver(const char *library,
                                  const llvm::Twine &advice);

/// Reads the block of a CPU or CUDA kernel from its reflection.
llvm::Error readReflection(const KernelCode &code, Parameter &block,
                           LaunchSize &workgroupSize);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H
