// The steps of a job, and how the command line's order arranges them.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_STEPS_H
#define SHADERDIALECT_TOOLS_SHADERRUN_STEPS_H

#include "ShaderDialect/Runtime/Session.h"

#include <set>
#include <variant>

namespace shader::runtime {

/// A dispatch has one entry point, and a draw or a trace has several.
struct Step {
  bool tracesRays() const { return stages.empty(); }

  /// In a trace, one that joins the hit group before it begins with `+`.
  std::vector<std::string> entryPoints;
  LaunchSize size;
  /// One for each entry point, as `-stage` names it. A trace has none, since
  /// its shaders declare theirs.
  std::vector<std::string> stages = {"compute"};
};

struct Action;

struct Loop {
  unsigned count = 1;
  std::vector<Action> body;
};

/// A binding here takes effect when its turn comes.
struct Action {
  std::variant<Step, Binding, Loop> what;
};

/// Takes steps, bindings, `-repeat` and `-end` in the order that they are
/// given.
class StepBuilder {
public:
  void addStep(Step step);
  void addBinding(Binding binding);
  llvm::Error beginLoop(unsigned count);
  llvm::Error endLoop();

  /// Gives the steps, and the bindings that hold at their start.
  llvm::Error finish(Loop &steps, Bindings &initial);

private:
  void placePending();

  /// The whole job, and then the loops that have not ended.
  std::vector<Loop> open = {Loop()};
  bool hasSteps = false;
  /// The bindings since the last step or `-end`, which may be the last ones.
  std::vector<Binding> pending;
  Bindings first;
  /// How often each of `first` is set within a loop or after a step, counting
  /// one for any value before those.
  std::map<const Binding *, unsigned> numValues;
  /// Those of `first` that are set within a loop or after a step.
  std::set<const Binding *> placed;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_STEPS_H
