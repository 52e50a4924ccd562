// A name that has one value has it throughout, wherever that stands. One that
// has several takes each in its turn. A value after the last step would have no
// turn, so it replaces the first; that is how a stored job is varied.

#include "Steps.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;

void StepBuilder::placePending() {
  for (Binding &binding : std::exchange(pending, {})) {
    bool isAtStart = open.size() == 1 && !hasSteps;
    if (isAtStart || !first.findExact(binding.name))
      first.add(binding);
    const Binding *key = first.findExact(binding.name);
    numValues[key] = isAtStart ? 1 : numValues[key] + 1;
    if (isAtStart)
      continue;
    placed.insert(key);
    open.back().body.push_back({std::move(binding)});
  }
}

void StepBuilder::addStep(Step step) {
  placePending();
  hasSteps = true;
  open.back().body.push_back({std::move(step)});
}

void StepBuilder::addBinding(Binding binding) {
  pending.push_back(std::move(binding));
}

Error StepBuilder::beginLoop(unsigned count) {
  constexpr size_t maxDepth = 16;
  if (open.size() > maxDepth)
    return createStringError("-repeat is nested more than " + Twine(maxDepth) +
                             " deep");
  placePending();
  open.push_back({count, {}});
  return Error::success();
}

template <typename Kind>
static bool holds(const Loop &loop) {
  return any_of(loop.body, [](const Action &action) {
    return std::holds_alternative<Kind>(action.what);
  });
}

Error StepBuilder::endLoop() {
  if (open.size() == 1)
    return createStringError("an -end has no -repeat");
  placePending();
  Loop loop = std::move(open.back());
  open.pop_back();
  if (!holds<Step>(loop) && !holds<Loop>(loop))
    return createStringError("-repeat " + Twine(loop.count) + " has no step");
  open.back().body.push_back({std::move(loop)});
  return Error::success();
}

static void removeBindings(Loop &loop,
                           llvm::function_ref<bool(const Binding &)> isFixed) {
  erase_if(loop.body, [&](const Action &action) {
    const auto *binding = std::get_if<Binding>(&action.what);
    return binding && isFixed(*binding);
  });
  for (Action &action : loop.body)
    if (auto *inner = std::get_if<Loop>(&action.what))
      removeBindings(*inner, isFixed);
}

Error StepBuilder::finish(Loop &steps, Bindings &initial) {
  for (Binding &binding : std::exchange(pending, {})) {
    if (placed.contains(first.findExact(binding.name)))
      return createStringError(
          "'" + binding.name +
          "' is set among the steps and again after the last; put each value "
          "before the step that it is for");
    first.add(std::move(binding));
  }
  if (!hasSteps)
    addStep({{"main"}, {1, 1, 1}});
  while (open.size() > 1) {
    if (holds<Step>(open.back()) && holds<Loop>(open.back()))
      return createStringError("-repeat " + Twine(open.back().count) +
                               " needs an -end, before or after the next "
                               "-repeat");
    if (Error error = endLoop())
      return error;
  }
  steps = std::move(open.front());
  removeBindings(steps, [&](const Binding &binding) {
    return numValues[first.findExact(binding.name)] == 1;
  });
  initial = first;
  return Error::success();
}
