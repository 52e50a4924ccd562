// Carries out `-check-gradient`.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_CHECK_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_CHECK_H

#include "../Job.h"

namespace shader::runtime {

/// Compares every partial derivative of `job.gradientFunction`, in each mode
/// that it has, with finite differences. Prints those that disagree, and fails
/// if there are any.
llvm::Error checkGradient(const Job &job);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_CHECK_H
