// Keeps each document's analysis current, and finds and reads other files.

#include "Workspace.h"

#include "Library.h"
#include "Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace shader::server {

static bool isHeader(StringRef path) {
  return llvm::is_contained({".slangh", ".hlsli", ".h", ".inc", ".inl"},
                            llvm::sys::path::extension(path));
}

static bool isShader(StringRef path) {
  return llvm::is_contained({".slang", ".slangh", ".hlsl", ".hlsli"},
                            llvm::sys::path::extension(path));
}

std::string Workspace::getPath(StringRef uri) const {
  if (std::optional<lsp::URIForFile> file =
          llvm::expectedToOptional(lsp::URIForFile::fromURI(uri)))
    return getRealPath(file->file());
  std::string name = uri.str();
  llvm::replace(name, '/', '_');
  StringRef folder = settings.workspaceFolders.empty()
                         ? StringRef()
                         : settings.workspaceFolders.front();
  return getRealPath((folder + "/" + name).str());
}

Document *Workspace::find(StringRef path) {
  auto found = documents.find(path);
  return found == documents.end() ? nullptr : &found->second;
}

void Workspace::open(StringRef uri) {
  std::string path = getPath(uri);
  documents[path] = {uri.str(), path, Text()};
}

void Workspace::close(StringRef path) {
  documents.erase(path.str());
  invalidate(path);
}

static void forgetAnalysis(Document &document) {
  document.analysis.reset();
  document.isPublished = false;
}

void Workspace::invalidate(StringRef path) {
  for (Document &document : llvm::make_second_range(documents)) {
    // An error may be that this very file was missing.
    Analysis *analysis = document.analysis.get();
    if (!analysis || document.path == path || analysis->reads(path) ||
        analysis->diags.hasErrors() || analysis->isOutdated())
      forgetAnalysis(document);
  }
}

void Workspace::invalidateAll() {
  for (Document &document : llvm::make_second_range(documents)) {
    forgetAnalysis(document);
    document.root.clear();
  }
}

StringRef Workspace::getRoot(Document &document) {
  if (document.root.empty())
    document.root = findRoot(document.path);
  return document.root;
}

Analysis &Workspace::getAnalysis(Document &document) {
  if (document.analysis && !document.analysis->isOutdated())
    return *document.analysis;
  forgetAnalysis(document);
  document.analysis = analyze(getRoot(document));
  // The root may have ceased to include it.
  if (!document.analysis->reads(document.path)) {
    document.root.clear();
    document.analysis = analyze(getRoot(document));
  }
  return *document.analysis;
}

bool Workspace::isFragment(StringRef path) const {
  if (isHeader(path))
    return true;
  std::optional<Text> text = read(path);
  if (!text || !text->str().contains("implementing"))
    return false;
  Tokens tokens(text->str());
  return llvm::any_of(llvm::seq(tokens.size()), [&](int index) {
    return tokens[index].startsLine && tokens[index].text == "implementing";
  });
}

/// Whether a line of `text` looks as if it includes a file called `stem`.
static bool mayInclude(StringRef text, StringRef stem) {
  return llvm::any_of(llvm::split(text, '\n'), [&](StringRef line) {
    return line.contains("include") && line.contains(stem);
  });
}

std::string Workspace::findOwner(StringRef fragment,
                                 llvm::StringSet<> &visited) {
  // A module's name may have `_` where its file's has `-`.
  StringRef stem = llvm::sys::path::stem(fragment).split('-').first;
  for (const std::string &path : search(stem, fragment)) {
    std::optional<Text> text = read(path);
    if (!text || !mayInclude(text->str(), stem) || !visited.insert(path).second)
      continue;
    std::string root = isFragment(path) ? findOwner(path, visited) : path;
    if (!root.empty() && analyze(root)->reads(fragment))
      return root;
  }
  return {};
}

std::string Workspace::findRoot(StringRef path) {
  llvm::StringSet<> visited{path};
  std::string owner = isFragment(path) ? findOwner(path, visited) : "";
  return owner.empty() ? path.str() : owner;
}

std::unique_ptr<Analysis> Workspace::analyze(StringRef root,
                                             Overlay changes) const {
  for (const auto &[path, document] : documents)
    changes.try_emplace(path, document.text.str());
  return std::make_unique<Analysis>(getFileOptions(settings, root), changes);
}

std::optional<Text> Workspace::read(StringRef path) const {
  if (auto open = documents.find(path); open != documents.end())
    return open->second.text;
  if (Library::owns(path))
    return Text(Library::get().getText(path).str());
  if (!llvm::sys::fs::is_regular_file(path))
    return std::nullopt;
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return std::nullopt;
  // An editor does not count the byte-order mark of a file that it loads.
  return Text(Text((*file)->getBuffer().str()).str().str());
}

Overlay Workspace::apply(std::vector<Edit> edits) const {
  llvm::sort(edits, [](const Edit &lhs, const Edit &rhs) {
    return rhs.span < lhs.span;
  });
  Overlay changed;
  for (const auto &[span, replacement] : edits) {
    auto [file, isNew] = changed.try_emplace(span.path);
    if (isNew)
      file->second = read(span.path).value_or(Text()).str();
    if (span.begin <= file->second.size())
      file->second.replace(span.begin, span.end - span.begin, replacement);
  }
  return changed;
}

/// Passes over hidden folders, and follows no link to a folder.
static void listShaders(StringRef folder, bool descends,
                        std::set<std::string> &paths) {
  namespace fs = llvm::sys::fs;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false),
       end;
       entry != end && !error; entry.increment(error)) {
    StringRef path = entry->path();
    if (isShader(path))
      paths.insert(getRealPath(path));
    else if (descends && entry->type() == fs::file_type::directory_file &&
             !llvm::sys::path::filename(path).starts_with("."))
      listShaders(path, descends, paths);
  }
}

std::vector<std::string> Workspace::search(StringRef text,
                                           StringRef neighbour) const {
  std::set<std::string> onDisk;
  for (const std::string &folder : settings.workspaceFolders)
    listShaders(folder, /*descends=*/true, onDisk);
  StringRef folder = llvm::sys::path::parent_path(neighbour);
  listShaders(folder, /*descends=*/false, onDisk);

  std::vector<std::string> paths;
  llvm::append_range(paths, llvm::make_first_range(documents));
  llvm::copy_if(onDisk, std::back_inserter(paths),
                [&](StringRef path) { return !documents.contains(path); });
  llvm::erase_if(paths, [&](StringRef path) {
    std::optional<Text> contents = read(path);
    return !contents || !contents->str().contains(text) ||
           Library::get().isCopy(path);
  });
  return paths;
}

} // namespace shader::server
