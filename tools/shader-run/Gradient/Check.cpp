// Chooses the points to check, runs the harness on them and judges its results.

#include "Check.h"

#include "../Execute.h"
#include "../Results.h"
#include "../Shaders.h"
#include "FiniteDifference.h"
#include "Harness.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace shader::runtime;

static constexpr unsigned numSeededPoints = 3;
static constexpr double defaultGradientTolerance = 1e-3;
static constexpr size_t maxDerivatives = 1 << 16;
/// The most disagreements that are printed, and names that are listed.
static constexpr unsigned maxReported = 10;

static std::string getName(StringRef suffix) {
  return (harness::prefix + suffix).str();
}

/// Spells numbers as a binding's value, without loss by default.
static std::string spell(ArrayRef<Number> numbers, unsigned digits = 21) {
  return join(map_range(numbers,
                        [&](Number number) {
                          return ScalarType().format(number, digits);
                        }),
              ",");
}

namespace {

class Checker {
public:
  Checker(const Job &job, const Signature &signature)
      : job(job), signature(signature), inputs(signature.getInputs()),
        outputs(signature.getOutputs()),
        tolerance(job.tolerance.value_or(defaultGradientTolerance)) {}

  Error run(StringRef target);

private:
  /// One partial derivative at one point.
  struct Partial {
    size_t point, input, output;
  };

  Error addArguments(const Operand &parameter, uint64_t seed);
  Error choosePoints();
  Job getHarnessJob() const;
  Error evaluate(StringRef target);
  size_t getRow(Partial partial) const {
    return partial.point * inputs.size() + partial.input;
  }
  SmallVector<Estimate> estimate(Partial partial) const;
  std::string describePoint(size_t point) const;
  void judge(Partial partial, ArrayRef<Estimate> estimates, Number slack);
  Error judgeOutput(size_t point, size_t output);

  const Job &job;
  const Signature &signature;
  std::vector<NamedLeaf> inputs, outputs;
  Number tolerance;

  uint32_t numPoints = 1;
  /// These are laid out as Harness.h says; `arguments` as its Integers.
  std::vector<Number> arguments, probes;
  Array values, tangents, adjoints;

  unsigned numJudged = 0;
  unsigned numWrong = 0;
  std::vector<std::string> wrongInputs;
};

} // namespace

Error Checker::addArguments(const Operand &parameter, uint64_t seed) {
  SmallVector<ScalarType> columns;
  for (const Leaf &leaf : parameter.leaves)
    columns.push_back(leaf.type);
  const Binding *given = job.bindings.find(parameter.name);
  // Most functions are defined between zero and one.
  Binding seeded = {parameter.name, "random:1:0.1:0.9", seed};
  Expected<Array> array = (given ? *given : seeded).evaluate(columns);
  if (!array)
    return array.takeError();
  if (array->getNumElements() != 1)
    return createStringError("'" + parameter.name + "' holds " +
                             Twine(columns.size()) + " numbers, but " +
                             Twine(array->values.size()) + " were given");
  // An integer of zero would skip the loop that it bounds.
  constexpr Number seededInteger = 2;
  for (auto [type, value] : zip_equal(columns, array->values)) {
    arguments.push_back(!given && type.isInteger() ? seededInteger : value);
    append_range(probes, getProbes(arguments.back(), type));
  }
  return Error::success();
}

Error Checker::choosePoints() {
  auto read = make_filter_range(signature.parameters, [](const Operand &each) {
    return each.isInput && !each.leaves.empty();
  });
  for (const Operand &parameter : read)
    if (!job.bindings.find(parameter.name))
      numPoints = numSeededPoints;
  for (uint32_t point : seq(numPoints))
    for (const Operand &parameter : read)
      if (Error error =
              addArguments(parameter, job.seed * numSeededPoints + point))
        return error;
  return Error::success();
}

Job Checker::getHarnessJob() const {
  Job result = job;
  std::string path = getName(".slang");
  result.generatedSources = {{path, harness::generate(signature, numProbes)}};
  result.compileArguments.push_back(path);

  uint32_t numInputs = inputs.size();
  uint32_t numOutputs = outputs.size();
  std::vector<Step> steps = {
      {{getName("Primal")}, {numInputs, numPoints, numProbes}},
      {{getName("Forward")}, {numInputs, numPoints, 1}}};
  if (signature.hasBackward)
    steps.push_back({{getName("Backward")}, {numOutputs, numPoints, 1}});
  result.loops = {{.steps = steps}};

  size_t size = arguments.size() * numOutputs;
  result.bindings.add({getName("Integers"), spell(arguments)});
  result.bindings.add({getName("Probes"), spell(probes)});
  result.bindings.add({getName("Values"), "zeros:" + utostr(size * numProbes)});
  result.bindings.add({getName("Tangents"), "zeros:" + utostr(size)});
  result.bindings.add({getName("Adjoints"), "zeros:" + utostr(size)});
  return result;
}

Error Checker::evaluate(StringRef target) {
  std::unique_ptr<Session> session;
  if (Error error = execute(getHarnessJob(), target).moveInto(session))
    return error;
  for (StringRef name : session->getUnusedNames())
    if (!name.starts_with(harness::prefix) &&
        none_of(signature.parameters,
                [&](const Operand &each) { return each.name == name; }))
      warnUnused(name);
  if (Error error = session->read(getName("Values")).moveInto(values))
    return error;
  if (Error error = session->read(getName("Tangents")).moveInto(tangents))
    return error;
  if (signature.hasBackward)
    return session->read(getName("Adjoints")).moveInto(adjoints);
  adjoints = tangents;
  return Error::success();
}

