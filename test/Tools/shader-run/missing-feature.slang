// RUN: not shader-run %s sums=0 -device llvmpipe 2>&1 | FileCheck %s
// CHECK: error: 'main' needs the Vulkan feature shaderBufferFloat16AtomicAdd, which llvmpipe{{.*}} lacks

RWStructuredBuffer<Atomic<half>> sums;

[numthreads(1, 1, 1)]
void main() { sums[0].add(1); }
