// Central differences with Richardson extrapolation. No single step suits every
// function in 32-bit floats, so the estimates of neighbouring steps judge each
// other.

#include "FiniteDifference.h"

#include "llvm/ADT/SmallVector.h"

#include <cmath>

using namespace llvm;
using namespace shader::runtime;

/// The relative error to expect of a value that took several operations.
static Number getNoise(ScalarType type) {
  int mantissaBits = type.bytes == 2 ? 10 : type.bytes == 4 ? 23 : 52;
  return std::ldexp(Number{2}, -mantissaBits);
}

std::vector<Number> shader::runtime::getProbes(Number x, ScalarType type) {
  x = type.round(x);
  std::vector<Number> probes = {x};
  // A power of two, so that adding it to `x` rarely rounds.
  Number step =
      std::ldexp(Number{1}, std::ilogb(std::fmax(std::abs(x), 1)) - 4);
  for (; probes.size() < numProbes; step /= 2) {
    probes.push_back(type.round(x - step));
    probes.push_back(type.round(x + step));
  }
  return probes;
}

namespace {
/// What one step tells.
struct Difference {
  Number slope;
  /// The slope on the right, less the slope on the left.
  Number bend;
  Number noise;
};
} // namespace

SmallVector<Estimate>
shader::runtime::estimateDerivative(ArrayRef<Number> probes,
                                    ArrayRef<Number> values,
                                    ScalarType precision, Number tolerance) {
  SmallVector<Difference, numProbes / 2> steps;
  for (size_t left = 1, right = 2; right < numProbes; left += 2, right += 2) {
    auto getSlope = [&](size_t from, size_t to) {
      return (values[to] - values[from]) / (probes[to] - probes[from]);
    };
    steps.push_back({getSlope(left, right),
                     getSlope(0, right) - getSlope(left, 0),
                     getNoise(precision) *
                         (std::abs(values[left]) + std::abs(values[right])) /
                         (probes[right] - probes[left])});
  }

  SmallVector<Estimate> estimates;
  Estimate best = {0, INFINITY};
  for (size_t index = 2; index < steps.size(); ++index) {
    const auto &[coarse, middle, fine] =
        std::tie(steps[index - 2], steps[index - 1], steps[index]);
    Number before = (4 * middle.slope - coarse.slope) / 3;
    Number value = (4 * fine.slope - middle.slope) / 3;
    // A smooth function's bend halves with the step; a kink's stays.
    Number kink = 2 * fine.bend - middle.bend;
    Number error =
        2 * std::abs(value - before) + std::abs(kink) / 2 + fine.noise;
    if (error < best.error)
      best = {value, error};
    if (std::isfinite(error) && error <= tolerance * std::abs(value))
      estimates.push_back({value, error});
  }
  if (estimates.empty())
    estimates.push_back(best);
  return estimates;
}
