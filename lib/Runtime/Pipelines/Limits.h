// Checks a pipeline against the device's limits. A driver need not: it may
// crash or give wrong results.

#ifndef SHADERDIALECT_LIB_RUNTIME_PIPELINES_LIMITS_H
#define SHADERDIALECT_LIB_RUNTIME_PIPELINES_LIMITS_H

#include "../Vulkan/Context.h"

namespace shader::runtime {

/// Checks the threads and the shared memory of the compute shader `name`.
llvm::Error checkWorkgroup(const Context &device, const Module &module,
                           llvm::StringRef name);

llvm::Error
checkDescriptors(const Context &device,
                 llvm::ArrayRef<VkDescriptorSetLayoutBinding> bindings);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_PIPELINES_LIMITS_H
