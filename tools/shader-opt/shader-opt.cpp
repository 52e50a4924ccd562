// shader-opt runs passes and pipelines on textual IR.

#include "UpgradeOnLoad.h"

#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Driver/Registration.h"
#include "ShaderDialect/Support/OutputFiles.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static LogicalResult fail(const Twine &message) {
  llvm::errs() << "shader-opt: error: " << message << "\n";
  return failure();
}

/// MLIR's own driver would truncate the output first, and delete it on failure.
static LogicalResult optimize(StringRef inputPath, StringRef outputPath,
                              DialectRegistry &registry,
                              MlirOptMainConfig config) {
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> input =
      openInputFile(inputPath, &message);
  if (!input)
    return fail(message);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  if (failed(slangir::checkTextVersion(input->getBuffer(), [&] {
        return emitError(FileLineColLoc::get(&context, inputPath, 1, 1));
      })))
    return failure();
  shader::upgradeOnLoad(config);
  if (outputPath == "-")
    return MlirOptMain(llvm::outs(), std::move(input), registry, config);
  shader::OutputFile output = {outputPath.str(), ""};
  llvm::raw_string_ostream os(output.contents);
  if (failed(MlirOptMain(os, std::move(input), registry, config)))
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
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM init(argc, argv);
  return asMainReturnCode(optimize(input, output, registry, config));
}
