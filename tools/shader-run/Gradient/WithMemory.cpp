// Threads would see each other's writes, so each run is a dispatch of its own,
// from the bound contents of every buffer.
//
// What a buffer holds before the call is an input, and what the call writes is
// an output. A large buffer has too many of both to try each. A sample of its
// elements then names the one at fault, and a sum of all of them, with random
// signs, finds a fault outside the sample.

#include "WithMemory.h"

#include "FiniteDifference.h"
#include "GradientBuffers.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <random>

using namespace llvm;
using namespace shader::runtime;

/// The most elements of one buffer that are tried alone.
static constexpr size_t maxSampled = 32;

namespace {

/// A weighted sum of the numbers in one buffer.
struct BufferSum {
  size_t pair;
  std::vector<Change> weights;
};

/// For each pair, amounts to add to its numbers.
using Offsets = std::vector<std::map<size_t, Number>>;

class MemoryProbe {
public:
  MemoryProbe(Runner &runner, ArrayRef<BufferPair> pairs, Measurements &point)
      : runner(runner), session(runner.getSession()), pairs(pairs),
        point(point), engine(point.seed) {}

  Error measure();

private:
  /// Runs once, with `offsets` added to the values for `Primal`, or to zero
  /// gradients for the other modes.
  Expected<std::vector<Number>> run(Runner::Mode mode,
                                    ArrayRef<Number> arguments,
                                    ArrayRef<Number> seeds,
                                    const Offsets &offsets);
  /// Appends the component of the buffers along each of `directions`.
  Error project(Runner::Mode mode, ArrayRef<BufferSum> directions,
                std::vector<Number> &results);
  /// Seeds a derivative with one row. `directions` are the last of its seeds.
  Expected<std::vector<Number>> runRow(Runner::Mode mode, const Seeds &seeds,
                                       size_t row,
                                       ArrayRef<BufferSum> directions);

  void addDirections(size_t pair, std::vector<size_t> preferred,
                     ArrayRef<size_t> all, bool asInput);
  Error chooseOutputs();
  Error chooseInputs();
  Error measureValues();
  Error measureDerivatives(Runner::Mode mode);

  Runner &runner;
  Session &session;
  ArrayRef<BufferPair> pairs;
  Measurements &point;
  std::mt19937_64 engine;
  std::vector<BufferSum> inputs, outputs;
  /// For each pair, the numbers that the function writes.
  std::vector<std::set<size_t>> written;
};

} // namespace

static bool differs(Number left, Number right) {
  return left != right && !(std::isnan(left) && std::isnan(right));
}

static void addOffsets(const BufferSum &direction, Number scale,
                       Offsets &offsets) {
  if (scale != 0)
    for (auto [index, weight] : direction.weights)
      offsets[direction.pair][index] += scale * weight;
}

static Error resetAll(Runner &runner, ArrayRef<BufferPair> except = {}) {
  for (const std::string &name : runner.getWritableResources())
    if (none_of(except, [&](const BufferPair &pair) {
          return name == pair.values || name == pair.gradients;
        }))
      if (Error error = runner.getSession().reset(name))
        return error;
  return Error::success();
}

Expected<std::vector<Number>> MemoryProbe::run(Runner::Mode mode,
                                               ArrayRef<Number> arguments,
                                               ArrayRef<Number> seeds,
                                               const Offsets &offsets) {
  if (Error error = resetAll(runner, pairs))
    return error;
  for (auto [pair, amounts] : zip_equal(pairs, offsets)) {
    std::vector<Change> values, gradients;
    for (auto [index, amount] : amounts) {
      if (mode == Runner::Primal)
        values.push_back({index, pair.contents.values[index] + amount});
      else
        gradients.push_back({index, amount});
    }
    if (Error error = session.reset(pair.values, values))
      return error;
    if (Error error = session.reset(pair.gradients, gradients, /*toZero=*/true))
      return error;
  }
  return runner.runOnce(mode, arguments, seeds);
}

