// On CUDA, neighbouring stores become one where they are aligned and in bounds.

// RUN: shader-translate %s -entry main -target ptx -bounds guard | FileCheck %s
// RUN: %run %s -target %{native} values=zeros:14 -dispatch main:1 -expect values=1,2,3,4,5,6,7,8,9,10,11,12,13,14
// RUN: %run %s values=zeros:16 -dispatch twice:1 -expect values=1,2,3,9,5,6,7,13,9,10,11,17,13,14,15,21

RWStructuredBuffer<float> values;

// CHECK: st.global.v4
[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  [ForceUnroll] for (uint i = 4; i > 0; --i)
    values[4 * thread + i - 1] = 4 * thread + i;
}

// A store waits neither past a load of its place, nor past another store to it.
[numthreads(4, 1, 1)]
void twice(uint thread : SV_GroupIndex) {
  uint first = 4 * thread;
  values[first + 3] = 7;
  values[first + 3] = first + 8;
  values[first] = first + 1;
  values[first + 1] = first + 2;
  values[first + 2] = first + 3;
  values[first + 3] += 1;
}
