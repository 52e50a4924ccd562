// Feeds arbitrary text to the preprocessor, the parser, the checker and IR
// generation. Text that they accept must give valid IR.

#include "ShaderDialect/Frontend/Basic/SourceManager.h"
#include "ShaderDialect/Frontend/Frontend.h"
#include "ShaderDialect/Frontend/Lex/DiagnosticPrinter.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/ProgramStack.h"

using namespace shader::frontend;

static void importText(llvm::StringRef text) {
  SourceManager sources;
  sources.addMemoryFile("input.slang", text);
  DiagnosticPrinter printer(llvm::nulls());
  DiagnosticEngine diags(sources, printer);
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  auto module =
      importSlang({.inputs = {"input.slang"}, .emitAllFunctions = true},
                  sources, diags, context);
  if (module ? failed(verify(*module)) : !diags.hasErrors())
    llvm::reportFatalInternalError("neither valid IR nor an error");
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  constexpr unsigned stackSize = 256 << 20;
  llvm::runOnNewStack(stackSize, [&] { importText({data, size}); });
  return 0;
}
