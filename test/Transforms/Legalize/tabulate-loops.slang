// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=ptx --slangir-optimize \
// RUN:   --slangir-lower-stage-io --slangir-reduce-atomics='group-size=8 whole-groups runs' \
// RUN:   --slangir-tabulate-loops | FileCheck %s

RWStructuredBuffer<Atomic<float>> sums;
StructuredBuffer<float> input;
RWStructuredBuffer<float> changing;
uniform uint count;

[ForceInline]
float activate(float x) { return exp(x) * sin(x) + cos(x) * sqrt(x); }

// A loop and its reverse share one column, which is filled within bounds.
// CHECK: "loopTable" workgroup : !slangir.array<ui32, 100>
// CHECK-NEXT: func @both(
// CHECK: slangir.buffer_length
// CHECK: slangir.if
// CHECK-NEXT: slangir.load
// CHECK: intrinsic sin
// CHECK: slangir.store
// CHECK: GroupMemoryBarrierWithGroupSync
// CHECK-NOT: intrinsic sin
// CHECK: slangir.return
[shader("compute"), numthreads(64, 1, 1)]
void both(uint thread : SV_DispatchThreadID) {
  float x = thread;
  for (uint i = 0; i < 100; i++)
    x *= activate(input[thread / 64 * 100 + i]);
  for (uint i = 100; i > 0; i--)
    x += activate(input[thread / 64 * 100 + (i - 1)]);
  sums[0].add(x);
}

// The divisor and the factors become one column.
// CHECK: "loopTable" workgroup : !slangir.array<ui32, 32>
// CHECK-NEXT: func @factors(
// CHECK: GroupMemoryBarrierWithGroupSync
// CHECK: slangir.loop
// CHECK-NOT: slangir.div
// CHECK: slangir.mul
// CHECK-NOT: slangir.{{mul|div}}
// CHECK: slangir.continue
[shader("compute"), numthreads(64, 1, 1)]
void factors(uint thread : SV_DispatchThreadID) {
  float x = thread;
  for (uint i = 0; i < 32; i++)
    x = 1 + x / activate(input[i]) * input[i + 32] * 3;
  sums[0].add(x);
}

// CHECK-NOT: {{loopTable|GroupMemoryBarrier}}
// CHECK: func @leftAlone(
// CHECK-NOT: {{loopTable|GroupMemoryBarrier}}
[shader("compute"), numthreads(64, 1, 1)]
void leftAlone(uint thread : SV_DispatchThreadID) {
  float x = thread;
  // Only a part of the workgroup shares these.
  for (uint i = 0; i < 32; i++)
    x *= activate(input[thread / 32 + i]);
  for (uint i = 0; i < 32; i++)
    x *= activate(input[WaveReadLaneFirst(thread) + i]);
  for (uint i = 0; i < 32; i++)
    x *= activate(changing[i]);
  // No bound, and one that is too large.
  for (uint i = 0; i < count; i++)
    x *= activate(input[i]);
  for (uint i = 0; i < 1000; i++)
    x *= activate(input[i]);
  // Too little to gain.
  for (uint i = 0; i < 32; i++)
    x *= input[i];
  sums[0].add(x);
}
