// shader-lsp is a language server for Slang; see docs/editors.md.

#include "Server.h"
#include "Settings.h"

#include "ShaderDialect/Driver/Stack.h"

#include "llvm/Support/Signals.h"

using namespace shader;

static constexpr llvm::StringLiteral usage =
    R"(usage: shader-lsp [-I <folder>] [-D <name>[=<value>]] [<flag>...]

A language server for Slang, which an editor starts and talks to over standard
input and output. It checks every file with the given flags of shader-translate,
and with those of the editor's settings and of the nearest slangdconfig.json.
)";

int main(int argc, char **argv) {
  llvm::sys::PrintStackTraceOnErrorSignal(argv[0]);
  std::vector<std::string> flags;
  for (llvm::StringRef flag : llvm::make_range(argv + 1, argv + argc)) {
    if (flag == "--help" || flag == "-h" || flag == "--version") {
      llvm::outs() << (flag == "--version"
                           ? "ShaderDialect " SHADER_DIALECT_VERSION "\n"
                           : usage.data());
      return 0;
    }
    // The client library of VS Code adds these.
    if (flag != "--stdio" && !flag.starts_with("--clientProcessId="))
      flags.emplace_back(flag);
  }
  if (llvm::Error error = server::parseFlags(flags).takeError()) {
    llvm::errs() << "shader-lsp: error: " << toString(std::move(error)) << "\n";
    return 1;
  }
  bool wasShutDown = false;
  runOnCompilerStack([&] { wasShutDown = server::serve(std::move(flags)); });
  return wasShutDown ? 0 : 1;
}
