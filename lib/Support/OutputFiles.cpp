// Atomic output.

#include "ShaderDialect/Support/OutputFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>

using namespace llvm;
using namespace shader;

static Error cannotWrite(StringRef path, std::error_code code) {
  if (!code)
    return Error::success();
  return createStringError("cannot write '" + path + "': " + code.message());
}

static std::error_code takeError(raw_fd_ostream &stream) {
  std::error_code code = stream.error();
  stream.clear_error();
  return code;
}

/// Whether `path` is a device or a pipe, which must not be renamed over.
static bool isStream(StringRef path) {
  return path == "-" ||
         (sys::fs::exists(path) && !sys::fs::is_regular_file(path));
}

static Error writeStream(const OutputFile &file) {
  std::error_code code;
  raw_fd_ostream stream(file.path, code);
  if (!code)
    (stream << file.contents).flush();
  return cannotWrite(file.path, code ? code : takeError(stream));
}

namespace {
/// Complete files under temporary names. Those that are not committed are
/// removed, even on a signal.
class StagingArea {
public:
  StagingArea() = default;
  StagingArea(const StagingArea &) = delete;
  ~StagingArea();

  /// Stages those of `files` that are not streams.
  Error add(ArrayRef<OutputFile> files);
  Error commit();

private:
  struct File {
    SmallString<128> temporary;
    SmallString<128> destination;
  };

  std::error_code stage(const OutputFile &file);

  SmallVector<File, 4> staged;
};
} // namespace

StagingArea::~StagingArea() {
  for (const File &file : staged) {
    std::ignore = sys::fs::remove(file.temporary);
    sys::DontRemoveFileOnSignal(file.temporary);
  }
}

std::error_code StagingArea::stage(const OutputFile &file) {
  auto &[temporary, destination] = staged.emplace_back();
  // Replace the file that a symbolic link names, not the link.
  if (sys::fs::real_path(file.path, destination))
    destination = file.path;
  // A `%` in the folder must not be taken for part of the pattern, and the
  // file's own name may be too long to add to.
  SmallString<16> name;
  sys::fs::createUniquePath(".%%%%%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  sys::path::append(temporary, sys::path::parent_path(destination), name);
  sys::RemoveFileOnSignal(temporary);
  // A limit on the size of files must fail the write, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);

  std::error_code code;
  raw_fd_ostream stream(temporary, code, sys::fs::CD_CreateNew);
  if (code)
    return code;
  stream << file.contents;
  // A network file system may only report a full disk here.
  stream.close();
  if ((code = takeError(stream)))
    return code;
  ErrorOr<sys::fs::perms> old = sys::fs::getPermissions(destination);
  return old ? sys::fs::setPermissions(temporary, *old) : std::error_code();
}

Error StagingArea::add(ArrayRef<OutputFile> files) {
  for (const OutputFile &file : files)
    if (!isStream(file.path))
      if (Error error = cannotWrite(file.path, stage(file)))
        return error;
  return Error::success();
}

Error StagingArea::commit() {
  for (const auto &[temporary, destination] : staged)
    if (Error error =
            cannotWrite(destination, sys::fs::rename(temporary, destination)))
      return error;
  return Error::success();
}

static Error checkDestinations(ArrayRef<OutputFile> files,
                               ArrayRef<std::string> inputs) {
  for (auto [index, file] : enumerate(files)) {
    if (isStream(file.path))
      continue;
    auto isSame = [&](StringRef other) {
      return other == file.path || sys::fs::equivalent(other, file.path);
    };
    if (any_of(inputs, isSame))
      return createStringError("the output '" + file.path +
                               "' would overwrite an input");
    if (any_of(files.take_front(index),
               [&](const OutputFile &other) { return isSame(other.path); }))
      return createStringError("'" + file.path + "' is named for two outputs");
  }
  return Error::success();
}

Error shader::writeFiles(ArrayRef<OutputFile> files,
                         ArrayRef<std::string> inputs) {
  if (Error error = checkDestinations(files, inputs))
    return error;
  StagingArea staging;
  if (Error error = staging.add(files))
    return error;
  // What goes to a stream cannot be taken back, so it goes as late as it can.
  for (const OutputFile &file : files)
    if (isStream(file.path))
      if (Error error = writeStream(file))
        return error;
  return staging.commit();
}

Error shader::checkWritable(ArrayRef<OutputFile> files) {
  if (Error error = checkDestinations(files, /*inputs=*/{}))
    return error;
  return StagingArea().add(files);
}
