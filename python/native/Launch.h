// Fills in a kernel's parameters, and runs it.

#ifndef SHADERDIALECT_PYTHON_NATIVE_LAUNCH_H
#define SHADERDIALECT_PYTHON_NATIVE_LAUNCH_H

#include "Program.h"

#include <list>

namespace shader::python {

class Launch;

/// A parameter of a launch, or a part of one. Setting one that the compiler has
/// removed does nothing.
class Place {
public:
  Place() = default;
  Place(Launch &launch, const runtime::Parameter &parameter, char *data)
      : launch(&launch), parameter(&parameter), data(data) {}

  /// These look through a constant buffer or a parameter block.
  Place getField(StringRef name) const;
  Place getElement(size_t index) const;

  void setInteger(int64_t value) const;
  /// Fills a vector or an array.
  void setIntegers(ArrayRef<int64_t> values) const;
  /// Takes the bits of each scalar, in the order of NumPy's axes.
  void setNumbers(ArrayRef<uint64_t> bits) const;
  /// Binds the span of `array`, or nothing if that is null. A pointer takes
  /// only one that is on the kernel's device.
  void setBuffer(const Array &array) const;
  bool isUsed() const { return parameter && parameter->isUsed; }
  /// The bytes from one element of a buffer to the next; 0 if it was removed.
  uint64_t getStride() const { return parameter ? parameter->stride : 0; }

private:
  friend class Launch;

  Place enter() const;
  void takeNumbers(ArrayRef<uint64_t> &bits) const;

  Launch *launch = nullptr;
  const runtime::Parameter *parameter = nullptr;
  char *data = nullptr;
  /// Only on Vulkan, where the resources of a struct lie apart from its data.
  std::string path;
};

class Launch {
public:
  /// Arrays that live on the host are copied to `location` and back.
  Launch(CompiledKernel &kernel, Location location, runtime::Stream stream);

  /// A parameter by its number in `KernelSource::parameterNames`.
  Place get(size_t number);
  /// A parameter by a path such as `scene.lights[2].color`.
  Place find(StringRef path);
  /// Releases the GIL while it waits.
  void run(runtime::LaunchSize groups);

private:
  friend class Place;
  using Storage = SmallVector<LaunchHeader, 16>;

  struct Group {
    char *address;
    uint64_t size;
    Storage contents;
  };
  /// The buffers of the launch that lie in one range of the host's memory.
  struct Transfer {
    llvm::MutableArrayRef<char> bytes;
    char *argument;
    bool isWritten;
    std::unique_ptr<runtime::Buffer> buffer;
  };

  Place findOnVulkan(StringRef path);
  static char *allocate(Storage &storage, uint64_t size);
  char *getGroup(char *address, uint64_t size);
  void uploadArrays();
  void uploadGroups();

  CompiledKernel &kernel;
  Location location;
  runtime::Stream stream;
  Storage storage;
  char *block;
  std::list<Group> groups;
  std::vector<Transfer> transfers;
  std::vector<std::shared_ptr<runtime::Buffer>> groupBuffers;
};

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_LAUNCH_H