Error MemoryProbe::project(Runner::Mode mode, ArrayRef<BufferSum> directions,
                           std::vector<Number> &results) {
  Array array;
  size_t loaded = pairs.size();
  for (const BufferSum &direction : directions) {
    const BufferPair &pair = pairs[direction.pair];
    if (std::exchange(loaded, direction.pair) != direction.pair)
      if (Error error =
              session
                  .read(mode == Runner::Primal ? pair.values : pair.gradients)
                  .moveInto(array))
        return error;
    Number &sum = results.emplace_back();
    for (auto [index, weight] : direction.weights)
      sum += weight * array.values[index];
  }
  return Error::success();
}

Expected<std::vector<Number>>
MemoryProbe::runRow(Runner::Mode mode, const Seeds &seeds, size_t row,
                    ArrayRef<BufferSum> directions) {
  std::vector<Number> values;
  for (size_t index : seq(seeds.getNumRows() - 1))
    values.push_back(seeds.get(row, index));
  Offsets offsets(pairs.size());
  for (auto [direction, seed] :
       zip_equal(directions, ArrayRef(values).take_back(directions.size())))
    addOffsets(direction, seed, offsets);
  return run(mode, point.arguments, values, offsets);
}

/// Adds each of `all`, or else some of `preferred` and a sum of `all`.
void MemoryProbe::addDirections(size_t pair, std::vector<size_t> preferred,
                                ArrayRef<size_t> all, bool asInput) {
  const auto &[name, gradients, contents, hasTangents] = pairs[pair];
  size_t width = contents.columns.size();
  auto add = [&](std::string label, std::vector<Change> weights) {
    size_t first = weights.front().index;
    ScalarType type = contents.columns[first % width];
    (asInput ? point.inputs : point.outputs)
        .push_back({std::move(label), type, true, pairs[pair].hasTangents});
    if (asInput)
      append_range(
          point.probes,
          getProbes(weights.size() == 1 ? contents.values[first] : 0, type));
    (asInput ? inputs : outputs).push_back({pair, std::move(weights)});
  };
  if (all.size() <= maxSampled)
    preferred = all;
  llvm::shuffle(preferred.begin(), preferred.end(), engine);
  preferred.resize(std::min(preferred.size(), maxSampled));
  sort(preferred);
  for (size_t index : preferred)
    add(name + "[" + utostr(index / width) + "]" +
            (width == 1 ? "" : "[" + utostr(index % width) + "]"),
        {{index, 1}});
  if (all.size() <= maxSampled)
    return;
  std::vector<Change> signs;
  for (size_t index : all)
    signs.push_back({index, engine() & 1 ? 1.0 : -1.0});
  add(name + "[...]", std::move(signs));
}

/// A store may write what is there already, so a second run shifts the buffers.
Error MemoryProbe::chooseOutputs() {
  written.resize(pairs.size());
  for (Number shift : {0.0, 0x1p-6}) {
    Offsets offsets(pairs.size());
    std::vector<std::vector<Number>> before;
    for (auto [pair, amounts] : zip_equal(pairs, offsets)) {
      const Array &contents = pair.contents;
      std::vector<Number> &values = before.emplace_back(contents.values);
      for (auto [index, value] : enumerate(values)) {
        amounts[index] = shift;
        value = contents.columns[index % contents.columns.size()].round(value +
                                                                        shift);
      }
    }
    if (Error error =
            run(Runner::Primal, point.arguments, {}, offsets).takeError())
      return error;
    for (auto [pair, values, changed] : zip_equal(pairs, before, written)) {
      Expected<Array> after = session.read(pair.values);
      if (!after)
        return after.takeError();
      for (auto [index, value] : enumerate(after->values))
        if (differs(value, values[index]))
          changed.insert(index);
    }
  }
  for (auto [pair, changed] : enumerate(written)) {
    std::vector<size_t> all(changed.begin(), changed.end());
    addDirections(pair, all, all, /*asInput=*/false);
  }
  return Error::success();
}

/// Prefers the numbers that reverse mode gives a gradient.
Error MemoryProbe::chooseInputs() {
  if (runner.hasBackward())
    if (Error error =
            runRow(Runner::Backward, Seeds(point.outputs.size(), point.seed), 0,
                   outputs)
                .takeError())
      return error;
  for (auto [number, pair] : enumerate(pairs)) {
    Expected<Array> gradients = session.read(pair.gradients);
    if (!gradients)
      return gradients.takeError();
    std::vector<size_t> all, reached;
    for (auto [index, gradient] : enumerate(gradients->values)) {
      // Rules without tangents rarely clear the gradient of what they replace.
      if (!pair.hasTangents && written[number].contains(index))
        continue;
      all.push_back(index);
      if (gradient != 0)
        reached.push_back(index);
    }
    addDirections(number, reached, all, /*asInput=*/true);
  }
  return Error::success();
}

