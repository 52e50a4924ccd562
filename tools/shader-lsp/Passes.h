// The checks that need IR.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_PASSES_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_PASSES_H

#include "Analysis.h"

namespace shader::server {

/// Adds to the reports of an `analysis` that has no error what only dataflow
/// reveals. If the root's module takes derivatives, it also builds those, to
/// learn what they lose and what they store. Does nothing a second time.
void runPasses(Analysis &analysis);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_PASSES_H
