// Lets Ctrl-C end a kernel that runs on the CPU.

#ifndef SHADERDIALECT_PYTHON_NATIVE_INTERRUPT_H
#define SHADERDIALECT_PYTHON_NATIVE_INTERRUPT_H

#include <cstdint>

namespace shader::python {

/// A flag that is clear now, and that the next SIGINT sets. It is null unless
/// that signal will raise `KeyboardInterrupt` in this thread, as the call must
/// otherwise finish.
const volatile uint32_t *watchForInterrupt();

} // namespace shader::python

#endif // SHADERDIALECT_PYTHON_NATIVE_INTERRUPT_H
