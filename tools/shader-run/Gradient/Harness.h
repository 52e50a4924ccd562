// The shader that evaluates a function and both of its derivatives.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_HARNESS_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_HARNESS_H

#include "Signature.h"

namespace shader::runtime::harness {

/// Starts every name that the harness declares.
inline constexpr llvm::StringLiteral prefix = "gradientCheck";

/// Writes the harness. After the prefix, its entry points and buffers are:
///
///     entry point  one thread for each   writes
///     Primal       input, point, probe   Values[point][input][probe][output]
///     Forward      row, point            Tangents[point][row][output]
///     Backward     row, point            Adjoints[point][row][input]
///
/// Each reads Integers[point][input] and Probes[point][input][probe]. A probe
/// is a value to try for one input; the first is that of the point itself.
/// Rows are those of `Seeds`. The buffer Seeds[point] has a mixed and a lone
/// seed for each input, and then for each output.
std::string generate(const Signature &signature, unsigned numProbes);

} // namespace shader::runtime::harness

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_HARNESS_H
