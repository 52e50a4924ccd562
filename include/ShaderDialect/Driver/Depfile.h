// Tells a build tool which files a compilation read.

#ifndef SHADERDIALECT_DRIVER_DEPFILE_H
#define SHADERDIALECT_DRIVER_DEPFILE_H

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace shader {

/// A Make rule that says that `outputs` depend on `inputs`.
std::string formatDepfile(llvm::ArrayRef<std::string> outputs,
                          llvm::ArrayRef<std::string> inputs);

} // namespace shader

#endif // SHADERDIALECT_DRIVER_DEPFILE_H
