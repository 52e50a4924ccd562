// Inlining is refused before anything is copied that would pass a limit.
// DEFINE: %{fail} = not shader-translate %s -target spirv -o %t -entry
// RUN: %{fail} one 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: %{fail} many 2>&1 | FileCheck %s --check-prefix=MODULE

#define TIMES4(S) S S S S
#define TIMES64(S) TIMES4(TIMES4(TIMES4(S)))

RWStructuredBuffer<float> data;

// MODULE: :[[#@LINE+1]]:{{[0-9]+}}: error: with 'large', inlining grows the program past the limit of 2097152 operations
[ForceInline] float large(float x) {
  [ForceUnroll] for (int i = 0; i < 2048; i++)
    x = cos(sin(x));
  return x;
}

[numthreads(1, 1, 1)]
// FUNCTION: :[[#@LINE+1]]:{{[0-9]+}}: error: inlining grows 'one' past the limit of 1048576 operations
void one() { TIMES4(TIMES64(data[0] = large(data[0]);)) }

[noinline] void part<let N : int>() {
  TIMES64(data[N] = large(data[N]);)
  if (N > 0)
    part<N - 1>();
}

[numthreads(1, 1, 1)]
void many() { part<8>(); }
