// shader-opt runs passes and pipelines on textual IR.

#include "ShaderDialect/Driver/Registration.h"
#include "ShaderDialect/Support/OutputFiles.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace mlir;

static LogicalResult fail(const Twine &message) {
  llvm::errs() << "shader-opt: error: " << message << "\n";
  return failure();
}

/// MLIR's own driver would truncate the output first, and delete it on failure.
static LogicalResult optimizeToFile(StringRef inputPath, StringRef outputPath,
                                    DialectRegistry &registry) {
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> input =
      openInputFile(inputPath, &message);
  if (!input)
    return fail(message);
  shader::OutputFile output = {outputPath.str(), ""};
  llvm::raw_string_ostream os(output.contents);
  if (failed(MlirOptMain(os, std::move(input), registry,
                         MlirOptMainConfig::createFromCLOptions())))
    return failure();
  if (llvm::Error error = shader::writeFiles(output))
    return fail(toString(std::move(error)));
  return success();
}

int main(int argc, char **argv) {
  // The default sends the report to LLVM.
  llvm::setBugReportMsg("shader-opt crashed. Please report this to "
                        "ShaderDialect, with the input.\n");
  DialectRegistry registry;
  shader::registerDialects(registry);
  shader::registerPasses();
  shader::registerPipelines();
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "Runs passes on the IR of Slang shaders\n", registry);
  if (output == "-")
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM init(argc, argv);
  return asMainReturnCode(optimizeToFile(input, output, registry));
}
