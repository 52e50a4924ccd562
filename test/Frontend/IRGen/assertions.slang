// A `static_assert` outside a function is never passed over.
// RUN: shader-translate %s -entry main -target spirv-asm -DSIZE=8
// RUN: not shader-translate %s -entry main -target spirv-asm -DSIZE=5 2>&1 | FileCheck %s
// RUN: not shader-translate %s -DSIZE=8 -DGENERIC 2>&1 | FileCheck %s --check-prefix=GENERIC

// The checker does not know the size of a struct with padding.
struct Padded { uint8_t tag; float value; }
// CHECK: [[@LINE+1]]:1: error: static assertion failed: the host's size
static_assert(sizeof(Padded) == SIZE, "the host's size");

#ifdef GENERIC
// GENERIC: [[@LINE+1]]:22: error: a 'static_assert' on generic parameters must stand in a function
struct Ring<int N> { static_assert(N > 0, "not empty"); }
uniform int count;
// GENERIC: [[@LINE+1]]:1: error: this must be a compile-time constant
static_assert(count > 0, "not empty");
#endif

[numthreads(1, 1, 1)]
void main() {}
