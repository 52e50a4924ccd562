// Keeps the faults of old versions of lavapipe from giving wrong numbers.

#ifndef SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LAVAPIPE_H
#define SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LAVAPIPE_H

#include "Log.h"

namespace shader::runtime {

/// Makes the entry point whose function is `entry` set `LogLoopWasCut` if the
/// driver has ended one of its loops early.
void detectCutLoops(Editor &editor, LogVariable &log, uint32_t entry);

/// Builds every rounding of a `double` from `floor`, which the driver gets
/// right.
void mendDoubleRounding(Editor &editor);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_INSTRUMENT_LAVAPIPE_H
