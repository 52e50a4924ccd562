// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=ptx --slangir-optimize \
// RUN:   --slangir-lower-stage-io --slangir-reduce-atomics='group-size=8 whole-groups runs' -o %t.mlir
// RUN: shader-opt %t.mlir --slangir-sum-in-workgroup | FileCheck %s
// RUN: shader-opt %t.mlir --slangir-sum-in-workgroup=words | FileCheck %s --check-prefix=WORDS

RWStructuredBuffer<Atomic<float>> sums;
StructuredBuffer<float> input;
uniform uint count;

// CHECK: slangir.global @[[POOL:.*]] "groupSums" workgroup : !slangir.array<f32, 1024>
// CHECK-LABEL: func @common(
// CHECK: slangir.buffer_length
// CHECK: GroupMemoryBarrierWithGroupSync
// CHECK-NOT: slangir.return
// CHECK: slangir.global_ref @[[POOL]]
// CHECK: slangir.atomic add
// CHECK: slangir.atomic add
// CHECK: GroupMemoryBarrierWithGroupSync
// CHECK: slangir.atomic add
// CHECK: slangir.return

// WORDS: workgroup : !slangir.array<ui32, 1024>
// WORDS: func @addToGroupSum(
// WORDS: slangir.atomic compare_exchange
// WORDS-LABEL: func @common(
// WORDS: slangir.call @addToGroupSum
[shader("compute"), numthreads(64, 1, 1)]
void common(uint thread : SV_DispatchThreadID) {
  if (thread >= count)
    return;
  sums[count].add(input[thread]);
}

// Only a small buffer would gain, so the pool is small.
// CHECK: workgroup : !slangir.array<f32, 256>
// CHECK-LABEL: func @scatter(
[shader("compute"), numthreads(64, 1, 1)]
void scatter(uint thread : SV_DispatchThreadID) {
  sums[thread / count].add(input[thread]);
}

// CHECK-LABEL: func @ownPlaces(
// CHECK-NOT: workgroup
[shader("compute"), numthreads(64, 1, 1)]
void ownPlaces(uint thread : SV_DispatchThreadID) {
  sums[thread].add(input[thread]);
}

// CHECK-LABEL: func @hasBarrier(
// CHECK-NOT: workgroup
[shader("compute"), numthreads(64, 1, 1)]
void hasBarrier(uint thread : SV_DispatchThreadID) {
  GroupMemoryBarrierWithGroupSync();
  sums[count].add(input[thread]);
}
