// A program that needs specializations without end gets one error.
// RUN: not shader-translate %s -entry deep -target spirv -o %t 2>&1 | FileCheck %s --check-prefix=DEEP --implicit-check-not=error:
// RUN: not shader-translate %s -entry wide -target spirv -o %t 2>&1 | FileCheck %s --check-prefix=WIDE --implicit-check-not=error:

struct Box<T> { T value; }

void grow<T>() {
  // DEEP: :[[#@LINE+1]]:{{[0-9]+}}: error: the specializations of 'grow' require each other more than 512 levels deep
  grow<Box<T>>();
}

[numthreads(1, 1, 1)]
// DEEP: :[[#@LINE+1]]:{{[0-9]+}}: note: in 'grow<int>', specialized here (504 more lie between)
void deep() { grow<int>(); }

void branch<let N : int>() {
  if (N < (1 << 28)) {
    // WIDE: error: 'branch' has more than 65536 specializations
    branch<2 * N>();
    branch<2 * N + 1>();
  }
}

[numthreads(1, 1, 1)]
void wide() { branch<1>(); }
