// What the runtime passes to a kernel that it compiled for CUDA or the CPU.
//
// One block of bytes holds a `LaunchHeader`, the module's parameters and then
// the entry point's, each starting at a multiple of `launchBlockAlignment`. A
// CUDA kernel takes the block by value, so launches share no state.

#ifndef SHADERDIALECT_SUPPORT_LAUNCHBLOCK_H
#define SHADERDIALECT_SUPPORT_LAUNCHBLOCK_H

#include <cstdint>

namespace shader {

inline constexpr uint64_t launchBlockAlignment = 16;
/// A CUDA kernel takes a larger block by its address in the device's memory.
inline constexpr uint64_t largestBlockByValue = 4096;

/// The first fault of a kernel that reports them. The host clears it before the
/// launch, and reads it afterwards.
struct Fault {
  enum class Kind : uint32_t { OutOfBounds, LoopOverrun };

  /// The address, on the device, of text such as `a.slang:3:14`. It is zero if
  /// nothing went wrong.
  uint64_t location;
  uint32_t locationLength;
  Kind kind;
  /// The index and the number of elements, or the loop's `[MaxIters]`.
  int64_t index;
  uint64_t limit;
};

struct alignas(launchBlockAlignment) LaunchHeader {
  /// In the device's memory. Only a kernel that reports faults uses it.
  Fault *fault;
  /// Only the CPU uses the rest. `print` takes C's format and arguments.
  int (*print)(void *context, const char *format, ...);
  void *printContext;
  /// Becomes nonzero when the host wants long loops to end early.
  const volatile uint32_t *cancelled;
  uint32_t groupCount[3];
};

/// A CPU kernel runs the workgroups from `first` up to `last`, counted with x
/// changing fastest. It has the entry point's name after `cpuKernelPrefix`, and
/// keeps all its variables on the stack.
using CPUKernel = void(const LaunchHeader *block, uint64_t first,
                       uint64_t last);
inline constexpr char cpuKernelPrefix[] = "slang_";

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_LAUNCHBLOCK_H
