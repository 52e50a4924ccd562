// Turns bindings into device objects. A buffer or an image is made when a
// shader first names it, with that shader's type, and is shared from then on.

#ifndef SHADERDIALECT_LIB_RUNTIME_RESOURCES_H
#define SHADERDIALECT_LIB_RUNTIME_RESOURCES_H

#include "Vulkan/Memory.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <set>
#include <variant>

namespace shader::runtime {

/// The bindings that a pipeline was built from.
struct PipelineInputs {
  /// Uniforms, constants and samplers, whose values it has copied.
  std::vector<Binding> settings;
  std::set<std::string> resources;
};

class Resources {
public:
  Resources(Context &device, Bindings bindings)
      : device(device), bindings(std::move(bindings)) {}

  Context &getDevice() const { return device; }
  const Bindings &getBindings() const { return bindings; }
  bool isBound(llvm::StringRef name) const { return bindings.find(name); }

  /// Starts a set of parameters, no two of which may share a binding.
  void beginShader(const Shader &shader);
  SourceType getSourceType(llvm::StringRef name) const;
  /// What has been asked for since the last call.
  PipelineInputs takeInputs() { return std::exchange(inputs, {}); }

  /// A `layout` with no columns is that of a byte-address buffer.
  llvm::Expected<RawBuffer>
  getBuffer(llvm::StringRef name, const ElementLayout &layout, bool isWritten);
  /// Changes the stride of `layout` to that of a buffer that exists already.
  llvm::Expected<RawBuffer> getVertexBuffer(llvm::StringRef name,
                                            ElementLayout &layout);
  llvm::Expected<RawBuffer> getTexelBuffer(llvm::StringRef name,
                                           const TexelFormat &format,
                                           bool isWritten);
  /// `uses` are the features that the image's format needs.
  llvm::Expected<Image> getImage(llvm::StringRef name, const ImageType &type,
                                 VkFormatFeatureFlags uses);
  /// A sampler filters linearly and repeats, unless `name` is bound to some of
  /// `nearest`, `clamp`, `mirror`, and a comparison such as `less`.
  llvm::Expected<VkSampler> getSampler(llvm::StringRef name);
  /// Writes the uniform `name` into `block`, from a binding for the whole or
  /// from one for each of its members.
  llvm::Error fillUniform(const std::string &name, const Member &uniform,
                          std::string &block);

  /// These are as in `Session`.
  llvm::Error assign(const Binding &binding);
  llvm::Error reset(llvm::StringRef name, llvm::ArrayRef<Change> changes,
                    bool toZero);
  llvm::Expected<Array> read(llvm::StringRef name);
  std::vector<std::string> getWritableNames() const;
  std::vector<std::string> getUnusedNames() const;

private:
  struct Resource {
    ElementLayout layout;
    /// All but the values.
    Array array;
    std::variant<RawBuffer, Image> memory;
    bool isWritten = false;
    bool isUntyped = false;
    /// The bytes for each value that has been bound to it.
    std::map<std::string, std::string> contents;
  };

  llvm::Expected<const Binding *> use(llvm::StringRef name);
  llvm::Expected<const Binding *> findResource(llvm::StringRef name);
  ElementLayout getTexelLayout(llvm::StringRef name,
                               const TexelFormat &format) const;
  /// `create` takes the shape and the bytes of the initial contents.
  template <typename Memory, typename Create>
  llvm::Expected<Memory> getOrCreate(llvm::StringRef name, ElementLayout layout,
                                     unsigned imageAxes, bool isWritten,
                                     Create create);
  llvm::Error checkFields(const Binding &whole) const;
  llvm::Expected<std::string> getUniformBytes(llvm::StringRef name,
                                              const Member &uniform);

  Context &device;
  Bindings bindings;
  llvm::SmallPtrSet<const Binding *, 16> used;
  llvm::MapVector<const Binding *, Resource> resources;
  PipelineInputs inputs;
  std::function<SourceType(llvm::StringRef)> findSourceType;
  /// The parameter of the current shader that each binding has gone to.
  llvm::DenseMap<const Binding *, std::string> claims;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_RESOURCES_H
