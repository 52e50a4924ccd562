// The documents that the editor has open, and the files around them.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_WORKSPACE_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_WORKSPACE_H

#include "Analysis.h"

namespace shader::server {

struct Document {
  std::string uri;
  /// The real path. A buffer that has no file gets one in the workspace.
  std::string path;
  Text text;
  int64_t version = 0;
  /// Whether the editor has the diagnostics of the present analysis.
  bool isPublished = false;

  // Read these through the workspace, which fills them in.
  std::string root;
  std::unique_ptr<Analysis> analysis;
};

class Workspace {
public:
  /// The path for `uri`, which need not name a file.
  std::string getPath(StringRef uri) const;
  Document *find(StringRef path);
  /// Adds an empty document.
  void open(StringRef uri);
  void close(StringRef path);
  /// Drops the analyses that a change to the text at `path` may affect.
  void invalidate(StringRef path);
  void invalidateAll();

  /// The analysis in which `document` is checked, made if need be.
  Analysis &getAnalysis(Document &document);
  /// The file whose check covers `path`: itself, unless it is a header or part
  /// of a module, and a file that includes it can be found.
  std::string findRoot(StringRef path);
  /// The same for a document, which remembers it.
  StringRef getRoot(Document &document);
  /// Checks `root` as the editor has it, but with `changes`.
  std::unique_ptr<Analysis> analyze(StringRef root, Overlay changes = {}) const;

  /// The text of an open document, of the library, or on disk.
  std::optional<Text> read(StringRef path) const;
  /// The files as they would be after `edits`, which do not overlap.
  Overlay apply(std::vector<Edit> edits) const;
  /// The shaders that contain `text`: those that are open, in the workspace's
  /// folders, or beside the file `neighbour`.
  std::vector<std::string> search(StringRef text, StringRef neighbour) const;

  Settings settings;
  std::map<std::string, Document, std::less<>> documents;

private:
  bool isFragment(StringRef path) const;
  std::string findOwner(StringRef fragment, llvm::StringSet<> &visited);
};

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_WORKSPACE_H
