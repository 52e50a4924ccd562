// What only Vulkan does for a session: it draws, and it needs some bindings
// before it can build a pipeline.

#ifndef SHADERDIALECT_LIB_RUNTIME_SESSION_VULKANSTEPS_H
#define SHADERDIALECT_LIB_RUNTIME_SESSION_VULKANSTEPS_H

#include "../Pipelines/Pipeline.h"
#include "BlockFiller.h"

namespace shader::runtime {

class BoundChoices : public HostChoices {
public:
  BoundChoices(Resources &resources, BlockFiller &filler)
      : resources(resources), filler(filler) {}

  bool has(llvm::StringRef name) const override {
    return resources.isBound(name);
  }
  bool isByteAddress(llvm::StringRef name) const override {
    return resources.getSourceType(name).isByteAddress;
  }
  llvm::Error fillConstant(const Parameter &constant, char *bytes) override {
    return filler.fill(constant.name, constant, bytes);
  }

private:
  Resources &resources;
  BlockFiller &filler;
};

/// A kernel whose launches take vertices and instances for their size, or the
/// workgroups of a mesh. Its vertex inputs and its targets are fixed. It has
/// the parameters of each shader in turn, up to that one's `parameterEnds`.
llvm::Expected<std::unique_ptr<Kernel>>
loadDrawPipeline(Resources &resources, HostChoices &choices,
                 llvm::ArrayRef<Shader> shaders,
                 std::vector<size_t> &parameterEnds);

/// A kernel whose launches take the threads of the first shader, which
/// generates rays. `parameterEnds` is as for a draw.
llvm::Expected<std::unique_ptr<Kernel>>
loadRayPipeline(Resources &resources, HostChoices &choices,
                llvm::ArrayRef<Shader> shaders,
                std::vector<size_t> &parameterEnds);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SESSION_VULKANSTEPS_H
