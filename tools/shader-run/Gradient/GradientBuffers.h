// Finds out which buffers hold the derivatives of which others.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_GRADIENTBUFFERS_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_GRADIENTBUFFERS_H

#include "Runner.h"

namespace shader::runtime {

/// Two buffers, whose numbers correspond one to one.
struct BufferPair {
  std::string values, gradients;
  /// The bound contents of `values`.
  Array contents;
  /// Whether forward mode keeps tangents in `gradients`, and a store clears an
  /// element's gradient, as in a `DifferentiableBuffer`.
  bool hasTangents = false;
};

/// Zeros for each `X.gradients` of which only `X.values` is bound.
std::vector<Binding> getMissingGradients(const Bindings &bindings);

/// `runner` has an open session. `derivativeWrites` are the resources that
/// reverse mode has been seen to change, and the function itself has not.
llvm::Expected<std::vector<BufferPair>>
findBufferPairs(Runner &runner, const std::set<std::string> &derivativeWrites);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_GRADIENTBUFFERS_H
