// shader-opt runs passes and pipelines on textual IR.

#include "ShaderDialect/Driver/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  shader::registerDialects(registry);
  shader::registerPasses();
  shader::registerPipelines();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "Runs passes on the IR of Slang shaders\n", registry));
}
