// Makes `printf` print. Drivers ignore NonSemantic.DebugPrintf, so each call is
// rewritten to append its number and its arguments to the log.

#ifndef SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTF_H
#define SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTF_H

#include "Log.h"
#include "PrintFormat.h"

namespace shader::runtime {

/// Appends a format to `formats` for each call; a call logs its index there.
llvm::Error lowerPrintf(Editor &editor, LogVariable &log,
                        std::vector<PrintFormat> &formats);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_PRINTF_H
