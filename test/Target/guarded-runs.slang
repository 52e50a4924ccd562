// Each run of guarded loads is consumed before the next, so that it frees its registers.
// RUN: shader-translate %s -entry main -target ptx -bounds guard -launch-block | FileCheck %s

// CHECK: ld.global
// CHECK: fma.rn
// CHECK: bra
// CHECK: ld.global
// CHECK: fma.rn

StructuredBuffer<float> weights;
RWStructuredBuffer<float> results;

[numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  float sum = 0, x = thread;
  [ForceUnroll] for (int i = 0; i < 96; ++i)
    sum = sum * x + weights[i];
  results[thread] = sum;
}
