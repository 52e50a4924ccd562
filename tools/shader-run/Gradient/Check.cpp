// Chooses the points to check, and has them measured and judged.

#include "Check.h"

#include "../Shaders.h"
#include "../Targets.h"
#include "FiniteDifference.h"
#include "Judge.h"
#include "WithMemory.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;

static constexpr unsigned numSeededPoints = 3;
static constexpr size_t maxDerivatives = 1 << 16;

static Error addArguments(const Job &job, const Operand &parameter,
                          Measurements &point) {
  SmallVector<ScalarType> columns;
  for (const Leaf &leaf : parameter.leaves)
    columns.push_back(leaf.type);
  const Binding *given = job.bindings.find(parameter.name);
  // Most functions are defined between zero and one.
  Binding seeded = {parameter.name, "random:1:0.1:0.9", point.seed};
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
    point.arguments.push_back(!given && type.isInteger() ? seededInteger
                                                         : value);
    append_range(point.probes, getProbes(point.arguments.back(), type));
  }
  return Error::success();
}

static Expected<std::vector<Measurements>>
choosePoints(const Job &job, const Signature &signature) {
  auto read = make_filter_range(signature.parameters, [](const Operand &each) {
    return each.isInput && !each.leaves.empty();
  });
  bool isGiven = all_of(read, [&](const Operand &parameter) {
    return job.bindings.find(parameter.name) != nullptr;
  });
  std::vector<Measurements> points(
      isGiven ? 1 : numSeededPoints,
      {signature.getInputs(), signature.getOutputs()});
  for (auto [index, point] : enumerate(points)) {
    point.seed = job.seed * numSeededPoints + index;
    for (const Operand &parameter : read)
      if (Error error = addArguments(job, parameter, point))
        return error;
  }
  return points;
}

static bool hasDerivatives(const Measurements &point) {
  return !point.outputs.empty() &&
         any_of(point.inputs,
                [](const NamedLeaf &leaf) { return leaf.isActive; });
}

static Error measure(const Job &job, const Signature &signature,
                     StringRef target, MutableArrayRef<Measurements> points) {
  Runner runner(job, signature);
  if (Error error = runner.compile(target))
    return error;
  // Only the pipelines tell whether some other binding is a writable resource.
  size_t numArguments =
      count_if(signature.parameters, [&](const Operand &each) {
        return !each.isUniform && job.bindings.findExact(each.name);
      });
  if (numArguments < job.bindings.getAll().size() || !job.gradients.empty()) {
    if (Error error = runner.open(/*numPoints=*/0))
      return error;
    runner.warnOfUnusedNames();
    if (!runner.getWritableResources().empty() || !job.gradients.empty())
      return measureWithMemory(runner, points);
  }
  if (Error error = runner.open(points.size()))
    return error;
  return hasDerivatives(points.front()) ? runner.measureAtOnce(points)
                                        : Error::success();
}

static Error check(const Job &job, const Signature &signature,
                   StringRef target) {
  std::string name = "'" + signature.name + "'";
  if (signature.getInputs().size() * signature.getOutputs().size() >
      maxDerivatives)
    return createStringError(name + " has more than " + Twine(maxDerivatives) +
                             " partial derivatives");
  Expected<std::vector<Measurements>> points = choosePoints(job, signature);
  if (!points)
    return points.takeError();
  if (Error error = measure(job, signature, target, *points))
    return error;
  erase_if(*points, std::not_fn(hasDerivatives));
  if (points->empty())
    return createStringError(name + " needs a differentiable input and output");
  return judge(job, signature, *points);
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
    if (Error error =
            forEachTarget(job, [&](const Job &each, StringRef target) {
              return check(each, signature, target);
            }))
      return error;
  return Error::success();
}
