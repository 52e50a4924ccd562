// RUN: not shader-run %s sums=0 -device llvmpipe 2>&1 | FileCheck %s
// CHECK: error: 'main' needs the Vulkan feature shaderBufferFloat16AtomicAdd, which llvmpipe{{.*}} lacks

RWStructuredBuffer<Atomic<half>> sums;

[numthreads(1, 1, 1)]
void main() { sums[0].add(1); }

// RUN: not shader-run %s -draw vertexMain,shadingRate -device llvmpipe 2>&1 \
// RUN:   | FileCheck %s --check-prefix RATE
// RATE: error: 'shadingRate' needs the Vulkan extension VK_KHR_fragment_shading_rate, which llvmpipe{{.*}} lacks
float4 vertexMain() : SV_Position { return 0; }

float4 shadingRate(uint rate : SV_ShadingRate) : SV_Target { return rate; }

// RUN: not shader-run %s -draw vertexMain,density 2>&1 | FileCheck %s --check-prefix UNKNOWN
// UNKNOWN: error: 'density' needs SPV_EXT_fragment_invocation_density, which the runtime does not support
float4 density(uint count : SV_FragInvocationCount) : SV_Target { return count; }
