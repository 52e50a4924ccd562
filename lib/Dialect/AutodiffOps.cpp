// Requests for derivatives, and what steers them.

#include "ShaderDialect/Dialect/AutodiffOps.h"

using namespace mlir;
using namespace mlir::slangir;

static LogicalResult verifyActivity(Operation *op, FunctionType primal,
                                    ArrayRef<bool> active) {
  if (active.size() != primal.getNumInputs() + 1)
    return op->emitOpError("needs a flag for each parameter and the result");
  return success();
}

LogicalResult ForwardDifferentiateOp::verify() {
  return verifyActivity(*this, getPrimal().getType(), getActive());
}

LogicalResult BackwardDifferentiateOp::verify() {
  return verifyActivity(*this, getPrimal().getType(), getActive());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"

void SlangIRDialect::registerAutodiffOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"
      >();
}
