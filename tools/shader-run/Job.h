// What shader-run's command line asks for.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_JOB_H
#define SHADERDIALECT_TOOLS_SHADERRUN_JOB_H

#include "Steps.h"

#include "ShaderDialect/Driver/Compiler.h"

#include <optional>

namespace shader::runtime {

struct Job {
  /// Slang, IR or SPIR-V.
  std::string input;
  std::vector<SourceText> generatedSources;
  std::vector<std::string> compileArguments;
  std::string externalCompiler;
  std::vector<std::string> targets = {"spirv"};
  bool validates = false;

  SessionOptions device;
  /// Those that hold at the start.
  Bindings bindings;
  uint64_t seed = 0;
  Loop steps;
  std::string gradientFunction;
  /// Each names a buffer of gradients; its value names theirs, or is `none`.
  std::vector<Binding> gradients;

  std::vector<std::string> printed;
  /// Each value is a path.
  std::vector<Binding> saved;
  std::vector<Binding> expected;
  std::string progress;
  bool times = false;
  unsigned digits = 6;
  std::optional<double> tolerance;

  /// The answer to `--help`; if there is one, there is nothing to run.
  std::string message;
};

/// An argument `@FILE` stands for the arguments in FILE, where `#` starts a
/// comment line and `<CFGDIR>` is the file's folder.
llvm::Expected<Job> parseJob(llvm::ArrayRef<const char *> arguments);

} // namespace shader::runtime

#endif // SHADERDIALECT_TOOLS_SHADERRUN_JOB_H
