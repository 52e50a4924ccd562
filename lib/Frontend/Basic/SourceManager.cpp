// Reads sources and converts between locations and lines.

#include "ShaderDialect/Frontend/Basic/SourceManager.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace shader::frontend;
using llvm::StringRef;

static std::string normalize(StringRef path) {
  llvm::SmallString<128> result(path);
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

/// Empty if there is no such file. Resolving a path takes a system call for
/// each of its folders, and the files of a program share most of those.
StringRef SourceManager::getRealPath(StringRef path) const {
  namespace sys = llvm::sys;
  auto [known, isNew] = realPaths.try_emplace(path);
  std::string &result = known->second;
  sys::fs::file_status status;
  if (!isNew || sys::fs::status(path, status, /*follow=*/false))
    return result;
  StringRef folder = sys::path::parent_path(path);
  StringRef name = sys::path::filename(path);
  llvm::SmallString<128> real;
  if (!folder.empty() && name != "." && name != ".." &&
      !sys::fs::is_symlink_file(status))
    sys::path::append(real, getRealPath(folder), name);
  else if (sys::fs::real_path(path, real))
    return result;
  return result = real.str();
}

std::string SourceManager::getIdentity(StringRef path) const {
  std::string normal = normalize(path);
  StringRef real = buffers.contains(normal) ? "" : getRealPath(path);
  return real.empty() ? normal : real.str();
}

void SourceManager::addMemoryFile(StringRef path, StringRef text) {
  buffers[normalize(path)] = llvm::MemoryBuffer::getMemBufferCopy(text, path);
}

bool SourceManager::exists(StringRef path) const {
  return buffers.contains(normalize(path)) ||
         llvm::sys::fs::is_regular_file(path);
}

llvm::ErrorOr<const SourceFile *> SourceManager::open(StringRef path) {
  std::string identity = getIdentity(path);
  auto found = buffers.find(identity);
  if (found == buffers.end()) {
    auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
    if (!buffer)
      return buffer.getError();
    found = buffers.try_emplace(identity, std::move(*buffer)).first;
    if (path != "-")
      filesRead.emplace_back(path);
  }
  StringRef text = found->second->getBuffer();
  if (next.getOffset() + text.size() > INT32_MAX)
    return std::make_error_code(std::errc::file_too_large);
  text.consume_front("\xEF\xBB\xBF"); // A UTF-8 byte-order mark.
  return &addText(path == "-" ? "<stdin>" : path, text);
}

const SourceFile &SourceManager::addText(StringRef name, StringRef text,
                                         bool isBuiltin) {
  entries.push_back({{std::string(name), text, next, isBuiltin}, {}});
  // The end of a file has a location too.
  next = next + (text.size() + 1);
  return entries.back().file;
}

const SourceManager::Entry &SourceManager::getEntry(SourceLoc loc) const {
  assert(loc && loc < next && "location belongs to no file");
  if (!lastEntry || loc < lastEntry->file.start ||
      loc > lastEntry->file.start + lastEntry->file.text.size())
    lastEntry = &*std::prev(llvm::partition_point(
        entries, [&](const Entry &entry) { return entry.file.start <= loc; }));
  return *lastEntry;
}

std::vector<const SourceFile *> SourceManager::getFiles() const {
  std::vector<const SourceFile *> files;
  for (const Entry &entry : entries)
    files.push_back(&entry.file);
  return files;
}

const SourceFile &SourceManager::getFile(SourceLoc loc) const {
  return getEntry(loc).file;
}

llvm::ArrayRef<uint32_t> SourceManager::getLineStarts(const Entry &entry) {
  if (!entry.lineStarts.empty())
    return entry.lineStarts;
  entry.lineStarts.push_back(0);
  StringRef text = entry.file.text;
  // A search for one character is several times faster than a loop.
  for (char end : {'\n', '\r'})
    for (size_t at = text.find(end); at != StringRef::npos;
         at = text.find(end, at + 1))
      if (!text.substr(at).starts_with("\r\n"))
        entry.lineStarts.push_back(at + 1);
  if (!llvm::is_sorted(entry.lineStarts))
    llvm::sort(entry.lineStarts);
  return entry.lineStarts;
}

static uint32_t getOffsetInFile(const SourceFile &file, SourceLoc loc) {
  return loc.getOffset() - file.start.getOffset();
}

unsigned SourceManager::getPhysicalLine(SourceLoc loc) const {
  const Entry &entry = getEntry(loc);
  llvm::ArrayRef<uint32_t> starts = getLineStarts(entry);
  return llvm::upper_bound(starts, getOffsetInFile(entry.file, loc)) -
         starts.begin();
}

void SourceManager::addLineDirective(SourceLoc loc, StringRef path,
                                     unsigned line) {
  const Entry &entry = getEntry(loc);
  llvm::ArrayRef<uint32_t> starts = getLineStarts(entry);
  unsigned physical = getPhysicalLine(loc);
  if (physical < starts.size())
    lineDirectives[entry.file.start + starts[physical]] = {
        std::string(path), int64_t{line} - physical - 1};
}

PresumedLoc SourceManager::getPresumedLoc(SourceLoc loc) const {
  if (!loc)
    return {};
  const Entry &entry = getEntry(loc);
  unsigned line = getPhysicalLine(loc);
  unsigned column =
      getOffsetInFile(entry.file, loc) - entry.lineStarts[line - 1] + 1;
  auto after = lineDirectives.upper_bound(loc);
  if (after == lineDirectives.begin() ||
      std::prev(after)->first < entry.file.start)
    return {entry.file.path, line, column};
  const LineDirective &directive = std::prev(after)->second;
  return {directive.path, static_cast<unsigned>(line + directive.shift),
          column};
}

SourceLoc SourceManager::find(const PresumedLoc &position) const {
  auto tryLine = [&](const Entry &entry, int64_t line) -> SourceLoc {
    llvm::ArrayRef<uint32_t> starts = getLineStarts(entry);
    if (line < 1 || line > std::ssize(starts) || position.column == 0)
      return {};
    uint64_t offset = uint64_t{starts[line - 1]} + position.column - 1;
    if (offset > entry.file.text.size())
      return {};
    SourceLoc loc = entry.file.start + offset;
    PresumedLoc actual = getPresumedLoc(loc);
    bool matches = actual.path == position.path && actual.line == position.line;
    return matches ? loc : SourceLoc();
  };
  for (const Entry &entry : entries)
    if (entry.file.path == position.path)
      if (SourceLoc loc = tryLine(entry, position.line))
        return loc;
  for (const auto &[start, directive] : lineDirectives)
    if (directive.path == position.path)
      if (SourceLoc loc =
              tryLine(getEntry(start), position.line - directive.shift))
        return loc;
  return {};
}

StringRef SourceManager::getLineText(SourceLoc loc) const {
  const Entry &entry = getEntry(loc);
  llvm::ArrayRef<uint32_t> starts = getLineStarts(entry);
  unsigned line = getPhysicalLine(loc);
  size_t end = line < starts.size() ? starts[line] : StringRef::npos;
  return entry.file.text.slice(starts[line - 1], end).rtrim("\r\n");
}
