// What shader-run's command line asks for.

#ifndef SHADERDIALECT_TOOLS_SHADERRUN_JOB_H
#define SHADERDIALECT_TOOLS_SHADERRUN_JOB_H

#include "Steps.h"

#include "ShaderDialect/Driver/Compiler.h"

#include <optional>

namespace shader::runtime {

inline constexpr llvm::StringLiteral allTargets[] = {"spirv", "glsl", "hlsl",
                                                     "cpu", "ptx"};

/// The compiler has refused the job's input.
struct CompileFailure : llvm::ErrorInfo<CompileFailure, llvm::StringError> {
  CompileFailure()
      : ErrorInfo("the shader does not compile",
                  llvm::inconvertibleErrorCode()) {}
  inline static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

struct Job {
  /// Slang, IR or SPIR-V.
  std::string input;
  std::vector<SourceText> generatedSources;
  std::vector<std::string> compileArguments;
  std::string externalCompiler;
  /// Those that the command line names; see Targets.h.
  std::vector<std::string> targets;
  bool runsOnAllTargets = false;
  bool validates = false;
  bool hidesCompileErrors = false;

  std::optional<DeviceOptions> device;
  using DeviceMap = std::map<DeviceKind, std::unique_ptr<Device>>;
  std::shared_ptr<DeviceMap> openDevices = std::make_shared<DeviceMap>();
  Bounds bounds = Bounds::Guard;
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
