// Compares the measured derivatives of a function with finite differences.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_JUDGE_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_JUDGE_H

#include "../Job.h"
#include "Measurements.h"

namespace shader::runtime {

/// Prints the derivatives that disagree and fails, or prints how many agree.
llvm::Error judge(const Job &job, const Signature &signature,
                  llvm::ArrayRef<Measurements> points);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_JUDGE_H
