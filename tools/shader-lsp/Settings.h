// The include paths, macros and other flags that a file is checked with.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_SETTINGS_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_SETTINGS_H

#include "Text.h"

#include "ShaderDialect/Driver/Options.h"

namespace shader::server {

/// The project file, which has the name and the keys that slangd's has.
inline constexpr llvm::StringLiteral projectFileName = "slangdconfig.json";

struct Settings {
  /// The server's own command line.
  std::vector<std::string> flags;
  /// What the editor gave at the start, and what it has said since.
  json::Value initial = nullptr, current = nullptr;
  std::vector<std::string> workspaceFolders;
};

struct FileOptions {
  Compilation compilation;
  /// The nearest project file, if there is one.
  std::string projectFile;
  /// What is wrong with the settings. The faulty ones are left out.
  std::vector<std::string> problems;
};

/// How to check the file at the absolute `path`.
FileOptions getFileOptions(const Settings &settings, StringRef path);

/// Parses `flags` as those of a check of one file, which is yet to be named.
llvm::Expected<Compilation> parseFlags(ArrayRef<std::string> flags);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_SETTINGS_H
