// Runs a job's steps on one target.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H
#define SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H

#include "Job.h"

namespace shader::runtime {

/// Prints progress and times where the job asks for them, and on the first
/// target what the shaders print. Returns the session,
/// whose resources hold the results. `precheck` sees the session once all its
/// resources exist, before the first step.
llvm::Expected<std::unique_ptr<Session>>
execute(const Job &job, llvm::StringRef target,
        llvm::function_ref<llvm::Error(const Job &, Session &)> precheck = {});

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H
