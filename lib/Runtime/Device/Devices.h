// What the three kinds of device share.

#ifndef SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H
#define SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H

#include "ShaderDialect/Runtime/Device.h"

namespace shader::runtime {

llvm::Expected<std::unique_ptr<Device>> openCPU();
llvm::Expected<std::unique_ptr<Device>> openCUDA(unsigned index);
llvm::Expected<std::unique_ptr<Device>>
openVulkan(const DeviceOptions &options);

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

inline llvm::Error cannotBind(llvm::StringRef name, const llvm::Twine &reason) {
  return llvm::createStringError("cannot bind '" + name + "': " + reason);
}

inline llvm::Error unsupportedFormat() {
  return llvm::createStringError(
      "its image format is not supported; use 32-bit "
      "channels, 16-bit floats or 8-bit unorms");
}

/// The texels along x, y and z, which are 1 for an axis that a texture lacks.
struct TextureExtent {
  std::array<uint32_t, 3> size = {1, 1, 1};
  uint32_t layers = 1;
};
llvm::Expected<TextureExtent> getExtent(const TextureType &type,
                                        llvm::ArrayRef<uint64_t> shape);

/// Writes to the stream of a launch, or else to C's standard output.
void printText(llvm::raw_ostream *stream, llvm::StringRef text);

/// Reads the block of a CPU or CUDA kernel from its reflection.
llvm::Error readReflection(const KernelCode &code, Parameter &block,
                           LaunchSize &workgroupSize);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_DEVICE_DEVICES_H
