// Runs compute kernels on the CPU, on CUDA and on Vulkan.
//
// Any number of threads may use a device, its buffers and its kernels at once.
// A device must outlive its buffers and kernels. Errors that a caller may want
// to tell apart have these codes (see `llvm::errorToErrorCode`):
//
//   std::errc::no_such_device       the driver or the device is missing
//   std::errc::not_enough_memory    an allocation failed
//   std::errc::result_out_of_range  a kernel reported an index out of bounds
//   std::errc::value_too_large      a loop overran its [MaxIters]
//   std::errc::operation_canceled   the caller cancelled a launch

#ifndef SHADERDIALECT_RUNTIME_DEVICE_H
#define SHADERDIALECT_RUNTIME_DEVICE_H

#include "ShaderDialect/Runtime/Parameter.h"
#include "ShaderDialect/Support/LaunchBlock.h"
#include "ShaderDialect/Support/TextureDescriptor.h"

#include "llvm/Support/Error.h"

#include <array>
#include <memory>

namespace shader::runtime {

enum class DeviceKind : uint8_t { CPU, CUDA, Vulkan };

struct DeviceOptions {
  DeviceKind kind = DeviceKind::CPU;
  /// For CUDA, the ordinal of the device, whose primary context is used.
  unsigned index = 0;
  /// For Vulkan, part of the device's name. Among those that match, a GPU is
  /// preferred.
  std::string name;
  /// For Vulkan, whether accesses past the end of a resource are made harmless.
  /// Elsewhere the kernel's `Bounds` decide.
  bool guardsBounds = true;
};

/// What an index out of bounds does; the values of the compiler's `-bounds`.
enum class Bounds : uint8_t { Unchecked, Guard, Report };

/// A `CUstream`, or null for the default stream. Other devices ignore it, and
/// finish all work before they return.
using Stream = void *;

/// Workgroups along x, y and z.
using LaunchSize = std::array<uint32_t, 3>;

/// What the compiler made from `Device::getCompileArguments`. A kernel keeps
/// none of these strings.
struct KernelCode {
  llvm::StringRef entryPoint;
  llvm::StringRef code;
  /// The JSON of `-reflection-json`. Vulkan needs none.
  llvm::StringRef reflection;
  /// On CUDA, the launches of a kernel that reports wait for it to end, except
  /// while the stream is being captured.
  Bounds bounds = Bounds::Guard;
};

struct LaunchOptions {
  Stream stream = nullptr;
  /// On the CPU, a launch ends soon after this becomes nonzero. A signal
  /// handler or another thread may set it.
  const volatile uint32_t *cancelled = nullptr;
  /// On the CPU, whether a gradient that is NaN because its loop overran
  /// `[MaxIters]` is an error. With `Bounds::Report` it always is.
  bool reportsOverruns = false;
  /// Where `printf` goes; standard output by default, and always on CUDA.
  llvm::raw_ostream *printed = nullptr;
  /// Receives the device's time. The launch then waits for the kernel to end.
  double *milliseconds = nullptr;
};

/// Memory on a device.
class Buffer {
public:
  virtual ~Buffer() = default;

  /// What kernels know it by. On the CPU, this is a pointer.
  uint64_t getAddress() const { return address; }
  uint64_t getSize() const { return size; }
  /// The whole buffer, as the argument for `parameter`.
  BufferArgument getArgument(const Parameter &parameter) const {
    return {address, parameter.stride ? size / parameter.stride : 0};
  }

  /// These follow the work on `stream`, and are done when they return.
  llvm::Error write(llvm::StringRef bytes, uint64_t offset = 0,
                    Stream stream = nullptr);
  llvm::Error read(llvm::MutableArrayRef<char> bytes, uint64_t offset = 0,
                   Stream stream = nullptr);

protected:
  Buffer(uint64_t address, uint64_t size) : address(address), size(size) {}

private:
  virtual llvm::Error copyIn(llvm::StringRef bytes, uint64_t offset,
                             Stream stream) = 0;
  virtual llvm::Error copyOut(llvm::MutableArrayRef<char> bytes,
                              uint64_t offset, Stream stream) = 0;

  uint64_t address;
  uint64_t size;
};

/// What rays are traced against. Every part is opaque, unless a ray's flags say
/// otherwise.
struct Scene {
  /// Three corners.
  using Triangle = std::array<float, 9>;
  /// The least corner, and the greatest.
  using Box = std::array<float, 6>;
  /// Three rows of four.
  using Transform = std::array<float, 12>;

