// Requests for derivatives, and what steers them.

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/StructureOps.h"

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

LogicalResult
DifferentiableTypeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto verifyFunction = [&](FlatSymbolRefAttr name,
                            TypeRange inputs) -> LogicalResult {
    if (!name)
      return success();
    auto function = symbols.lookupNearestSymbolFrom<FuncOp>(*this, name);
    auto type = FunctionType::get(getContext(), inputs, getDifferential());
    if (!function || function.getFunctionType() != type)
      return emitOpError("names ")
             << name << ", which is no function of type " << type;
    return success();
  };
  return failure(failed(verifyFunction(getZeroAttr(), {})) ||
                 failed(verifyFunction(
                     getAddAttr(), {getDifferential(), getDifferential()})));
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"

void SlangIRDialect::registerAutodiffOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"
      >();
}
