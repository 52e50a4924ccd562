// Runs shaders on any device, over resources that are known by name and
// keep their contents from one launch to the next.

#ifndef SHADERDIALECT_RUNTIME_SESSION_H
#define SHADERDIALECT_RUNTIME_SESSION_H

#include "ShaderDialect/Runtime/Bindings.h"
#include "ShaderDialect/Runtime/Device.h"

#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <memory>

namespace shader::runtime {

struct LoadedKernel;
struct Pipeline;
class Resources;

/// What the source says of a resource, and its SPIR-V may not.
struct SourceType {
  /// The channels of a texture's elements, or zero.
  unsigned texelWidth = 0;
  bool isByteAddress = false;
};

/// An entry point and the code that holds it.
struct Shader {
  std::string entryPoint;
  std::string binary;
  /// For the CPU and for CUDA.
  std::string reflection;
  /// For SPIR-V. Takes the name of a binding, and may be null.
  std::function<SourceType(llvm::StringRef name)> getSourceType;
  /// As `-stage` names it.
  std::string stage = "compute";
  bool isInTrace = false;
  /// Whether it is in one hit group with the shader before it.
  bool joinsHitGroup = false;
};

/// A new value for the number at `index` in an `Array`'s values.
struct Change {
  size_t index;
  Number value;
};

class Session {
public:
  /// `bounds` is what code for the CPU or for CUDA is compiled with. The
  /// shaders' `printf` goes to `printed`.
  Session(Device &device, Bounds bounds, Bindings bindings,
          llvm::raw_ostream &printed);
  ~Session();

  llvm::StringRef getDeviceName() const { return device.getName(); }

  /// Builds a pipeline from one compute shader, or on Vulkan from the stages
  /// of a draw or a trace in their order, and binds their parameters. The
  /// session owns the result.
  llvm::Expected<Pipeline *> build(llvm::ArrayRef<Shader> shaders);
  /// Dispatches, draws or traces, and returns the device's time in
  /// milliseconds.
  llvm::Expected<double> launch(Pipeline &pipeline, LaunchSize size);

  const Bindings &getBindings() const;
  /// Replaces a binding. A buffer or an image takes the value at once, and must
  /// keep its size. Any other parameter is fixed in the pipelines that have it.
  llvm::Error assign(const Binding &binding);
  /// Whether `pipeline` was built with the values that are now bound.
  bool isCurrent(const Pipeline &pipeline) const;
  /// Gives a buffer or an image its bound value again, or zeros, and then makes
  /// `changes` to it.
  llvm::Error reset(llvm::StringRef name, llvm::ArrayRef<Change> changes = {},
                    bool toZero = false);

  /// The buffers and images that `pipeline` has.
  std::vector<std::string> getResourceNames(const Pipeline &pipeline) const;
  /// The contents of a buffer or an image.
  llvm::Expected<Array> read(llvm::StringRef name);
  /// The resources that some pipeline may write, sorted by name.
  std::vector<std::string> getWritableNames() const;
  /// The bindings that no pipeline has asked for.
  std::vector<std::string> getUnusedNames() const;

private:
  llvm::Expected<const LoadedKernel &> load(llvm::ArrayRef<Shader> shaders);

  Device &device;
  Bounds bounds;
  llvm::raw_ostream &printed;
  std::unique_ptr<Resources> resources;
  std::vector<std::unique_ptr<LoadedKernel>> kernels;
  std::vector<std::unique_ptr<Pipeline>> pipelines;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_RUNTIME_SESSION_H
