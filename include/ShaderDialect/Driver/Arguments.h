// Splits a command line by a table of options, for both command-line tools.

#ifndef SHADERDIALECT_DRIVER_ARGUMENTS_H
#define SHADERDIALECT_DRIVER_ARGUMENTS_H

#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

namespace shader {

/// Fails on an unknown option or a missing value. The result points into
/// `arguments`.
llvm::Expected<llvm::opt::InputArgList>
splitArguments(const llvm::opt::OptTable &table,
               llvm::ArrayRef<std::string> arguments);

/// An error that says which `values` the option `argument` takes.
llvm::Error invalidValue(const llvm::opt::Arg &argument, llvm::StringRef value,
                         const llvm::Twine &values);

} // namespace shader

#endif // SHADERDIALECT_DRIVER_ARGUMENTS_H
