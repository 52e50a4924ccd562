// Gives the compiler a stack that does not depend on its caller's.

#ifndef SHADERDIALECT_DRIVER_STACK_H
#define SHADERDIALECT_DRIVER_STACK_H

#include "llvm/Support/ProgramStack.h"

namespace shader {

inline void runOnCompilerStack(llvm::function_ref<void()> work) {
  // Enough for every recursion within Support/Limits.h. Only the pages that are
  // touched take memory.
  constexpr unsigned stackSize = 256 << 20;
  llvm::runOnNewStack(stackSize, work);
}

} // namespace shader

#endif // SHADERDIALECT_DRIVER_STACK_H
