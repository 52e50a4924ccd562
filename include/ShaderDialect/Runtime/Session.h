// Runs SPIR-V on a Vulkan device, over resources that are known by name and
// keep their contents from one launch to the next.

#ifndef SHADERDIALECT_RUNTIME_SESSION_H
#define SHADERDIALECT_RUNTIME_SESSION_H

#include "ShaderDialect/Runtime/Bindings.h"

#include <array>
#include <memory>

namespace shader::runtime {

class Device;
class Pipeline;
class Resources;

struct DeviceOptions {
  /// Part of the device's name. Among those that match, a GPU is preferred.
  std::string name;
  /// Whether accesses past the end of a resource are made harmless.
  bool checkBounds = true;
};

/// An entry point and the SPIR-V that holds it.
struct Shader {
  std::string entryPoint;
  std::string binary;
};

/// Workgroups along x, y and z; or vertices and instances.
using LaunchSize = std::array<uint32_t, 3>;

class Session {
public:
  static llvm::Expected<std::unique_ptr<Session>>
  open(const DeviceOptions &options, Bindings bindings);
  ~Session();

  llvm::StringRef getDeviceName() const;

  /// Builds a pipeline from one compute shader, or from a vertex and a fragment
  /// shader, and binds their parameters. The session owns the result.
  llvm::Expected<Pipeline *> build(llvm::ArrayRef<Shader> shaders);
  /// Dispatches or draws, and returns the device's time in milliseconds.
  llvm::Expected<double> launch(const Pipeline &pipeline, LaunchSize size);

  /// The contents of a buffer or an image.
  llvm::Expected<Array> read(llvm::StringRef name);
  /// The resources that some pipeline may write, sorted by name.
  std::vector<std::string> getWritableNames() const;
  /// The bindings that no pipeline has asked for.
  std::vector<std::string> getUnusedNames() const;

private:
  Session(std::unique_ptr<Device> device, Bindings bindings);

  std::unique_ptr<Device> device;
  std::unique_ptr<Resources> resources;
  std::vector<std::unique_ptr<Pipeline>> pipelines;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_SESSION_H
