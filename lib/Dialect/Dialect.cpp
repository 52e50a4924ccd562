// Registers the parts of the dialect.

#include "ShaderDialect/Dialect/Dialect.h"

#include "ShaderDialect/Dialect/ArithmeticOps.h"
#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Dialect/Target.h"

using namespace mlir;
using namespace mlir::slangir;

#include "ShaderDialect/Dialect/Dialect.cpp.inc"

void SlangIRDialect::initialize() {
  registerAttributes();
  registerTypes();
  registerAliases();
  addInterfaces<FormatVersionInterface>();
  registerAggregateOps();
  registerArithmeticOps();
  registerAutodiffOps();
  registerControlOps();
  registerGenericOps();
  registerMemoryOps();
  registerProductOps();
  registerRayOps();
  registerResourceOps();
  registerStructureOps();
  registerTargetOps();
  registerTextureOps();
}

LogicalResult SlangIRDialect::verifyOperationAttribute(Operation *op,
                                                       NamedAttribute attr) {
  if ((attr.getName() == targetAttrName && !isa<TargetAttr>(attr.getValue())) ||
      (attr.getName() == phaseAttrName && !isa<PhaseAttr>(attr.getValue())))
    return op->emitError() << attr.getName() << " must be a #"
                           << attr.getName().getValue();
  return success();
}

Operation *SlangIRDialect::materializeConstant(OpBuilder &builder,
                                               Attribute value, Type type,
                                               Location loc) {
  return ConstantOp::create(builder, loc, type, value);
}
