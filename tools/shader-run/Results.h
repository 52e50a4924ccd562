// Prints, saves and compares what a job has computed.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_RESULTS_H
#define SHADERDIALECT_TOOLS_SHADERRUN_RESULTS_H

#include "Job.h"

namespace shader::runtime {

void warnUnused(llvm::StringRef name);

/// Fails where `reportResults` would for a misspelled name or path, so that a
/// long run is not lost to one.
llvm::Error checkRequests(const Job &job, Session &session);

/// Carries out `-print`, `-save` and `-expect`.
llvm::Error reportResults(const Job &job, Session &session);

/// Fails unless the writable resources agree in both sessions.
llvm::Error compareResults(const Job &job, Session &session,
                           Session &reference);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_RESULTS_H
