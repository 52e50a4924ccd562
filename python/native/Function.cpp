// Matches a call's arguments with the parameters of a function.

#include "Callables.h"

#include "Inference.h"

namespace shader::python {

using Direction = VariableInfo::Direction;

static nb::handle findKeyword(const nb::dict &keywords, const char *name) {
  if (keywords.empty())
    return {};
  nb::handle value = PyDict_GetItemString(keywords.ptr(), name);
  return value.is_none() ? nb::handle() : value;
}

std::optional<Location> findRequestedDevice(const nb::dict &keywords) {
  nb::handle name = findKeyword(keywords, "_device");
  return name ? std::optional(Location::parse(name)) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Binding
//===----------------------------------------------------------------------===//

/// The argument for each parameter, or null. An `out` parameter takes none, or
/// None.
static SmallVector<nb::handle> matchArguments(Call &call,
                                              const nb::tuple &positional,
                                              const nb::dict &keywords) {
  const FunctionInfo &function = *call.function;
  ArrayRef<VariableInfo> parameters = function.parameters;
  SmallVector<nb::handle> values(parameters.size());
  size_t next = 0;
  for (nb::handle value : positional) {
    while (next != values.size() && !value.is_none() &&
           parameters[next].direction == Direction::Out)
      ++next;
    if (next == values.size())
      throwTypeError("'" + function.name + "' takes at most " +
                     Twine(call.positions.size()) + " arguments, not " +
                     Twine(positional.size()));
    call.positions.push_back(next);
    values[next++] = value;
  }
  for (auto [key, value] : keywords) {
    StringRef name = nb::borrow<nb::str>(key).c_str();
    if (name == "_result" || name == "_device")
      continue;
    const auto *parameter =
        llvm::find_if(parameters, [&](const VariableInfo &each) {
          return each.name == name;
        });
    if (parameter == parameters.end())
      throwTypeError("'" + function.name + "' has no parameter '" + name + "'");
    if (std::exchange(values[parameter - parameters.begin()], value))
      throwTypeError("'" + name + "' has two arguments");
  }

  bool isFollowed = false;
  for (auto [parameter, value] : llvm::reverse(llvm::zip(parameters, values))) {
    bool isOut = parameter.direction == Direction::Out;
    if (isOut && value && !std::exchange(value, {}).is_none())
      throwTypeError("'" + parameter.name +
                     "' is an out parameter, which the call returns");
    if (!isOut && !value &&
        (isFollowed ? parameter.defaultValue.empty() : !parameter.hasDefault))
      throwTypeError("'" + function.name + "' needs an argument for '" +
                     parameter.name + "'");
    isFollowed |= isOut || value;
  }
  return values;
}

/// Returns the cost of `call.function` as an overload.
unsigned Function::bindOverload(Call &call, const nb::tuple &positional,
                                const nb::dict &keywords, Inputs &inputs,
                                bool liftsNumbers) const {
  SmallVector<nb::handle> values = matchArguments(call, positional, keywords);
  bool isGeneric = !call.function->genericParameters.empty();
  if (isGeneric) {
    Inference inference(*module.program);
    for (auto [parameter, value] : llvm::zip(call.function->parameters, values))
      if (value)
        inference.match(*parameter.type, value);
    call.function = &inference.specialize(*call.function);
  }
  call.arguments.nodes.reserve(values.size());
  Binder binder(*module.program, call.arguments, inputs, liftsNumbers);
  for (auto [parameter, value] : llvm::zip(call.function->parameters, values))
    binder.addArgument(parameter, value);
  binder.addGlobals(module.globals);
  return (2 * binder.getCost()) + isGeneric;
}

Call Function::bind(const nb::tuple &positional, const nb::dict &keywords,
                    Inputs &inputs, bool liftsNumbers) {
  if (overloads.empty())
    overloads = module.program->findFunctions(name);
  Call best;
  unsigned bestCost = UINT_MAX;
  std::string failures;
  nb::handle exception = PyExc_TypeError;
  for (const FunctionInfo *overload : overloads) {
    Call call = {module.program, overload};
    Inputs arrays;
    try {
      unsigned cost =
          bindOverload(call, positional, keywords, arrays, liftsNumbers);
      if (cost >= bestCost)
        continue;
      bestCost = cost;
      best = std::move(call);
      inputs = std::move(arrays);
    } catch (nb::python_error &error) {
      if (overloads.size() == 1 ||
          !(error.matches(PyExc_TypeError) || error.matches(PyExc_ValueError)))
        throw;
      if (error.matches(PyExc_ValueError))
        exception = PyExc_ValueError;
      failures += "\n  ";
      failures += nb::str(error.value()).c_str();
    }
  }
  if (!best.function)
    throwError(exception, "no overload of '" + name +
                              "' takes these arguments:" + failures);
  best.device = findRequestedDevice(keywords);
  best.finish();
  return best;
}

//===----------------------------------------------------------------------===//
// Calling
//===----------------------------------------------------------------------===//

void Call::checkTracked(const Node &input) const {
  if (!function->isDifferentiable)
    throwTypeError("'" + input.path + "' requires a gradient, and '" +
                   function->name +
                   "' is not [Differentiable]; detach it, or call under "
                   "torch.no_grad()");
  if (input.activity == Activity::Untracked)
    throwTypeError("'" + input.path +
                   "' requires a gradient, and none reaches a " +
                   input.type->name +
                   " there; use a Tensor or an IDifferentiable struct, mark it "
                   "no_diff, or detach it");
}

/// Whether PyTorch must record the call. Throws where it would lose a gradient.
static bool needsRecording(const Call &call, Arrays inputs, Arrays given) {
  auto isTensor = [](const Array &array) {
    return array.library == Library::Torch;
  };
  if (llvm::none_of(inputs, isTensor) && llvm::none_of(given, isTensor))
    return false;
  const Torch &torch = *Torch::get();
  auto isTracked = [&](const Array &array) {
    return isTensor(array) && torch.requiresGradient(array.owner) &&
           torch.isRecording();
  };
  bool records = false;
  for (const Node &node : call.getInputNodes()) {
    if (!isTracked(inputs[node.index]))
      continue;
    call.checkTracked(node);
    records |= node.isDifferentiable() || node.isWritten;
  }
  if (!given.empty() && (records || llvm::any_of(given, isTracked)))
    throwTypeError("PyTorch cannot record a call that writes to '_result'");
  return records || (given.empty() && torch.isInForwardMode());
}

nb::object Function::call(const nb::tuple &positional,
                          const nb::dict &keywords) {
  Inputs inputs, given;
  Call call = bind(positional, keywords, inputs);
  if (nb::handle result = findKeyword(keywords, "_result"))
    given = call.takeResult(result);

  if (needsRecording(call, inputs, given)) {
    call.excludeUnusedBuffers(inputs);
    nb::list tensors;
    for (const Array &input : inputs)
      tensors.append(input.owner);
    static nb::handle record;
    if (!record)
      record = importFromPackage("_torch", "record").release();
    nb::object recorded = nb::cast(std::move(call));
    return nb::cast<const Call &>(recorded).pack(record(recorded, tensors));
  }

  nb::list outputs = call.run(inputs, {}, given);
  for (const Node &node : call.getInputNodes())
    if (node.isWritten)
      inputs[node.index].noteWrite();
  llvm::for_each(given, std::mem_fn(&Array::noteWrite));
  // As from a ufunc, a single number is a NumPy scalar.
  for (size_t index = given.size();
       call.shape.empty() && index != outputs.size(); ++index)
    if (isInstance(outputs[index], NumPy::get().arrayType))
      outputs[index] = nb::object(nb::handle(outputs[index])[nb::tuple()]);
  return call.pack(outputs);
}

} // namespace shader::python
