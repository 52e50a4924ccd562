// Fills the harness's buffers, as Harness.h lays them out.

#include "Runner.h"

#include "../Results.h"
#include "../Shaders.h"
#include "../Targets.h"
#include "FiniteDifference.h"
#include "GradientBuffers.h"
#include "Harness.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shader::runtime;

static constexpr StringLiteral entryPoints[] = {"Primal", "Forward",
                                                "Backward"};
static constexpr StringLiteral resultBuffers[] = {"Values", "Tangents",
                                                  "Adjoints"};

static std::string getName(StringRef suffix) {
  return (harness::prefix + suffix).str();
}

static bool isOfHarness(StringRef name) {
  return name.starts_with(harness::prefix);
}

Runner::Runner(Job userJob, const Signature &signature)
    : job(std::move(userJob)), signature(signature),
      numInputs(signature.getInputs().size()),
      numOutputs(signature.getOutputs().size()) {
  std::string path = getName(".slang");
  job.generatedSources = {{path, harness::generate(signature, numProbes)}};
  job.compileArguments.push_back(path);
  for (Binding &binding : getMissingGradients(job.bindings)) {
    supplied.insert(binding.name);
    job.bindings.add(std::move(binding));
  }
}

Error Runner::compile(StringRef chosenTarget) {
  target = chosenTarget;
  for (StringRef name : ArrayRef(entryPoints).drop_back(!hasBackward()))
    if (Error error =
            compileStep(job, {{getName(name)}, {}}, target, job.bindings)
                .moveInto(shaders.emplace_back()))
      return error;
  return Error::success();
}

Error Runner::open(size_t numPoints) {
  Bindings bindings = job.bindings;
  auto add = [&](StringRef name, size_t perThread, size_t threads) {
    size_t size = perThread * (numPoints == 0 ? 1 : numPoints * threads);
    bindings.add({getName(name), "zeros:" + utostr(std::max<size_t>(size, 1))});
  };
  add("Integers", numInputs, 1);
  add("Probes", numInputs * numProbes, 1);
  add("Seeds", 2 * (numInputs + numOutputs), 1);
  add("Values", numOutputs, numInputs * numProbes);
  add("Tangents", numOutputs, numInputs + 1);
  add("Adjoints", numInputs, numOutputs + 1);
  if (Error error =
          openSession(job, target, bindings, nulls()).moveInto(session))
    return error;
  pipelines.clear();
  for (ArrayRef<Shader> each : shaders) {
    if (Error error = session->build(each).moveInto(pipelines.emplace_back()))
      return error;
    for (std::string &name : session->getResourceNames(*pipelines.back()))
      resources.insert(std::move(name));
  }
  return Error::success();
}

void Runner::warnOfUnusedNames() const {
  for (const std::string &name : session->getUnusedNames())
    if (!isOfHarness(name) && !supplied.contains(name) &&
        none_of(signature.parameters,
                [&](const Operand &each) { return each.name == name; }))
      warnUnused(name);
}

std::set<std::string> Runner::getResources(Mode mode) const {
  if (mode >= pipelines.size())
    return {};
  std::vector<std::string> names = session->getResourceNames(*pipelines[mode]);
  erase_if(names, isOfHarness);
  return {names.begin(), names.end()};
}

std::vector<std::string> Runner::getWritableResources() const {
  std::vector<std::string> names = session->getWritableNames();
  erase_if(names, isOfHarness);
  return names;
}

Error Runner::put(StringRef buffer, ArrayRef<Number> values) {
  if (!resources.contains(getName(buffer)))
    return Error::success();
  std::vector<Change> changes;
  for (auto [index, value] : enumerate(values))
    if (value != 0)
      changes.push_back({index, value});
  return session->reset(getName(buffer), changes);
}

Expected<std::vector<Number>> Runner::launch(Mode mode, LaunchSize size,
                                             size_t numResults) {
  if (Error error = session->launch(*pipelines[mode], size).takeError())
    return error;
  Array results;
  if (std::string name = getName(resultBuffers[mode]); resources.contains(name))
    if (Error error = session->read(name).moveInto(results))
      return error;
  results.values.resize(numResults);
  return std::move(results.values);
}

Error Runner::measureAtOnce(MutableArrayRef<Measurements> points) {
  std::vector<Number> arguments, probes, seeds;
  for (Measurements &point : points) {
    point.chooseSeeds();
    append_range(arguments, point.arguments);
    append_range(probes, point.probes);
    for (const Seeds *each : {&point.tangentSeeds, &point.gradientSeeds})
      for (size_t index : seq(each->getNumRows() - 1))
        append_values(seeds, each->get(0, index), each->get(index + 1, index));
  }
  for (auto [name, values] : {std::pair{"Integers", &arguments},
                              {"Probes", &probes},
                              {"Seeds", &seeds}})
    if (Error error = put(name, *values))
      return error;

  auto measure = [&](Mode mode, uint32_t rows, uint32_t depth, size_t width,
                     std::vector<Number> Measurements::*part) -> Error {
    size_t size = rows * depth * width;
    uint32_t numPoints = points.size();
    Expected<std::vector<Number>> results =
        launch(mode, {rows, numPoints, depth}, size * numPoints);
    if (results)
      for (auto [index, point] : enumerate(points))
        point.*part = ArrayRef(*results).slice(index * size, size);
    return results.takeError();
  };
  if (Error error = measure(Primal, numInputs, numProbes, numOutputs,
                            &Measurements::values))
    return error;
  if (Error error = measure(Forward, numInputs + 1, 1, numOutputs,
                            &Measurements::tangents))
    return error;
  if (!hasBackward())
    return Error::success();
  return measure(Backward, numOutputs + 1, 1, numInputs,
                 &Measurements::adjoints);
}

Expected<std::vector<Number>>
Runner::runOnce(Mode mode, ArrayRef<Number> arguments, ArrayRef<Number> seeds) {
  // Thread 0 reads the first probe of each input, and the mixed seeds.
  std::vector<Number> probes(numInputs * numProbes);
  for (auto [input, value] : enumerate(arguments))
    probes[input * numProbes] = value;
  std::vector<Number> mixed(2 * (numInputs + numOutputs));
  bool isBackward = mode == Backward;
  for (auto [index, seed] :
       enumerate(seeds.take_front(isBackward ? numOutputs : numInputs)))
    mixed[2 * (index + (isBackward ? numInputs : 0))] = seed;
  if (Error error = put("Integers", arguments))
    return error;
  if (Error error = put("Probes", probes))
    return error;
  if (mode != Primal)
    if (Error error = put("Seeds", mixed))
      return error;
  return launch(mode, {1, 1, 1}, isBackward ? numInputs : numOutputs);
}
