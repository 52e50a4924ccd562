// Runs the PTX of `-target ptx -launch-block` on an NVIDIA GPU.

#ifndef SHADERDIALECT_LIB_RUNTIME_CUDA_CUDADEVICE_H
#define SHADERDIALECT_LIB_RUNTIME_CUDA_CUDADEVICE_H

#include "../Device/Devices.h"
#include "Driver.h"

namespace shader::runtime {

class CUDADevice : public Device {
public:
  explicit CUDADevice(const cuda::Driver &driver) : context{driver} {}
  ~CUDADevice() override;
  llvm::Error connect(unsigned index);

  DeviceKind getKind() const override { return DeviceKind::CUDA; }
  llvm::StringRef getName() const override { return name.data(); }
  std::vector<std::string> getCompileArguments(Bounds bounds) const override;
  llvm::Expected<std::unique_ptr<Kernel>> load(const KernelCode &code) override;
  llvm::Expected<std::unique_ptr<Buffer>> allocate(uint64_t size) override;
  llvm::Expected<std::unique_ptr<Buffer>> borrow(uint64_t address,
                                                 uint64_t size) override;
  llvm::Error synchronize(Stream stream) override;

  cuda::Context context;
  LaunchSize largestGrid = {};

private:
  int device = 0;
  std::array<char, 256> name = {};
  /// Such as 90 for `sm_90`.
  int capability = 0;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_CUDA_CUDADEVICE_H
