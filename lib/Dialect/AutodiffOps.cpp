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

LogicalResult PrimalPassOp::verify() {
  return verifyActivity(*this, getPrimal().getType(), getActive());
}

LogicalResult PropagatePassOp::verify() {
  return verifyActivity(*this, getPrimal().getType(), getActive());
}

LogicalResult
ContextDefinitionOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto primal = symbols.lookupNearestSymbolFrom<FuncOp>(*this, getPrimalAttr());
  if (!primal)
    return emitOpError("names ") << getPrimalAttr() << ", which is no function";
  if (getType().getActive().asArrayRef().size() !=
      primal.getSourceParameters().size() + 1)
    return emitOpError("needs a flag for each parameter and the result");
  return success();
}

SmallVector<std::pair<FlatSymbolRefAttr, FunctionType>, 2>
DifferentiableTypeOp::getFunctions() {
  Type type = getDifferential();
  SmallVector<std::pair<FlatSymbolRefAttr, FunctionType>, 2> functions;
  if (FlatSymbolRefAttr zero = getZeroAttr())
    functions.emplace_back(zero, FunctionType::get(getContext(), {}, type));
  if (FlatSymbolRefAttr add = getAddAttr())
    functions.emplace_back(add,
                           FunctionType::get(getContext(), {type, type}, type));
  return functions;
}

LogicalResult
DifferentiableTypeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  for (auto [name, type] : getFunctions()) {
    auto function = symbols.lookupNearestSymbolFrom<FuncOp>(*this, name);
    if (!function || function.getFunctionType() != type)
      return emitOpError("names ")
             << name << ", which is no function of type " << type;
  }
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"

void SlangIRDialect::registerAutodiffOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/AutodiffOps.cpp.inc"
      >();
}
