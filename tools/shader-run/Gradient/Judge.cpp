// Each partial derivative, divided by its seed, must match a finite difference.
// Then the run that mixes all seeds must match the sum of those.

#include "Judge.h"

#include "FiniteDifference.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace shader::runtime;

static constexpr double defaultGradientTolerance = 1e-3;
/// The most disagreements that are printed, and names that are listed.
static constexpr unsigned maxReported = 10;

namespace {

class Judge {
public:
  Judge(const Job &job, const Signature &signature)
      : job(job), signature(signature),
        tolerance(job.tolerance.value_or(defaultGradientTolerance)) {}

  Error judgePoint(const Measurements &measured);
  Error conclude();

private:
  struct Partial {
    size_t input, output;
  };

  std::string spell(ArrayRef<Number> numbers) const;
  std::string describePoint() const;
  /// Counts a disagreement, and tells whether to print it.
  bool noteWrong(const std::string &input);

  Number getForward(Partial partial) const;
  Number getBackward(Partial partial) const;
  Number &getAllowance(Partial partial) {
    return allowances[partial.input * point->outputs.size() + partial.output];
  }
  SmallVector<Estimate> estimate(Partial partial) const;
  void judgePartial(Partial partial, ArrayRef<Estimate> estimates,
                    Number slack);
  Error judgeOutput(size_t output);
  void judgeMix(bool isForward, size_t index);

  const Job &job;
  const Signature &signature;
  Number tolerance;
  const Measurements *point = nullptr;
  /// The error that each partial derivative at the point may have.
  std::vector<Number> allowances;

  unsigned numJudged = 0;
  unsigned numWrong = 0;
  std::vector<std::string> wrongInputs;
};

} // namespace

std::string Judge::spell(ArrayRef<Number> numbers) const {
  return join(map_range(numbers,
                        [&](Number number) {
                          return ScalarType().format(number, job.digits);
                        }),
              ",");
}

/// The arguments that check this point alone.
std::string Judge::describePoint() const {
  ArrayRef<Number> rest = point->arguments;
  std::string text = rest.empty() ? "" : " at";
  for (const Operand &parameter : signature.parameters) {
    size_t count = parameter.isInput ? parameter.leaves.size() : 0;
    if (count != 0)
      text += " " + parameter.name + "=" + spell(rest.take_front(count));
    rest = rest.drop_front(count);
  }
  return text;
}

bool Judge::noteWrong(const std::string &input) {
  if (wrongInputs.size() < maxReported && !is_contained(wrongInputs, input))
    wrongInputs.push_back(input);
  return ++numWrong <= maxReported;
}

Number Judge::getForward(Partial partial) const {
  size_t row = partial.input + 1;
  return point->tangents[row * point->outputs.size() + partial.output] /
         point->tangentSeeds.get(row, partial.input);
}

Number Judge::getBackward(Partial partial) const {
  size_t row = partial.output + 1;
  return point->adjoints[row * point->inputs.size() + partial.input] /
         point->gradientSeeds.get(row, partial.output);
}

SmallVector<Estimate> Judge::estimate(Partial partial) const {
  size_t first = partial.input * numProbes;
  SmallVector<Number, numProbes> column;
  for (size_t probe : seq(first, first + numProbes))
    column.push_back(
        point->values[probe * point->outputs.size() + partial.output]);
  ScalarType in = point->inputs[partial.input].type;
  ScalarType out = point->outputs[partial.output].type;
  return estimateDerivative(ArrayRef(point->probes).slice(first, numProbes),
                            column, in.bytes < out.bytes ? in : out, tolerance);
}

void Judge::judgePartial(Partial partial, ArrayRef<Estimate> estimates,
                         Number slack) {
  auto allow = [&](Estimate expected) {
    return expected.error + tolerance * std::abs(expected.value) + slack;
  };
  auto agrees = [&](Number actual) {
    return any_of(estimates, [&](Estimate expected) {
      return std::abs(actual - expected.value) <= allow(expected);
    });
  };
  getAllowance(partial) = allow(estimates.front());
  const NamedLeaf &input = point->inputs[partial.input];
  const NamedLeaf &output = point->outputs[partial.output];
  SmallVector<std::pair<StringRef, Number>, 2> modes;
  if (input.hasTangent && output.hasTangent)
    modes.emplace_back("forward", getForward(partial));
  if (signature.hasBackward)
    modes.emplace_back("backward", getBackward(partial));
  numJudged += !modes.empty() && std::isfinite(estimates.front().error);
  if (all_of(make_second_range(modes), agrees) || !noteWrong(input.name))
    return;
  outs() << "d " << output.name << " / d " << input.name << describePoint()
         << "\n  finite differences " << spell(estimates.front().value);
  for (auto [mode, actual] : modes)
    outs() << ", " << mode << " " << spell(actual)
           << (agrees(actual) ? "" : " (wrong)");
  outs() << "\n";
}

