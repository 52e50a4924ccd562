// The list of every dialect and pass.

#include "ShaderDialect/Driver/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

void shader::registerDialects(DialectRegistry &registry) {}

void shader::registerPasses() {
  registerCanonicalizerPass();
  registerCSEPass();
  registerSymbolDCEPass();
}
