// Generics, witnesses, packs and existentials.

#include "ShaderDialect/Dialect/GenericOps.h"

#include "ShaderDialect/Dialect/StructureOps.h"
#include "ShaderDialect/Support/Limits.h"
#include "Syntax.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::slangir;

LogicalResult GenericOp::verify() {
  if (!llvm::hasSingleElement(*getBody()) ||
      !isa<FuncOp, WitnessTableOp, GlobalOp>(getDefinition()))
    return emitOpError("must hold one function, witness table or global");
  for (Attribute parameter : getParameters()) {
    auto type = dyn_cast<TypeAttr>(parameter);
    if (type ? !isa<ParamType>(type.getValue()) : !isa<ParamAttr>(parameter))
      return emitOpError("lists ") << parameter << ", which is no parameter";
  }
  return success();
}

LogicalResult InterfaceOp::verify() {
  if (getAnyValueSize() > shader::limits::existentialBytes)
    return emitOpError("has a size past the limit of ")
           << shader::limits::existentialBytes << " bytes";
  return success();
}

LogicalResult WitnessTableOp::verify() {
  return verifyDefinition(*this, getSymNameAttr());
}

LogicalResult SpecializeOp::verifySymbolUses(SymbolTableCollection &symbols) {
  Operation *callee = symbols.lookupNearestSymbolFrom(*this, getCalleeAttr());
  size_t expected = 0;
  if (auto generic = dyn_cast_if_present<GenericOp>(callee)) {
    expected = generic.getParameters().size();
    callee = generic.getDefinition();
  }
  if (!isa_and_present<FuncOp>(callee))
    return emitOpError("names ") << getCalleeAttr() << ", which is no function";
  if (getArguments().size() != expected)
    return emitOpError("needs ") << expected << " generic arguments";
  return success();
}

static LogicalResult verifyWitnessCount(Operation *op, ExistentialType type,
                                        ArrayAttr witnesses) {
  if (witnesses.size() != type.getInterfaces().size())
    return op->emitOpError("needs one witness for each interface");
  return success();
}

LogicalResult MakeExistentialOp::verify() {
  return verifyWitnessCount(*this, getType(), getWitnesses());
}

LogicalResult OpenExistentialOp::verify() {
  return verifyWitnessCount(*this, getInput().getType(), getWitnesses());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/GenericOps.cpp.inc"

void SlangIRDialect::registerGenericOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/GenericOps.cpp.inc"
      >();
}
