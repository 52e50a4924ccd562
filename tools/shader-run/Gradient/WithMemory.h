// Measures a function that has writable buffers.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_WITHMEMORY_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_WITHMEMORY_H

#include "Runner.h"

namespace shader::runtime {

/// Adds to each point the inputs and outputs that lie in buffers with
/// gradients, and measures it. `runner` has a session with room for one thread.
llvm::Error measureWithMemory(Runner &runner,
                              llvm::MutableArrayRef<Measurements> points);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_WITHMEMORY_H
