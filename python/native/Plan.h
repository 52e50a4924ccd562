// One run of a call: its arrays, and the kernel that they need.

#ifndef SHADERDIALECT_PYTHON_NATIVE_PLAN_H
#define SHADERDIALECT_PYTHON_NATIVE_PLAN_H

#include "Call.h"
#include "Mapping.h"
#include "WholeKind.h"

namespace shader::python {

struct Plan {
  const Call &call;
  unsigned numDirections = 0;
  bool isReverse = false;
  Mapping mapping;
  SmallVector<Operand, 0> operands;

  const Node &getNode(const Slot::Form &slot) const {
    return (slot.isResult() ? call.results : call.arguments.nodes)[slot.node];
  }

  /// The numbers of the kernel's parameters, in `KernelSource::parameterNames`.
  static constexpr size_t sizesNumber = 0;
  static size_t getDataNumber(size_t slot) { return 1 + (2 * slot); }
  static size_t getStridesNumber(size_t slot) { return 2 + (2 * slot); }
  size_t getArgumentNumber(const Node &node) const {
    return getDataNumber(mapping.getSlots().size()) +
           (&node - call.arguments.nodes.data());
  }
};

/// Writes the functions that call the user's, and their derivatives. The last
/// takes `@v` for each value of the arguments, `@t` for each tangent, and gives
/// `@r` for each result. Its name is `@Level` and the number of directions.
void writeLevels(const Plan &plan, llvm::raw_ostream &os);
SmallVector<Slot::Form> getLevelParameters(const Plan &plan, unsigned level);
/// The name of the variable that holds the element of `slot`.
std::string getVariableName(const Slot::Form &slot);

KernelSource generateKernel(const Plan &plan);

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_PLAN_H
