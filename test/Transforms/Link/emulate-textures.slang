// Execution/Library/textures.slang checks the results.

SamplerState smooth;
RWTexture2D<uint> counts;
RWStructuredBuffer<float4> output;

// RUN: shader-translate --import-slang %s -entry count --mlir-print-debuginfo \
// RUN:   | shader-opt --slangir-autodiff=target=cpu --slangir-lower-textures \
// RUN:       --slangir-emulate-textures --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=texel_ref
// CHECK: slangir.func @count
// CHECK: slangir.bitcast {{.*}}slangir.texture{{.*}} ui64
// CHECK-COUNT-2: checkIndex{{.*}}emulate-textures.slang":[[@LINE+4]]:
// CHECK: slangir.if
// CHECK: slangir.atomic add
[numthreads(4, 4, 1)] void count(uint2 at : SV_DispatchThreadID) {
  InterlockedAdd(counts[at], 1);
}

// RUN: not shader-translate %s -entry wide -target cpu -o %t.o 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: :[[@LINE+2]]:{{.*}} error: a texel of 64-bit integers must be one number, and cannot be sampled
[numthreads(1, 1, 1)] void wide(uniform Texture2D<uint64_t> keys) {
  output[0] = float(keys.SampleLevel(smooth, 0.5, 0));
}
