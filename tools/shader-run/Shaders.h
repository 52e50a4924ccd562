// Gets from a job's input to code that a device can take.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_SHADERS_H
#define SHADERDIALECT_TOOLS_SHADERRUN_SHADERS_H

#include "Job.h"

namespace shader::runtime {

/// Runs the in-process compiler on the job's input, and shows its diagnostics.
llvm::Expected<std::string> compileInput(const Job &job,
                                         std::vector<std::string> arguments);

/// Compiles the entry points of `step`. GLSL and HLSL go through glslang.
llvm::Expected<std::vector<Shader>> compileStep(const Job &job,
                                                const Step &step,
                                                llvm::StringRef target,
                                                const Bindings &bindings);

/// Whether other bindings may give `shader` other code.
bool dependsOnBindings(const Shader &shader);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_SHADERS_H