Error Judge::judgeOutput(size_t output) {
  if (!std::isfinite(point->values[output]))
    return createStringError("'" + point->outputs[output].name +
                             "' is not finite" + describePoint() +
                             "; give other values as name=value");
  SmallVector<std::pair<Partial, SmallVector<Estimate>>, 0> estimates;
  Number largest = 0;
  for (auto [input, leaf] : enumerate(point->inputs)) {
    if (!leaf.isActive)
      continue;
    Partial partial = {input, output};
    estimates.emplace_back(partial, estimate(partial));
    largest =
        std::fmax(largest, std::abs(estimates.back().second.front().value));
  }
  // A derivative that cancels to zero keeps the rounding of its larger terms.
  for (const auto &[partial, expected] : estimates)
    judgePartial(partial, expected, tolerance * largest / 100);
  return Error::success();
}

/// `index` is that of an output in forward mode, or of an input in reverse.
void Judge::judgeMix(bool isForward, size_t index) {
  const Seeds &seeds = isForward ? point->tangentSeeds : point->gradientSeeds;
  Number sum = 0;
  Number allowance = 0;
  for (size_t other : seq(seeds.getNumRows() - 1)) {
    Partial partial = isForward ? Partial{other, index} : Partial{index, other};
    if (!point->inputs[partial.input].isActive)
      continue;
    Number seed = seeds.get(0, other);
    sum += seed * (isForward ? getForward(partial) : getBackward(partial));
    allowance += 2 * std::abs(seed) * getAllowance(partial);
  }
  Number actual = (isForward ? point->tangents : point->adjoints)[index];
  if (!std::isfinite(sum + allowance) || std::abs(actual - sum) <= allowance)
    return;
  std::string input = isForward ? "all inputs" : point->inputs[index].name;
  if (!noteWrong(input))
    return;
  outs() << "d " << (isForward ? point->outputs[index].name : "all outputs")
         << " / d " << input << describePoint()
         << "\n  partial derivatives with random weights " << spell(sum) << ", "
         << (isForward ? "forward " : "backward ") << spell(actual)
         << " (wrong)\n";
}

Error Judge::judgePoint(const Measurements &measured) {
  point = &measured;
  allowances.assign(point->inputs.size() * point->outputs.size(), 0);
  for (size_t output : seq(point->outputs.size()))
    if (Error error = judgeOutput(output))
      return error;
  if (numWrong != 0)
    return Error::success();
  for (auto [output, leaf] : enumerate(point->outputs))
    if (leaf.hasTangent)
      judgeMix(/*isForward=*/true, output);
  for (auto [input, leaf] : enumerate(point->inputs))
    if (leaf.isActive && signature.hasBackward)
      judgeMix(/*isForward=*/false, input);
  return Error::success();
}

Error Judge::conclude() {
  std::string name = "'" + signature.name + "'";
  if (numWrong != 0)
    return createStringError(name + " has a wrong derivative with respect to " +
                             join(wrongInputs, ", "));
  if (numJudged == 0)
    return createStringError(name + " is not finite on both sides" +
                             describePoint());
  outs() << signature.name << ": " << numJudged
         << (numJudged == 1 ? " derivative agrees" : " derivatives agree")
         << " with finite differences in "
         << (signature.hasBackward ? "both modes" : "forward mode") << "\n";
  return Error::success();
}

Error shader::runtime::judge(const Job &job, const Signature &signature,
                             ArrayRef<Measurements> points) {
  Judge judge(job, signature);
  for (const Measurements &point : points)
    if (Error error = judge.judgePoint(point))
      return error;
  return judge.conclude();
}
