// Turns bindings into device objects. A buffer or an image is made when a
// shader first names it, with that shader's type, and is shared from then on.

#ifndef SHADERDIALECT_LIB_RUNTIME_RESOURCES_H
#define SHADERDIALECT_LIB_RUNTIME_RESOURCES_H

#include "Vulkan/Memory.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <variant>

namespace shader::runtime {

class Resources {
public:
  Resources(Device &device, Bindings bindings)
      : device(device), bindings(std::move(bindings)) {}

  Device &getDevice() const { return device; }
  bool isBound(llvm::StringRef name) const { return bindings.find(name); }

  llvm::Expected<Buffer> getBuffer(llvm::StringRef name,
                                   const ElementLayout &layout, bool isWritten);
  llvm::Expected<Image> getImage(llvm::StringRef name, const ImageType &type,
                                 bool isWritten);
  /// A sampler filters linearly and repeats, unless `name` is bound to some of
  /// `nearest`, `clamp`, `mirror`, and a comparison such as `less`.
  llvm::Expected<VkSampler> getSampler(llvm::StringRef name);
  /// Writes the uniform `name` into `block`, from a binding for the whole or
  /// from one for each of its members.
  llvm::Error fillUniform(const std::string &name, const Member &uniform,
                          std::string &block);

  llvm::Expected<Array> read(llvm::StringRef name);
  std::vector<std::string> getWritableNames() const;
  std::vector<std::string> getUnusedNames() const;

private:
  struct Resource {
    ElementLayout layout;
    llvm::SmallVector<uint64_t> shape;
    std::variant<Buffer, Image> memory;
    bool isWritten = false;
  };

  llvm::Expected<const Binding *> use(llvm::StringRef name);
  /// `create` takes the shape and the bytes of the initial contents.
  template <typename Memory, typename Create>
  llvm::Expected<Memory> getOrCreate(llvm::StringRef name,
                                     const ElementLayout &layout,
                                     bool isWritten, Create create);
  llvm::Expected<std::string> getUniformBytes(llvm::StringRef name,
                                              const Member &uniform);

  Device &device;
  Bindings bindings;
  llvm::SmallPtrSet<const Binding *, 16> used;
  llvm::MapVector<const Binding *, Resource> resources;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_RESOURCES_H
