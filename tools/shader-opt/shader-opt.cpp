// shader-opt runs passes and pipelines on textual IR.

#include "ShaderDialect/Driver/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int argc, char **argv) {
  // The default sends the report to LLVM.
  llvm::setBugReportMsg("shader-opt crashed. Please report this to "
                        "ShaderDialect, with the input.\n");
  mlir::DialectRegistry registry;
  shader::registerDialects(registry);
  shader::registerPasses();
  shader::registerPipelines();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "Runs passes on the IR of Slang shaders\n", registry));
}
