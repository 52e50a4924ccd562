// Chooses the seeds of derivatives.

#include "Measurements.h"

#include <random>

using namespace shader::runtime;

Seeds::Seeds(size_t count, uint64_t seed) {
  std::mt19937_64 engine(seed);
  // Every type holds these sixty-fourths exactly.
  for (size_t index = 0; index < count; ++index) {
    Number step = (engine() & 1 ? 1 : -1) / Number{64};
    alone.push_back(step * (80 + engine() % 48));
    mixed.push_back(-step * (16 + engine() % 32));
  }
}

void Measurements::chooseSeeds() {
  tangentSeeds = Seeds(inputs.size(), 2 * seed);
  gradientSeeds = Seeds(outputs.size(), 2 * seed + 1);
}
