// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=ptx --slangir-optimize \
// RUN:   --slangir-lower-stage-io --slangir-reduce-atomics='group-size=8 whole-groups runs' | FileCheck %s

RWStructuredBuffer<Atomic<float>> sums;
StructuredBuffer<float> input;
uniform uint count;

// Eight sums take seven exchanges and one atomic, and nothing is tested.
// CHECK-LABEL: func @line(
// CHECK-NOT: WaveActive
// CHECK-COUNT-7: WaveReadLaneAt
// CHECK-NOT: Wave{{Read|Active}}
// CHECK: slangir.atomic add
// CHECK-NOT: slangir.atomic
[shader("compute"), numthreads(64, 1, 1)]
void line(uint thread : SV_DispatchThreadID) {
  for (uint i = 0; i < 8; i++)
    sums[count + i].add(input[8 * thread + i]);
}

// The factors are exchanged once, before the loop.
// CHECK-LABEL: func @product(
// CHECK-COUNT-4: WaveReadLaneAt
// CHECK: slangir.loop
// CHECK-COUNT-4: WaveReadLaneAt
// CHECK-NOT: WaveReadLaneAt
// CHECK: slangir.atomic add
[shader("compute"), numthreads(64, 1, 1)]
void product(uint thread : SV_DispatchThreadID) {
  for (uint row = 0; row < count; row++) {
    float scale = input[row * 64 + thread];
    [ForceUnroll]
    for (uint column = 0; column < 8; column++)
      sums[row * 8 + column].add(scale * float(thread ^ column));
  }
}

// CHECK-LABEL: func @scatter(
// CHECK: WaveActiveBallot
// CHECK: slangir.loop
// CHECK: WaveReadLaneAt
// CHECK: slangir.atomic add
[shader("compute"), numthreads(64, 1, 1)]
void scatter(uint thread : SV_DispatchThreadID) {
  sums[thread / count].add(input[thread]);
}

// Lanes that left in different iterations may get here together, so `i` is tested.
// CHECK-LABEL: func @leaving(
// CHECK: WaveActiveAllEqual
[shader("compute"), numthreads(64, 1, 1)]
void leaving(uint thread : SV_DispatchThreadID) {
  for (uint i = 0; i < count; i++)
    if (input[thread + i] > 0) {
      sums[i].add(1);
      break;
    }
}

// Where the lanes differ, a quad adds the four sums of each of its lanes in turn.
// CHECK-LABEL: func @quads(
// CHECK: WaveActiveAllEqual
// CHECK: slangir.atomic add
// CHECK: slangir.loop
// CHECK-COUNT-8: WaveReadLaneAt
// CHECK-COUNT-4: slangir.atomic add
[shader("compute"), numthreads(64, 1, 1)]
void quads(uint thread : SV_DispatchThreadID) {
  for (uint i = 0; i < 4; i++)
    sums[thread / count * 4 + i].add(input[4 * thread + i]);
}
