// A command line, parsed, and the compilations that it asks for.

#ifndef SHADERDIALECT_DRIVER_OPTIONS_H
#define SHADERDIALECT_DRIVER_OPTIONS_H

#include "ShaderDialect/Backends/Backend.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Driver/Embedding.h"
#include "ShaderDialect/Frontend/FrontendOptions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace shader {
namespace frontend {
class DiagnosticEngine;
} // namespace frontend

enum class OutputKind : uint8_t { None, IR, Code, Assembly };

/// One run of the compiler, which gives at most one piece of code.
struct Compilation {
  frontend::FrontendOptions frontend;
  PipelineOptions pipeline;
  bool readsIR = false;
  /// A single step reads or writes IR and runs no passes.
  bool runsPasses = true;
  bool reflects = false;
  OutputKind output = OutputKind::None;
  /// Empty for standard output.
  std::string outputPath;
  Embedding embedding;

  std::vector<unsigned> disabledWarnings;
  std::vector<unsigned> warningsAsErrors;
  bool allWarningsAreErrors = false;

  bool dumpsIR = false;
  bool validatesIR = false;
  bool timesPasses = false;
  bool printsLocations = false;
  /// Saves the time of freeing the IR, for a process that is about to end.
  bool leaksMemory = false;

  void applyWarningOptions(frontend::DiagnosticEngine &diags) const;
  CompileResult run(llvm::ArrayRef<SourceText> sources = {}) const;
};

struct Invocation {
  /// One for each `-o`, and at least one unless there is a `message`.
  std::vector<Compilation> compilations;
  std::string reflectionPath;
  std::string depfilePath;
  /// The answer to `--help` or `--version`.
  std::string message;
};

llvm::Expected<Invocation>
parseCommandLine(llvm::ArrayRef<std::string> arguments);

} // namespace shader

#endif // SHADERDIALECT_DRIVER_OPTIONS_H
