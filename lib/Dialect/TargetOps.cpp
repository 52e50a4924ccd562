// Code that depends on the target.

#include "ShaderDialect/Dialect/TargetOps.h"

using namespace mlir;
using namespace mlir::slangir;

LogicalResult TargetSwitchOp::verify() {
  if (getTargets().size() != getCases().size())
    return emitOpError("needs one target for each region");
  return success();
}

void TargetCodeOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getPure())
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/TargetOps.cpp.inc"

void SlangIRDialect::registerTargetOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/TargetOps.cpp.inc"
      >();
}
