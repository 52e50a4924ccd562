// Writes results so that a failure leaves the old files as they were.

#ifndef SHADERDIALECT_SUPPORT_OUTPUTFILES_H
#define SHADERDIALECT_SUPPORT_OUTPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace shader {

struct OutputFile {
  /// "-" is standard output.
  std::string path;
  std::string contents;
};

/// Writes each file beside its path, and renames them once all are complete.
/// Refuses to overwrite any of `inputs`.
llvm::Error writeFiles(llvm::ArrayRef<OutputFile> files,
                       llvm::ArrayRef<std::string> inputs = {});

/// Fails where `writeFiles` would, but changes nothing.
llvm::Error checkWritable(llvm::ArrayRef<OutputFile> files);

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_OUTPUTFILES_H
