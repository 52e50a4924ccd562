// The compiler as a library. This header needs only the standard library.

#ifndef SHADERDIALECT_DRIVER_COMPILER_H
#define SHADERDIALECT_DRIVER_COMPILER_H

#include <string>
#include <vector>

namespace shader {

/// Text that the compiler reads as the file `path`, ahead of any on disk.
struct SourceText {
  std::string path;
  std::string text;

  bool operator==(const SourceText &) const = default;
};

struct CompileResult {
  bool succeeded = false;
  /// The bytes of SPIR-V, or the text of another target.
  std::string code;
  /// JSON in slangc's schema, if `-reflection-json` was among the arguments.
  std::string reflection;
  /// Errors, warnings and notes, as shader-translate prints them.
  std::string diagnostics;
  /// The files that were read from disk.
  std::vector<std::string> dependencies;
};

/// Compiles as shader-translate does with `arguments`, but writes no file.
/// Calls share no state, so any number of threads may make them at once.
///
///     compile({"a.slang", "-target", "spirv", "-entry", "main"},
///             {{"a.slang", "[numthreads(1, 1, 1)] void main() {}"}});
CompileResult compile(const std::vector<std::string> &arguments,
                      const std::vector<SourceText> &sources = {});

} // namespace shader

#endif // SHADERDIALECT_DRIVER_COMPILER_H
