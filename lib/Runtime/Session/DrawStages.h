// What the stages of a draw ask of the device and of the input assembler.

#ifndef SHADERDIALECT_LIB_RUNTIME_SESSION_DRAWSTAGES_H
#define SHADERDIALECT_LIB_RUNTIME_SESSION_DRAWSTAGES_H

#include "../Pipelines/Descriptors.h"

namespace shader::runtime {

struct DrawStage {
  /// As `-stage` names it.
  llvm::StringLiteral name;
  spv::ExecutionModel model;
  VkShaderStageFlagBits flag;
};

/// Null if a draw has no such stage.
const DrawStage *findDrawStage(llvm::StringRef name);

/// How the vertices of a draw are grouped.
struct Assembly {
  /// Follows what the next stage of the draw reads.
  llvm::Error suit(const Module &module, VkShaderStageFlagBits stage,
                   const Context &context, HostChoices &choices);

  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  /// Zero unless the draw is of patches.
  uint32_t patchSize = 0;
};

/// Checks the execution modes of the entry point `name` against the device.
llvm::Error checkDrawStage(const Context &context, const Module &module,
                           VkShaderStageFlagBits stage, llvm::StringRef name);
/// Checks the workgroups of a draw whose first stage is `stage`.
llvm::Error checkMeshLaunch(const Context &context, VkShaderStageFlagBits stage,
                            LaunchSize size);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SESSION_DRAWSTAGES_H
