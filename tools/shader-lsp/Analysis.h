// One check of a file and all that it imports.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_ANALYSIS_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_ANALYSIS_H

#include "Index.h"
#include "Settings.h"

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Modules/Program.h"

#include "llvm/Support/Chrono.h"

namespace shader::server {

/// Texts that are read in place of the files at their paths.
using Overlay = std::map<std::string, std::string>;

/// A diagnostic with its notes.
struct Report : Diagnostic {
  std::vector<Diagnostic> notes;
};

class Analysis : DiagnosticConsumer {
public:
  /// Runs the frontend.
  Analysis(FileOptions options, const Overlay &overlay);

  /// The path of the file that the check started from.
  StringRef getRoot();
  /// Whether the file at `path` has a part in the program.
  bool reads(StringRef path) { return !findLocs(path, 0).empty(); }
  /// Whether a file on disk has changed since it was read.
  bool isOutdated() const;

  /// The location of `offset` in each reading of the file at `path`.
  SmallVector<SourceLoc, 1> findLocs(StringRef path, uint32_t offset);
  /// Where the token at `loc` is written; nothing if that is in no file.
  std::optional<Span> getSpan(SourceLoc loc);
  /// The text of the file that `getSpan(loc)` lies in.
  StringRef getWrittenText(SourceLoc loc);
  /// Whether the token at `loc` is `word`.
  bool isSpelled(SourceLoc loc, StringRef word);
  Context &getChecker() const { return program.getChecker(); }

  const FileOptions options;
  std::vector<Report> reports;
  /// How many of those are from before `runPasses`.
  size_t frontendReportCount = 0;
  SourceManager sources;
  DiagnosticEngine diags{sources, *this};
  Index index;
  Program program{options.compilation.frontend, sources, diags, &index};

  /// What `runPasses` has found; see Passes.h.
  struct {
    bool haveRun = false;
    /// For each function that was reversed, by its location, the notes on what
    /// its backward derivatives store.
    std::map<SourceLoc, std::vector<Diagnostic>> checkpoints;
  } passes;

private:
  void handle(const Diagnostic &diagnostic, const SourceManager &) override;
  /// The real path of `file`; empty if it is no file of the user's.
  StringRef getPath(const SourceFile &file);

  llvm::StringMap<std::string> realPaths;
  std::vector<std::pair<std::string, llvm::sys::TimePoint<>>> changeTimes;
};

/// The one spelling of `path` by which the server knows a file.
std::string getRealPath(StringRef path);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_ANALYSIS_H
