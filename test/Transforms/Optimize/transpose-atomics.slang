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

// Five sums take 3 + 2 + 1 exchanges, whichever way their loop counts.
// CHECK-LABEL: func @countdown(
// CHECK-NOT: slangir.loop
// CHECK-COUNT-6: WaveReadLaneAt
// CHECK-NOT: WaveReadLaneAt
// CHECK: slangir.atomic add
// CHECK-NOT: slangir.atomic
[shader("compute"), numthreads(64, 1, 1)]
void countdown(uint thread : SV_DispatchThreadID) {
  for (uint i = 5; i > 0; i--)
    sums[count + i].add(input[8 * thread + i]);
}

// Neighbours leave their branches to be summed together.
// CHECK-LABEL: func @parted(
// CHECK-NOT: WaveActiveSum
// CHECK: slangir.atomic add
// CHECK-NOT: slangir.atomic
[shader("compute"), numthreads(64, 1, 1)]
void parted(uint thread : SV_DispatchThreadID) {
  uint first = count;
  [ForceUnroll]
  for (uint i = 0; i < 4; i++)
    if (input[thread + i] > 0)
      sums[first + i].add(input[thread]);
}

// Places of a lane's own stay in their branches.
// CHECK-LABEL: func @own(
// CHECK-NOT: slangir.if {{.*}} ->
[shader("compute"), numthreads(64, 1, 1)]
void own(uint thread : SV_DispatchThreadID) {
  [ForceUnroll]
  for (uint i = 0; i < 4; i++)
    if (input[thread + i] > 0)
      sums[4 * thread + i].add(input[thread]);
}

// The corners of a cell are one batch, whose address is tested once.
// CHECK-LABEL: func @corners(
// CHECK-NOT: slangir.loop
// CHECK: WaveActiveAllEqual
// CHECK-NOT: {{WaveActiveAllEqual|slangir.loop}}
[shader("compute"), numthreads(64, 1, 1)]
void corners(uint thread : SV_DispatchThreadID) {
  int2 cell = int2(float2(input[thread], input[thread + 64]));
  for (int corner = 0; corner < 4; corner++) {
    int2 at = cell + int2(corner & 1, corner >> 1);
    for (int i = 0; i < 4; i++)
      sums[4 * (16 * at.y + at.x) + i].add(input[thread + corner + i]);
  }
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

// Both a function and its caller sum.
// CHECK-LABEL: func @caller(
// CHECK: WaveActiveSum
// CHECK: slangir.call @callee
[shader("compute"), numthreads(64, 1, 1)]
void caller(uint thread : SV_DispatchThreadID) {
  sums[0].add(input[thread]);
  callee(input[thread + 1]);
}

[noinline]
void callee(float value) { sums[1].add(value); }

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

// CHECK-LABEL: func @callee(
// CHECK: WaveActiveSum
