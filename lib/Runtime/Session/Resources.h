// Turns bindings into a device's memory. A buffer or an image is made when a
// shader first names it, with that shader's type, and is shared from then on.

#ifndef SHADERDIALECT_LIB_RUNTIME_SESSION_RESOURCES_H
#define SHADERDIALECT_LIB_RUNTIME_SESSION_RESOURCES_H

#include "../Data/ElementLayout.h"
#include "../Device/Devices.h"

#include "ShaderDialect/Runtime/Session.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <set>

namespace shader::runtime {

/// The bindings that a pipeline was built from.
struct PipelineInputs {
  /// Uniforms, constants and samplers, whose values it has copied.
  std::vector<Binding> settings;
  std::set<std::string> resources;
};

struct Resource {
  ElementLayout layout;
  /// All but the values.
  Array array;
  std::unique_ptr<Buffer> memory;
  /// Of an image.
  TextureType texture;
  bool isWritten = false;
  bool isUntyped = false;
  /// The bytes for each value that has been bound to it.
  std::map<std::string, std::string> contents;
};

class Resources {
public:
  Resources(Device &device, Bindings bindings)
      : device(device), bindings(std::move(bindings)) {}

  Device &getDevice() const { return device; }
  const Bindings &getBindings() const { return bindings; }
  bool isBound(llvm::StringRef name) const { return bindings.find(name); }

  /// Starts a set of parameters, no two of which may share a binding.
  void beginShader(const Shader &shader);
  SourceType getSourceType(llvm::StringRef name) const;
  /// What has been asked for since the last call.
  PipelineInputs takeInputs() { return std::exchange(inputs, {}); }

  /// The binding for the parameter `name`, which must have one.
  llvm::Expected<const Binding *> use(llvm::StringRef name);
  /// Notes that the pipeline being built has copied the value of `binding`.
  void addSetting(const Binding &binding);

  /// A `layout` with no columns is that of a byte-address buffer.
  llvm::Expected<const Resource &>
  getBuffer(llvm::StringRef name, const ElementLayout &layout, bool isWritten);
  /// Changes the stride of `layout` to that of a buffer that exists already.
  llvm::Expected<const Resource &> getVertexBuffer(llvm::StringRef name,
                                                   ElementLayout &layout);
  /// A value gives the first `width` channels of each texel; all, for zero.
  llvm::Expected<const Resource &> getTexels(llvm::StringRef name,
                                             const TextureType &type,
                                             unsigned width, bool isWritten);

  /// These are as in `Session`.
  llvm::Error assign(const Binding &binding);
  llvm::Error reset(llvm::StringRef name, llvm::ArrayRef<Change> changes,
                    bool toZero);
  llvm::Expected<Array> read(llvm::StringRef name);
  std::vector<std::string> getWritableNames() const;
  std::vector<std::string> getUnusedNames() const;

private:
  llvm::Expected<const Binding *> findResource(llvm::StringRef name);
  /// `image` is null for a buffer.
  llvm::Expected<const Resource &> getOrCreate(llvm::StringRef name,
                                               const ElementLayout &layout,
                                               const TextureType *image,
                                               bool isWritten);
  llvm::Error create(const Binding &binding, ElementLayout layout,
                     const TextureType *image);

  Device &device;
  Bindings bindings;
  llvm::SmallPtrSet<const Binding *, 16> used;
  llvm::MapVector<const Binding *, Resource> resources;
  PipelineInputs inputs;
  std::function<SourceType(llvm::StringRef)> findSourceType;
  /// The parameter of the current shader that each binding has gone to.
  llvm::DenseMap<const Binding *, std::string> claims;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SESSION_RESOURCES_H