SmallVector<Estimate> Checker::estimate(Partial partial) const {
  size_t first = getRow(partial) * numProbes;
  SmallVector<Number, numProbes> column;
  for (size_t probe : seq(first, first + numProbes))
    column.push_back(values.values[probe * outputs.size() + partial.output]);
  ScalarType in = inputs[partial.input].type;
  ScalarType out = outputs[partial.output].type;
  return estimateDerivative(ArrayRef(probes).slice(first, numProbes), column,
                            in.bytes < out.bytes ? in : out, tolerance);
}

/// The arguments that check this point alone.
std::string Checker::describePoint(size_t point) const {
  ArrayRef<Number> rest = ArrayRef(arguments).drop_front(point * inputs.size());
  std::string text;
  for (const Operand &parameter : signature.parameters) {
    size_t count = parameter.isInput ? parameter.leaves.size() : 0;
    if (count != 0)
      text += " " + parameter.name + "=" +
              spell(rest.take_front(count), job.digits);
    rest = rest.drop_front(count);
  }
  return text;
}

void Checker::judge(Partial partial, ArrayRef<Estimate> estimates,
                    Number slack) {
  size_t index = getRow(partial) * outputs.size() + partial.output;
  auto agrees = [&](Number actual) {
    return any_of(estimates, [&](Estimate expected) {
      return std::abs(actual - expected.value) <=
             expected.error + tolerance * std::abs(expected.value) + slack;
    });
  };
  numJudged += std::isfinite(estimates.front().error);
  if (agrees(tangents.values[index]) && agrees(adjoints.values[index]))
    return;

  const std::string &input = inputs[partial.input].name;
  if (wrongInputs.size() < maxReported && !is_contained(wrongInputs, input))
    wrongInputs.push_back(input);
  if (++numWrong > maxReported)
    return;
  auto printMode = [&](StringRef mode, Number actual) {
    outs() << ", " << mode << " " << spell(actual, job.digits)
           << (agrees(actual) ? "" : " (wrong)");
  };
  outs() << "d " << outputs[partial.output].name << " / d " << input << " at"
         << describePoint(partial.point) << "\n  finite differences "
         << spell(estimates.front().value, job.digits);
  printMode("forward", tangents.values[index]);
  if (signature.hasBackward)
    printMode("backward", adjoints.values[index]);
  outs() << "\n";
}

Error Checker::judgeOutput(size_t point, size_t output) {
  size_t first = getRow({point, 0, output}) * numProbes * outputs.size();
  if (!std::isfinite(values.values[first + output]))
    return createStringError("'" + outputs[output].name + "' is not finite at" +
                             describePoint(point) +
                             "; give other values as name=value");
  SmallVector<std::pair<Partial, SmallVector<Estimate>>, 0> estimates;
  Number largest = 0;
  for (auto [input, leaf] : enumerate(inputs)) {
    if (!leaf.isActive)
      continue;
    Partial partial = {point, input, output};
    estimates.emplace_back(partial, estimate(partial));
    largest =
        std::fmax(largest, std::abs(estimates.back().second.front().value));
  }
  // A derivative that cancels to zero keeps the rounding of its larger terms.
  for (const auto &[partial, expected] : estimates)
    judge(partial, expected, tolerance * largest / 100);
  return Error::success();
}

Error Checker::run(StringRef target) {
  std::string name = "'" + signature.name + "'";
  if (outputs.empty() ||
      none_of(inputs, [](const NamedLeaf &leaf) { return leaf.isActive; }))
    return createStringError(name + " needs a differentiable input and output");
  if (inputs.size() * outputs.size() > maxDerivatives)
    return createStringError(name + " has more than " + Twine(maxDerivatives) +
                             " partial derivatives");
  if (Error error = choosePoints())
    return error;
  if (Error error = evaluate(target))
    return error;
  for (size_t point : seq(numPoints))
    for (size_t output : seq(outputs.size()))
      if (Error error = judgeOutput(point, output))
        return error;
  if (numWrong != 0)
    return createStringError(name + " has a wrong derivative with respect to " +
                             join(wrongInputs, ", "));
  if (numJudged == 0)
    return createStringError(name + " is not finite on both sides of" +
                             describePoint(0));
  outs() << signature.name << ": " << numJudged
         << (numJudged == 1 ? " derivative agrees" : " derivatives agree")
         << " with finite differences in "
         << (signature.hasBackward ? "both modes" : "forward mode") << "\n";
  return Error::success();
}

Error shader::runtime::checkGradient(const Job &job) {
  if (!job.externalCompiler.empty() || StringRef(job.input).ends_with(".spv") ||
      StringRef(job.input).ends_with(".mlir"))
    return createStringError(
        "-check-gradient needs Slang source and the built-in compiler");
  Expected<std::string> ir = compileInput(job, {"--import-slang"});
  if (!ir)
    return ir.takeError();
  Expected<std::vector<Signature>> signatures =
      findSignatures(*ir, job.gradientFunction);
  if (!signatures)
    return signatures.takeError();
  for (const Signature &signature : *signatures)
    for (StringRef target : job.targets)
      if (Error error = Checker(job, signature).run(target))
        return error;
  return Error::success();
}
