// Registers the parts of the dialect.

#include "ShaderDialect/Dialect/Dialect.h"

#include "ShaderDialect/Dialect/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::slangir;

#include "ShaderDialect/Dialect/Dialect.cpp.inc"

void SlangIRDialect::initialize() {
  registerAttributes();
  registerTypes();
  registerAliases();
  registerAggregateOps();
  registerArithmeticOps();
  registerAutodiffOps();
  registerControlOps();
  registerGenericOps();
  registerMemoryOps();
  registerResourceOps();
  registerStructureOps();
  registerTargetOps();
  registerTextureOps();
}

Operation *SlangIRDialect::materializeConstant(OpBuilder &builder,
                                               Attribute value, Type type,
                                               Location loc) {
  return ConstantOp::create(builder, loc, type, value);
}
