// A function with its arguments bound, which runs its primal or a derivative on
// any arrays of the same shapes.

#ifndef SHADERDIALECT_PYTHON_NATIVE_CALL_H
#define SHADERDIALECT_PYTHON_NATIVE_CALL_H

#include "Arguments.h"

namespace shader::python {

/// An array or a null one for each input, or for each output.
using Arrays = ArrayRef<Array>;

/// Which derivative to run. With the directions u1 to uk, the forward one is
/// D^k f[u1, ..., uk], and the reverse one is the gradient of that.
struct Derivative {
  SmallVector<Inputs, 0> directions;
  bool isReverse = false;
  /// One for each output, then for each input that is written.
  Arrays seeds;
  ArrayRef<bool> wanted;

  bool isPrimal() const { return directions.empty() && !isReverse; }
};

/// Holds none of the caller's arrays.
struct Call {
  /// Completes a call whose arguments are bound.
  void finish();
  /// Makes the arrays of `value` those of the function's result.
  Inputs takeResult(nb::handle value);
  /// Stops counting as written the buffers that the primal does not use. A
  /// custom derivative may, and must not be given a copy.
  void excludeUnusedBuffers(Arrays inputs);
  /// Throws if the call would lose the gradient that `input` requires.
  void checkTracked(const Node &input) const;

  /// Returns what `forward`, `reverse` or the primal does in Python. The
  /// primal's first outputs may be `given`.
  nb::list run(Arrays inputs, const Derivative &derivative,
               Arrays given = {}) const;

  /// The result and the `out` parameters, with `outputs` for their arrays.
  nb::object pack(nb::handle outputs) const;
  /// The positional arguments, with `values` for their inputs.
  nb::tuple unflatten(nb::handle values) const;

  auto getInputNodes() const {
    return llvm::make_filter_range(arguments.nodes,
                                   std::mem_fn(&Node::isInput));
  }
  auto getOutputNodes() const {
    return llvm::make_filter_range(results, std::mem_fn(&Node::isInput));
  }
  Shape getOutputShape(const Node &output) const;

  std::shared_ptr<Program> program;
  const FunctionInfo *function = nullptr;
  /// One tree for each parameter, then those of the module's.
  Arguments arguments;
  /// One tree for the result and for each parameter that is `out` or `inout`.
  std::vector<Node> results;
  /// The parameter that each positional argument is for.
  SmallVector<unsigned> positions;
  /// What the arguments broadcast to.
  Shape shape;
  /// From `_device`.
  std::optional<Location> device;
};

/// The axes of `node` that a call maps over.
ArrayRef<int64_t> getMappedAxes(const Node &node);
/// Where a launch runs: where its arrays are, unless the caller asks.
Location chooseLocation(const Home &home, std::optional<Location> requested);
/// Throws if `kernel` reads a parameter of the module that has no value, or
/// would ignore one that has.
void checkGlobals(const CompiledKernel &kernel, const Arguments &arguments,
                  StringRef advice);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_CALL_H
