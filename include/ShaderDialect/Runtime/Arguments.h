// Sets a kernel's parameters by name, with checks. A caller that counts
// microseconds fills the block of `Kernel::launch` itself.

#ifndef SHADERDIALECT_RUNTIME_ARGUMENTS_H
#define SHADERDIALECT_RUNTIME_ARGUMENTS_H

#include "ShaderDialect/Runtime/Device.h"

#include <map>

namespace shader::runtime {

/// Values last from one launch to the next. Each thread needs its own.
class Arguments {
public:
  Arguments(Device &device, Kernel &kernel);

  /// A path such as `scene.lights[2].color` may go through constant buffers and
  /// parameter blocks. Numbers are in the order of declaration, and a matrix's
  /// row by row.
  llvm::Error setNumbers(llvm::StringRef path, llvm::ArrayRef<Number> numbers);
  /// For a buffer or a pointer. `buffer` must outlive the launches.
  llvm::Error setBuffer(llvm::StringRef path, const Buffer &buffer);
  llvm::Error setHandle(llvm::StringRef path, const Handle &handle);

  llvm::Error launch(LaunchSize size, const LaunchOptions &options = {});

private:
  struct Slot {
    const Parameter *parameter;
    char *bytes;
  };
  struct Group {
    std::string bytes;
    std::string uploaded;
    std::unique_ptr<Buffer> memory;
  };

  llvm::Expected<Slot> find(llvm::StringRef path);

  Device &device;
  Kernel &kernel;
  std::vector<char> block;
  /// By the place that holds the group's address.
  std::map<char *, Group> groups;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_ARGUMENTS_H
