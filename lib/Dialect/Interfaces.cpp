// The op interfaces of the dialect, and the questions that they answer.

#include "ShaderDialect/Dialect/Interfaces.h"

#include "ShaderDialect/Dialect/ControlOps.h"

using namespace mlir;
using namespace mlir::slangir;

#include "ShaderDialect/Dialect/Interfaces.cpp.inc"

Linearity slangir::getLinearity(Operation *op) {
  auto linear = dyn_cast<LinearOpInterface>(op);
  return linear ? linear.getLinearity() : Linearity::None;
}

Value slangir::getDestination(OpOperand &operand) {
  ValueRange values =
      cast<ExitOpInterface>(operand.getOwner()).getDestinations();
  return values.empty() ? Value() : values[operand.getOperandNumber()];
}

ValueRange slangir::getSuccessors(OpOperand &use) {
  Operation *op = use.getOwner();
  ValueRange passedTo;
  if (auto loop = dyn_cast<LoopOp>(op))
    passedTo = loop.getBody()->getArguments();
  else if (auto exit = dyn_cast<ExitOpInterface>(op))
    passedTo = exit.getDestinations();
  return passedTo.empty() ? ValueRange(op->getResults())
                          : passedTo.slice(use.getOperandNumber(), 1);
}
