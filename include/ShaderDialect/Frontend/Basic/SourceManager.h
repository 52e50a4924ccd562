// Owns the text of one compilation's sources and maps locations to lines.

#ifndef SHADERDIALECT_FRONTEND_BASIC_SOURCEMANAGER_H
#define SHADERDIALECT_FRONTEND_BASIC_SOURCEMANAGER_H

#include "ShaderDialect/Frontend/Basic/SourceLoc.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/MemoryBuffer.h"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace shader::frontend {

/// One reading of a file: a file included twice has two of these.
struct SourceFile {
  std::string path;
  llvm::StringRef text;
  SourceLoc start;
  /// Part of the embedded standard library.
  bool isBuiltin = false;
};

/// A location as the user sees it, after `#line`. Lines and columns count from
/// one; columns count bytes.
struct PresumedLoc {
  llvm::StringRef path;
  unsigned line = 0;
  unsigned column = 0;
};

class SourceManager {
public:
  /// Makes `text` readable as `path`, ahead of any file on disk.
  void addMemoryFile(llvm::StringRef path, llvm::StringRef text);
  bool exists(llvm::StringRef path) const;
  /// Reads `path`, or standard input for "-".
  llvm::ErrorOr<const SourceFile *> open(llvm::StringRef path);
  /// Gives locations to `text`, which must outlive the manager.
  const SourceFile &addText(llvm::StringRef name, llvm::StringRef text,
                            bool isBuiltin = false);
  /// A key that is equal for all spellings of one file's path.
  std::string getIdentity(llvm::StringRef path) const;
  /// The paths read from disk, once each, in the order of first use.
  llvm::ArrayRef<std::string> getFilesRead() const { return filesRead; }

  /// Numbers the line after the one at `loc` as `line` of `path`.
  void addLineDirective(SourceLoc loc, llvm::StringRef path, unsigned line);

  /// Every reading of a file, in the order of their locations.
  std::vector<const SourceFile *> getFiles() const;
  const SourceFile &getFile(SourceLoc loc) const;
  /// The line of `loc` in its file, ignoring `#line`.
  unsigned getPhysicalLine(SourceLoc loc) const;
  PresumedLoc getPresumedLoc(SourceLoc loc) const;
  /// The inverse of getPresumedLoc; nowhere if no source has that position.
  SourceLoc find(const PresumedLoc &position) const;
  /// The line that holds `loc`, without its terminator.
  llvm::StringRef getLineText(SourceLoc loc) const;

private:
  struct Entry {
    SourceFile file;
    /// Offsets of the lines in the text; filled on first use.
    mutable std::vector<uint32_t> lineStarts;
  };
  struct LineDirective {
    std::string path;
    /// Presumed minus physical line.
    int64_t shift;
  };

  llvm::StringRef getRealPath(llvm::StringRef path) const;
  const Entry &getEntry(SourceLoc loc) const;
  static llvm::ArrayRef<uint32_t> getLineStarts(const Entry &entry);

  std::deque<Entry> entries;
  /// Most questions are about the same file as the last one.
  mutable const Entry *lastEntry = nullptr;
  mutable llvm::StringMap<std::string> realPaths;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::map<SourceLoc, LineDirective> lineDirectives;
  std::vector<std::string> filesRead;
  SourceLoc next{1};
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_BASIC_SOURCEMANAGER_H
