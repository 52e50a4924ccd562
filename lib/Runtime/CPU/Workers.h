// The threads that run workgroups. All CPU devices share them, and the child of
// a `fork` starts its own.

#ifndef SHADERDIALECT_LIB_RUNTIME_CPU_WORKERS_H
#define SHADERDIALECT_LIB_RUNTIME_CPU_WORKERS_H

#include "ShaderDialect/Support/LaunchBlock.h"

#include "llvm/Support/Error.h"

namespace shader::runtime {

/// The workgroups of one launch from `first` up to `last`.
struct GroupRange {
  CPUKernel *kernel;
  const LaunchHeader *block;
  uint64_t stackSize;
  uint64_t first;
  uint64_t last;
};

/// How many threads share a launch: `SHADER_DIALECT_THREADS`, or else the cores
/// that this process may use.
unsigned getNumThreads();

/// Whether the calling thread can run a kernel that needs `stackSize` bytes.
bool hasStackFor(uint64_t stackSize);

/// Returns when all of `groups` have run, or their launch is cancelled. The
/// calling thread takes part if its stack allows.
llvm::Error runOnAllCores(const GroupRange &groups);

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_CPU_WORKERS_H
