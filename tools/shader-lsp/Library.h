// The standard library's sources, as files that an editor can open.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_LIBRARY_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_LIBRARY_H

#include "Text.h"

#include "ShaderDialect/Frontend/Modules/LibrarySources.h"

namespace shader::server {

/// Its paths start with `LibrarySources::folder`, and name no file on disk.
class Library {
public:
  static Library &get();
  static bool owns(StringRef path) {
    return path.starts_with(LibrarySources::folder);
  }

  /// The path and the offset of the token at `offset` of the built-in `file`.
  std::pair<StringRef, uint32_t> findOrigin(const SourceFile &file,
                                            uint32_t offset);
  StringRef getText(StringRef path) const { return texts.at(path); }
  /// The path of a copy in the user's cache, which is written if need be.
  llvm::Expected<std::string> getCopy(StringRef path) const;
  bool isCopy(StringRef path) const { return path.contains(folderName); }

private:
  Library();

  LibrarySources sources;
  std::map<StringRef, StringRef> texts = LibrarySources::getTexts();
  /// Holds a hash of the texts, so that versions do not mix.
  std::string folderName;
};

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_LIBRARY_H