Error MemoryProbe::measureValues() {
  size_t numArguments = point.arguments.size();
  for (auto [input, leaf] : enumerate(point.inputs)) {
    ArrayRef<Number> probes =
        ArrayRef(point.probes).slice(input * numProbes, numProbes);
    for (auto [number, probe] : enumerate(probes)) {
      // The point itself is the first probe of every input.
      if (number == 0 ? input != 0 : !leaf.isActive) {
        for (size_t output : seq(point.outputs.size()))
          point.values.push_back(Number{point.values[output]});
        continue;
      }
      std::vector<Number> arguments = point.arguments;
      Offsets offsets(pairs.size());
      if (input < numArguments)
        arguments[input] = probe;
      else
        addOffsets(inputs[input - numArguments], probe - probes[0], offsets);
      Expected<std::vector<Number>> results =
          run(Runner::Primal, arguments, {}, offsets);
      if (!results)
        return results.takeError();
      append_range(point.values, *results);
      if (Error error = project(Runner::Primal, outputs, point.values))
        return error;
    }
  }
  return Error::success();
}

Error MemoryProbe::measureDerivatives(Runner::Mode mode) {
  bool isForward = mode == Runner::Forward;
  const Seeds &seeds = isForward ? point.tangentSeeds : point.gradientSeeds;
  std::vector<Number> &results = isForward ? point.tangents : point.adjoints;
  for (size_t row : seq(seeds.getNumRows())) {
    Expected<std::vector<Number>> leaves =
        runRow(mode, seeds, row, isForward ? inputs : outputs);
    if (!leaves)
      return leaves.takeError();
    append_range(results, *leaves);
    if (Error error = project(mode, isForward ? outputs : inputs, results))
      return error;
  }
  return Error::success();
}

Error MemoryProbe::measure() {
  if (Error error = chooseOutputs())
    return error;
  if (Error error = chooseInputs())
    return error;
  point.chooseSeeds();
  if (Error error = measureValues())
    return error;
  if (Error error = measureDerivatives(Runner::Forward))
    return error;
  return runner.hasBackward() ? measureDerivatives(Runner::Backward)
                              : Error::success();
}

/// The resources that one run changes. Leaves them as they were bound.
static Expected<std::set<std::string>>
findChanged(Runner &runner, Runner::Mode mode, const Measurements &point) {
  std::map<std::string, Array> before;
  for (const std::string &name : runner.getWritableResources())
    if (Error error = runner.getSession().read(name).moveInto(before[name]))
      return error;
  std::vector<Number> ones(point.outputs.size(), 1);
  if (Error error = runner.runOnce(mode, point.arguments, ones).takeError())
    return error;
  std::set<std::string> changed;
  for (const auto &[name, array] : before) {
    Expected<Array> after = runner.getSession().read(name);
    if (!after)
      return after.takeError();
    if (!std::ranges::equal(array.values, after->values, std::not_fn(differs)))
      changed.insert(name);
  }
  if (Error error = resetAll(runner))
    return error;
  return changed;
}

Error shader::runtime::measureWithMemory(Runner &runner,
                                         MutableArrayRef<Measurements> points) {
  std::set<std::string> byPrimal, byBackward;
  if (Error error = findChanged(runner, Runner::Primal, points.front())
                        .moveInto(byPrimal))
    return error;
  if (runner.hasBackward())
    if (Error error = findChanged(runner, Runner::Backward, points.front())
                          .moveInto(byBackward))
      return error;
  for (const std::string &name : byPrimal)
    byBackward.erase(name);
  Expected<std::vector<BufferPair>> pairs = findBufferPairs(runner, byBackward);
  if (!pairs)
    return pairs.takeError();
  for (Measurements &point : points)
    if (Error error = MemoryProbe(runner, *pairs, point).measure())
      return error;
  return Error::success();
}
