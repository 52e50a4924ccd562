// Runs the frontend, and converts between its locations and places in files.

#include "Analysis.h"

#include "Library.h"

#include "ShaderDialect/Frontend/Lex/Lexer.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace shader::server {

std::string getRealPath(StringRef path) {
  return SourceManager().getIdentity(path);
}

static llvm::sys::TimePoint<> getChangeTime(StringRef path) {
  llvm::sys::fs::file_status status;
  return llvm::sys::fs::status(path, status) ? llvm::sys::TimePoint<>()
                                             : status.getLastModificationTime();
}

Analysis::Analysis(FileOptions fileOptions, const Overlay &overlay)
    : options(std::move(fileOptions)) {
  for (const auto &[path, text] : overlay)
    sources.addMemoryFile(path, text);
  options.compilation.applyWarningOptions(diags);
  program.loadAndCheck();
  frontendReportCount = reports.size();
  changeTimes.emplace_back(options.projectFile,
                           getChangeTime(options.projectFile));
  for (const std::string &path : sources.getFilesRead())
    changeTimes.emplace_back(path, getChangeTime(path));
}

void Analysis::handle(const Diagnostic &diagnostic, const SourceManager &) {
  // The path may belong to an MLIR context that is soon gone.
  Diagnostic kept = diagnostic;
  kept.position = {};
  if (diagnostic.severity != Severity::Note)
    reports.push_back({std::move(kept), {}});
  else if (!reports.empty())
    reports.back().notes.push_back(std::move(kept));
}

bool Analysis::isOutdated() const {
  return llvm::any_of(changeTimes, [](const auto &file) {
    return getChangeTime(file.first) != file.second;
  });
}

StringRef Analysis::getRoot() {
  return getPath({.path = options.compilation.frontend.inputs.front()});
}

StringRef Analysis::getPath(const SourceFile &file) {
  if (!llvm::sys::path::is_absolute(file.path))
    return {};
  auto [entry, isNew] = realPaths.try_emplace(file.path);
  if (isNew)
    entry->second = sources.getIdentity(file.path);
  return entry->second;
}

SmallVector<SourceLoc, 1> Analysis::findLocs(StringRef path, uint32_t offset) {
  SmallVector<SourceLoc, 1> locs;
  for (const SourceFile *file : sources.getFiles())
    if (getPath(*file) == path && offset <= file->text.size())
      locs.push_back(file->start + offset);
  return locs;
}

std::optional<Span> Analysis::getSpan(SourceLoc loc) {
  if (!loc)
    return std::nullopt;
  const SourceFile &file = sources.getFile(loc);
  StringRef path = getPath(file);
  uint32_t offset = SourceRange{file.start, loc}.size();
  if (file.isBuiltin)
    std::tie(path, offset) = Library::get().findOrigin(file, offset);
  if (path.empty())
    return std::nullopt;
  return Span{path.str(), offset, offset + getTokenRange(sources, loc).size()};
}

StringRef Analysis::getWrittenText(SourceLoc loc) {
  const SourceFile &file = sources.getFile(loc);
  std::optional<Span> span = file.isBuiltin ? getSpan(loc) : std::nullopt;
  return span ? Library::get().getText(span->path) : file.text;
}

bool Analysis::isSpelled(SourceLoc loc, StringRef word) {
  if (!loc)
    return false;
  const SourceFile &file = sources.getFile(loc);
  return file.text.substr(SourceRange{file.start, loc}.size())
             .starts_with(word) &&
         getTokenRange(sources, loc).size() == word.size();
}

} // namespace shader::server