  std::vector<Triangle> triangles;
  /// The bounds of procedural primitives. They use the hit group after that of
  /// the triangles.
  std::vector<Box> boxes;
  /// Each places a copy of all primitives, whose `InstanceID` is its index.
  std::vector<Transform> transforms = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
};

/// A texture, a sampler or a scene, which lasts as long as this object.
class Handle {
public:
  virtual ~Handle() = default;

  /// What a block holds for it.
  uint64_t getValue() const { return value; }

protected:
  explicit Handle(uint64_t value) : value(value) {}

  uint64_t value;
};

/// An entry point that is ready to run.
class Kernel {
public:
  virtual ~Kernel() = default;

  llvm::StringRef getName() const { return parameters.name; }
  /// A struct that describes the whole block: its fields are the module's
  /// parameters and then the entry point's, after room for a `LaunchHeader`.
  const Parameter &getParameters() const { return parameters; }
  std::array<uint32_t, 3> getWorkgroupSize() const { return workgroupSize; }

  /// A block of zeros, with the defaults of specialization constants.
  std::vector<char> createBlock() const;

  /// Runs `groups` workgroups. `block` has `getParameters().size` bytes and the
  /// alignment of a `LaunchHeader`. The caller fills in the parameters, and
  /// this call the header; the block is free again when it returns.
  ///
  /// On the CPU and on CUDA this allocates nothing and looks nothing up. On
  /// CUDA it only queues the work, and may be captured in a graph, which the
  /// kernel must outlive.
  virtual llvm::Error launch(void *block, LaunchSize groups,
                             const LaunchOptions &options = {}) = 0;

protected:
  Parameter parameters;
  std::array<uint32_t, 3> workgroupSize = {1, 1, 1};
};

class Device {
public:
  /// Loads the device's driver, if this is its first use.
  static llvm::Expected<std::unique_ptr<Device>>
  open(const DeviceOptions &options = {});
  virtual ~Device() = default;

  virtual DeviceKind getKind() const = 0;
  virtual llvm::StringRef getName() const = 0;
  /// False for the CPU, and for a Vulkan driver that runs on it.
  virtual bool isGPU() const { return getKind() != DeviceKind::CPU; }

  /// The flags that make the compiler's code fit this device: `-target` and
  /// those that go with it.
  virtual std::vector<std::string>
  getCompileArguments(Bounds bounds = Bounds::Guard) const = 0;
  virtual llvm::Expected<std::unique_ptr<Kernel>>
  load(const KernelCode &code) = 0;

  /// The contents are undefined.
  virtual llvm::Expected<std::unique_ptr<Buffer>> allocate(uint64_t size) = 0;
  /// A new buffer that holds `bytes`.
  llvm::Expected<std::unique_ptr<Buffer>> upload(llvm::StringRef bytes);
  /// Stands for memory that stays the caller's: a pointer on the CPU, or a
  /// `CUdeviceptr`. A block may hold such an address with no `Buffer` at all.
  /// Vulkan takes only its own buffers.
  virtual llvm::Expected<std::unique_ptr<Buffer>> borrow(uint64_t address,
                                                         uint64_t size) = 0;

  /// Memory for a texture, which is read and written whole, as packed texels.
  /// `shape` counts them along each axis, outermost first, starting with any
  /// layers.
  virtual llvm::Expected<std::unique_ptr<Buffer>>
  allocateTexels(const TextureType &type, llvm::ArrayRef<uint64_t> shape);
  /// `texels` must outlive the result. Only Vulkan needs them to come from
  /// `allocateTexels`. `sampler` is that of a combined texture.
  virtual llvm::Expected<std::unique_ptr<Handle>>
  createTexture(Buffer &texels, const TextureType &type,
                llvm::ArrayRef<uint64_t> shape,
                const SamplerDescriptor &sampler = {});
  virtual llvm::Expected<std::unique_ptr<Handle>>
  createSampler(const SamplerDescriptor &sampler = {});
  /// Builds an acceleration structure, on Vulkan only. The handle's value is
  /// its address, so it also serves for a `uint64_t` or a `.Handle`.
  virtual llvm::Expected<std::unique_ptr<Handle>>
  createScene(const Scene &scene);

  /// Waits for the work on `stream`, and fails if that has.
  virtual llvm::Error synchronize(Stream stream = nullptr) {
    return llvm::Error::success();
  }
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_DEVICE_H
