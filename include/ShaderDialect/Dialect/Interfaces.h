// The op interfaces of the dialect, and the questions that they answer.

#ifndef SHADERDIALECT_DIALECT_INTERFACES_H
#define SHADERDIALECT_DIALECT_INTERFACES_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::slangir {

enum class Linearity : uint8_t {
  None,
  /// Linear in all its floating-point operands together, as a sum is.
  Linear,
  /// Linear in each of its two operands while the other is fixed.
  Bilinear,
  /// Linear in its first operand only, as a quotient is.
  LinearInFirst,
};

Linearity getLinearity(Operation *op);

/// The value that an exit's operand becomes, or null for a `return`.
Value getDestination(OpOperand &operand);
/// The values that are computed from `use`, or that it becomes.
ValueRange getSuccessors(OpOperand &use);

} // namespace mlir::slangir

#include "ShaderDialect/Dialect/Interfaces.h.inc"

#endif // SHADERDIALECT_DIALECT_INTERFACES_H
