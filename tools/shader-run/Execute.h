// Runs a job's steps on one target.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H
#define SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H

#include "Job.h"

namespace shader::runtime {

/// Prints progress and times where the job asks for them. Returns the session,
/// whose resources hold the results. Only on the first target does it show what
/// the shaders print, and check the job's requests before the first step.
llvm::Expected<std::unique_ptr<Session>>
execute(const Job &job, llvm::StringRef target, bool isFirst);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_EXECUTE_H
