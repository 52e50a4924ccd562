// What Python holds of a module: its functions and its entry points.

#ifndef SHADERDIALECT_PYTHON_NATIVE_CALLABLES_H
#define SHADERDIALECT_PYTHON_NATIVE_CALLABLES_H

#include "Call.h"

namespace shader::python {

struct BoundModule {
  /// The same module with more values for its parameters.
  BoundModule bind(const nb::dict &values) const;

  std::shared_ptr<Program> program;
  /// Never changed, so functions may share it.
  nb::dict globals;
};

class Function {
public:
  Function(BoundModule module, std::string name)
      : module(std::move(module)), name(std::move(name)) {}

  /// Picks an overload, and appends the arrays to `inputs`.
  Call bind(const nb::tuple &positional, const nb::dict &keywords,
            Inputs &inputs, bool liftsNumbers = false);
  nb::object call(const nb::tuple &positional, const nb::dict &keywords);

private:
  unsigned bindOverload(Call &call, const nb::tuple &positional,
                        const nb::dict &keywords, Inputs &inputs,
                        bool liftsNumbers) const;

  BoundModule module;
  std::string name;
  /// Found on the first call.
  ArrayRef<const FunctionInfo *> overloads;
};

class EntryPoint {
public:
  EntryPoint(BoundModule module, std::string name);

  void dispatch(nb::handle groups, const nb::dict &parameters) const;

private:
  void checkNames(const nb::dict &parameters) const;

  BoundModule module;
  std::string name;
  Uniforms uniforms;
};

/// From the keyword `_device`, if it is there and not None.
std::optional<Location> findRequestedDevice(const nb::dict &keywords);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_CALLABLES_H
