// What to compile, and how to find and preprocess it.

#ifndef SHADERDIALECT_FRONTEND_FRONTENDOPTIONS_H
#define SHADERDIALECT_FRONTEND_FRONTENDOPTIONS_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shader::frontend {

struct MacroDefinition {
  std::string name;
  std::string value;
};

struct EntryPointRequest {
  std::string name;
  /// As `-stage` spells it. When empty, `[shader(...)]` or `[numthreads]`
  /// decides.
  std::string stage;
};

/// Makes `type` available to dynamic dispatch on `interface`.
struct ConformanceRequest {
  std::string type;
  std::string interface;
  std::optional<uint32_t> id;
};

struct FrontendOptions {
  std::vector<std::string> inputs;
  std::vector<std::string> includePaths;
  std::vector<MacroDefinition> defines;
  /// When empty, every function marked `[shader(...)]` is an entry point.
  std::vector<EntryPointRequest> entryPoints;
  std::vector<ConformanceRequest> conformances;
  /// Emits every function of the inputs, not only those that the entry points
  /// reach. A run that only checks needs this for the dataflow diagnostics.
  bool emitAllFunctions = false;
  /// Whether `&&` and `||` skip a right operand that cannot change the result.
  bool shortCircuits = true;

  // How the user's files are read.
  /// The year of a file without `#language`, or zero.
  unsigned languageVersion = 0;
  /// Whether each plain `enum` is an `[UnscopedEnum]`.
  bool hasUnscopedEnums = false;
  /// Whether each file sees GLSL's names, as it does after `#version`.
  bool importsGLSL = false;
};

/// The year that `#language` and `-std` mean by `name`, or zero.
unsigned getLanguageVersion(std::string_view name);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_FRONTENDOPTIONS_H
