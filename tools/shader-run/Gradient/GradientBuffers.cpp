// A pair comes from `-gradient`, or from the names in a `DifferentiableBuffer`.
// Any other buffer that only reverse mode has is taken for a gradient, and is
// matched by its size and its name. One that is written and has no match is an
// error, since to pass over it would leave a derivative unchecked.

#include "GradientBuffers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader::runtime;

/// `X.gradients` for `X.values`, or else an empty string.
static std::string getGradientsName(StringRef values) {
  if (!values.consume_back("values") ||
      (!values.empty() && !values.ends_with(".")))
    return "";
  return (values + "gradients").str();
}

std::vector<Binding>
shader::runtime::getMissingGradients(const Bindings &bindings) {
  std::vector<Binding> missing;
  for (const Binding &binding : make_second_range(bindings.getAll())) {
    std::string name = getGradientsName(binding.name);
    if (name.empty() || bindings.findExact(name))
      continue;
    // Whatever is wrong with the value is reported when a shader asks for it.
    if (auto values = expectedToOptional(binding.evaluate(ScalarType())))
      missing.push_back({name, "zeros:" + utostr(values->values.size())});
  }
  return missing;
}

namespace {

class PairFinder {
public:
  explicit PairFinder(Runner &runner)
      : session(runner.getSession()),
        primal(runner.getResources(Runner::Primal)),
        forward(runner.getResources(Runner::Forward)),
        backward(runner.getResources(Runner::Backward)) {}

  Error add(const std::string &values, const std::string &gradients);
  Error addNamed();
  Error infer(const std::string &gradients, bool isWritten);

  Session &session;
  std::set<std::string> primal, forward, backward;
  /// The buffers whose part is known.
  std::set<std::string> settled;
  std::vector<BufferPair> pairs;
};

} // namespace

static bool holdsReals(const Array &array) {
  return all_of(array.columns,
                [](ScalarType type) { return type.kind == ScalarType::Float; });
}

Error PairFinder::add(const std::string &values, const std::string &gradients) {
  BufferPair pair = {values, gradients, {}, forward.contains(gradients)};
  Array derivatives;
  if (Error error = session.read(values).moveInto(pair.contents))
    return error;
  if (Error error = session.read(gradients).moveInto(derivatives))
    return error;
  if (!holdsReals(pair.contents) || !holdsReals(derivatives) ||
      pair.contents.values.size() != derivatives.values.size())
    return createStringError("'" + values + "' and its gradient '" + gradients +
                             "' must hold equally many floats");
  settled.insert({values, gradients});
  pairs.push_back(std::move(pair));
  return Error::success();
}

Error PairFinder::addNamed() {
  std::set<std::string> all = primal;
  all.insert(forward.begin(), forward.end());
  all.insert(backward.begin(), backward.end());
  for (const std::string &values : all)
    if (std::string gradients = getGradientsName(values);
        all.contains(gradients) && !settled.contains(gradients))
      if (Error error = add(values, gradients))
        return error;
  return Error::success();
}

Error PairFinder::infer(const std::string &gradients, bool isWritten) {
  Expected<Array> derivatives = session.read(gradients);
  if (!derivatives)
    return derivatives.takeError();
  std::vector<std::string> alike;
  std::string named;
  for (const std::string &name : primal) {
    Expected<Array> values = session.read(name);
    if (!values)
      return values.takeError();
    if (name == gradients || settled.contains(name) || !holdsReals(*values) ||
        !holdsReals(*derivatives) ||
        values->values.size() != derivatives->values.size())
      continue;
    alike.push_back(name);
    // As `texels` is in `texelGradients`.
    StringRef stem = name;
    stem.consume_back("s");
    if (name.size() > named.size() &&
        StringRef(gradients).contains_insensitive(stem))
      named = name;
  }
  if (named.empty() && isWritten && alike.size() == 1)
    named = alike.front();
  if (!named.empty()) {
    outs() << "taking " << gradients << " for the gradient of " << named
           << "\n";
    return add(named, gradients);
  }
  if (!isWritten)
    return Error::success();
  return createStringError(
      "reverse mode writes '" + gradients + "'; add -gradient " + gradients +
      "=BUFFER to tell whose gradient that is, or -gradient " + gradients +
      "=none");
}

Expected<std::vector<BufferPair>> shader::runtime::findBufferPairs(
    Runner &runner, const std::set<std::string> &derivativeWrites) {
  PairFinder finder(runner);
  for (const Binding &request : runner.getJob().gradients) {
    finder.settled.insert(request.name);
    if (request.value != "none")
      if (Error error = finder.add(request.value, request.name))
        return error;
  }
  if (Error error = finder.addNamed())
    return error;
  std::vector<std::string> writable = runner.getWritableResources();
  for (const std::string &name : finder.backward)
    if (!finder.settled.contains(name) &&
        (!finder.primal.contains(name) || derivativeWrites.contains(name)))
      if (Error error = finder.infer(name, is_contained(writable, name)))
        return error;
  return std::move(finder.pairs);
}
