// Copies the library's files to disk, since every editor can open a file there.

#include "Library.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace shader::server {

Library &Library::get() {
  static Library library;
  return library;
}

Library::Library() {
  uint64_t hash = 0;
  for (StringRef text : llvm::make_second_range(texts))
    hash = (31 * hash) + llvm::xxh3_64bits(text);
  folderName = "shader-dialect-stdlib-" + llvm::utohexstr(hash);
}

std::pair<StringRef, uint32_t> Library::findOrigin(const SourceFile &file,
                                                   uint32_t offset) {
  LibrarySources::Origin origin = sources.findOrigin(file, offset);
  return {origin.path, origin.offset};
}

static llvm::Error writeReadOnly(StringRef path, StringRef text) {
  namespace fs = llvm::sys::fs;
  if (fs::exists(path))
    return llvm::Error::success();
  if (std::error_code error =
          fs::create_directories(llvm::sys::path::parent_path(path)))
    return llvm::createFileError(path, error);
  if (llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
        os << text;
        return llvm::Error::success();
      }))
    return error;
  return llvm::errorCodeToError(fs::setPermissions(path, fs::all_read));
}

llvm::Expected<std::string> Library::getCopy(StringRef path) const {
  llvm::SmallString<128> copy;
  if (!llvm::sys::path::cache_directory(copy))
    return llvm::createStringError(
        "there is no cache folder for the library's sources; set "
        "XDG_CACHE_HOME");
  llvm::sys::path::append(copy, folderName,
                          path.drop_front(LibrarySources::folder.size()));
  if (llvm::Error error = writeReadOnly(copy, getText(path)))
    return error;
  return std::string(copy);
}

} // namespace shader::server
