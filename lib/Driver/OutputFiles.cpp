// Atomic output, and depfiles.

#include "ShaderDialect/Driver/OutputFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shader;

static Error cannotWrite(StringRef path, std::error_code code) {
  if (!code)
    return Error::success();
  return createStringError("cannot write '" + path + "': " + code.message());
}

static std::error_code write(raw_fd_ostream &stream, StringRef contents) {
  stream << contents;
  stream.flush();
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
  return cannotWrite(file.path, code ? code : write(stream, file.contents));
}

namespace {
/// A complete file under a temporary name.
struct StagedFile {
  SmallString<128> temporary;
  SmallString<128> destination;
};
} // namespace

static std::error_code stage(const OutputFile &file, StagedFile &staged) {
  // Replace the file that a symbolic link names, not the link.
  if (sys::fs::real_path(file.path, staged.destination))
    staged.destination = file.path;
  // A `%` in the path itself must not be taken for part of the pattern.
  SmallString<16> suffix;
  sys::fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  staged.temporary = {staged.destination, suffix};
  std::error_code code;
  raw_fd_ostream stream(staged.temporary, code, sys::fs::CD_CreateNew);
  return code ? code : write(stream, file.contents);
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
  SmallVector<StagedFile, 4> staged;
  llvm::scope_exit removeTemporaries([&] {
    for (const StagedFile &file : staged)
      std::ignore = sys::fs::remove(file.temporary);
  });
  for (const OutputFile &file : files)
    if (!isStream(file.path))
      if (Error error =
              cannotWrite(file.path, stage(file, staged.emplace_back())))
        return error;
  // What goes to a stream cannot be taken back, so it goes as late as it can.
  for (const OutputFile &file : files)
    if (isStream(file.path))
      if (Error error = writeStream(file))
        return error;
  for (; !staged.empty(); staged.pop_back()) {
    const auto &[temporary, destination] = staged.back();
    if (Error error =
            cannotWrite(destination, sys::fs::rename(temporary, destination)))
      return error;
  }
  return Error::success();
}

/// Escapes `path` by the rules that Make and Ninja share.
static void printMakePath(raw_ostream &os, StringRef path) {
  size_t backslashes = 0;
  for (char c : path) {
    if (StringRef(" \t#:").contains(c))
      os << std::string(backslashes + 1, '\\');
    else if (c == '$')
      os << '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    // Make has no spelling for a line break in a name.
    os << (c == '\n' ? '?' : c);
  }
}

std::string shader::formatDepfile(ArrayRef<std::string> outputs,
                                  ArrayRef<std::string> inputs) {
  std::string text;
  raw_string_ostream os(text);
  for (const std::string &output : outputs) {
    printMakePath(os, output);
    os << ':';
    for (const std::string &input : inputs)
      printMakePath(os << ' ', input);
    os << '\n';
  }
  return text;
}
