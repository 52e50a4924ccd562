// The names that `__intrinsic_asm` may use on PTX and the CPU, with the meanings
// that C and CUDA give them. `slangir-translate-target-code` looks them up here.

#define FLOAT T : __BuiltinFloatingPointType

namespace __cuda {
#include "cuda/bits.slangh"
#include "cuda/math.slangh"
#include "cuda/special-functions.slangh"
#include "cuda/threads.slangh"
}
