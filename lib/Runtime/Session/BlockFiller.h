// Finds the value of each of a kernel's parameters among the bindings.

#ifndef SHADERDIALECT_LIB_RUNTIME_SESSION_BLOCKFILLER_H
#define SHADERDIALECT_LIB_RUNTIME_SESSION_BLOCKFILLER_H

#include "Resources.h"

namespace shader::runtime {

/// What a filled block refers to, apart from resources.
struct BlockMemory {
  std::vector<std::unique_ptr<Buffer>> buffers;
  std::vector<std::unique_ptr<Handle>> handles;
};

class BlockFiller {
public:
  BlockFiller(Resources &resources, BlockMemory &memory)
      : resources(resources), memory(memory) {}

  /// Writes the parameter that is known as `name` to `bytes`.
  llvm::Error fill(const std::string &name, const Parameter &parameter,
                   char *bytes);

private:
  llvm::Error fillData(const std::string &name, const Parameter &data,
                       char *bytes);
  llvm::Error fillNumbers(llvm::StringRef name, const ElementLayout &layout,
                          char *bytes);
  llvm::Error checkFields(const Binding &whole) const;

  llvm::Error fillResources(const std::string &name, const Parameter &parameter,
                            char *bytes);
  /// These give what the block holds.
  llvm::Expected<BufferArgument> getArgument(const std::string &name,
                                             const Parameter &resource);
  llvm::Expected<BufferArgument> getGroup(const std::string &name,
                                          const Parameter &group);
  llvm::Expected<BufferArgument> getBuffer(const std::string &name,
                                           const Parameter &buffer);
  llvm::Expected<std::unique_ptr<Handle>> getTexture(const std::string &name,
                                                     const Parameter &texture);
  llvm::Expected<BufferArgument> getScene(const std::string &name);
  llvm::Expected<std::unique_ptr<Handle>> getSampler(llvm::StringRef name);
  llvm::Error readSampler(llvm::StringRef name, SamplerDescriptor &sampler);

  Resources &resources;
  BlockMemory &memory;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SESSION_BLOCKFILLER_H
