// What the device gives for a function and its derivatives at one point.

#ifndef SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_MEASUREMENTS_H
#define SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_MEASUREMENTS_H

#include "Signature.h"

namespace shader::runtime {

/// The tangents of inputs, or the gradients of outputs, that go into each run
/// of a derivative. Row 0 mixes all of them, and row `i + 1` has only the
/// `i`th. None is 1, and each has both signs, so that a rule which ignores its
/// seed or is not linear in it cannot pass.
class Seeds {
public:
  Seeds() = default;
  Seeds(size_t count, uint64_t seed);

  size_t getNumRows() const { return alone.size() + 1; }
  Number get(size_t row, size_t index) const {
    return row == 0 ? mixed[index] : row == index + 1 ? alone[index] : 0;
  }

private:
  std::vector<Number> mixed, alone;
};

struct Measurements {
  /// Those of the signature come first, and then those in buffers.
  std::vector<NamedLeaf> inputs, outputs;
  /// The values of the signature's inputs.
  std::vector<Number> arguments;
  /// Varies the random choices.
  uint64_t seed = 0;
  Seeds tangentSeeds, gradientSeeds;

  /// [input][probe]
  std::vector<Number> probes;
  /// [input][probe][output]
  std::vector<Number> values;
  /// [row of tangentSeeds][output]
  std::vector<Number> tangents;
  /// [row of gradientSeeds][input]
  std::vector<Number> adjoints;

  /// Call this once `inputs` and `outputs` are complete.
  void chooseSeeds();
};

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADER_RUN_GRADIENT_MEASUREMENTS_H
