// The identifiers of the options in Options.td, and their interpretation.

#ifndef SHADERDIALECT_LIB_DRIVER_OPTIONIDS_H
#define SHADERDIALECT_LIB_DRIVER_OPTIONIDS_H

#include "ShaderDialect/Driver/Arguments.h"
#include "ShaderDialect/Driver/Options.h"

namespace shader {

enum OptionID : unsigned {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// Applies an option of CompileOptions.td to `compilation`.
llvm::Error applyCompileOption(const llvm::opt::Arg &argument,
                               Compilation &compilation);

} // namespace shader

#endif // SHADERDIALECT_LIB_DRIVER_OPTIONIDS_H
