// RUN: shader-translate -import-slang %s | shader-opt --slangir-autodiff=target=ptx --slangir-optimize \
// RUN:   --slangir-lower-stage-io --slangir-raise-products=tensor-cores -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: shader-opt %t.mlir --slangir-lower-products | FileCheck %s --check-prefix=LOWERED

import neural;

StructuredBuffer<float> weights;
RWStructuredBuffer<float> changing, outputs;
RWStructuredBuffer<Atomic<float>> sums;
StructuredBuffer<float[16]> inputs;
StructuredBuffer<half[16]> halves;
uniform Tensor<float, 1> parameters;
uniform uint offset, pitch;
groupshared float scratch;

#define KERNEL(NAME) [shader("compute"), numthreads(64, 1, 1)] void NAME(uint id : SV_DispatchThreadID)
#define ROWS for (uint row = 0; row < 20; ++row)
#define COLUMNS for (uint column = 0; column < 16; ++column)
#define PRODUCT(LOOPS, WEIGHT)                                                 \
  float x[16] = inputs[id], y[20] = {};                                        \
  LOOPS y[row] += WEIGHT * x[column];                                          \
  ROWS outputs[20 * id + row] = y[row];

// CHECK-LABEL: func @byRows(
// CHECK: matrix_ref {{.*}}array<f32, 16>, 20>>
// CHECK-COUNT-1: :20 = slangir.matrix_product
// CHECK-NOT: matrix_product

// The weights are read once, and a loop takes eight rows at a time.
// LOWERED: "groupMatrices" workgroup : !slangir.array<!float4v, 80>
// LOWERED-LABEL: func @byRows(
// LOWERED: GroupMemoryBarrierWithGroupSync
// LOWERED-NOT: GroupMemoryBarrierWithGroupSync
// LOWERED: intrinsic fma
KERNEL(byRows) { PRODUCT(ROWS COLUMNS, weights[offset + row * pitch + column]) }

// CHECK-LABEL: func @byColumns(
// CHECK-COUNT-1: :20 = slangir.matrix_product
// CHECK-NOT: matrix_product
KERNEL(byColumns) { PRODUCT([loop] COLUMNS [loop] ROWS, weights[row * 16 + column]) }

// CHECK-LABEL: func @unrolled(
// CHECK-COUNT-1: :20 = slangir.matrix_product
// CHECK-NOT: matrix_product
KERNEL(unrolled) { PRODUCT([ForceUnroll] ROWS [ForceUnroll] COLUMNS, changing[column * 20 + row]) }

// CHECK-LABEL: func @outer(
// CHECK: add_outer_product
// CHECK-NOT: slangir.atomic

// Threads that have left take part, and add zeros.
// LOWERED-LABEL: func @outer(
// LOWERED: slangir.global_ref @groupVote
// LOWERED: intrinsic fma
// LOWERED-COUNT-1: slangir.atomic add
// LOWERED-NOT: slangir.atomic add
KERNEL(outer) {
  if (id >= offset)
    return;
  float x[16] = inputs[id];
  ROWS {
    float slope = weights[20 * id + row];
    COLUMNS sums[row * 16 + column].add(slope * x[column]);
  }
}

[Differentiable] half[16] network(Tensor<float, 1> numbers, no_diff half x[16]) {
  return dense<16>(numbers, getDenseSize(16, 32), relu(dense<32>(numbers, 0, x)));
}

// CHECK-LABEL: func @tensorCores(
// CHECK: matrix_product {{.*}} bias {{.*}} {rounded} : ({{.*}}, f16, f16
// CHECK-DAG: matrix_product {{.*}}) {rounded} : ({{.*}}, f16, f16
// CHECK-DAG: add_outer_product {{.*}} bias {{.*}}, f16, f16
// CHECK-DAG: add_outer_product {{.*}} bias {{.*}}, f16, f16
// CHECK-NOT: slangir.atomic

// Lanes exchange the inputs, the seeds and the inputs again, but nothing between
// the layers. Each workgroup does the work of several, and only then adds to the gradient.
// LOWERED-LABEL: func @tensorCores(
// LOWERED: intrinsic getProcessorCount
// LOWERED-COUNT-8: intrinsic WaveReadLaneAt
// LOWERED-NOT: intrinsic WaveReadLaneAt
// LOWERED: intrinsic waveMatrixMultiplyAdd
// LOWERED-COUNT-8: intrinsic WaveReadLaneAt
// LOWERED-NOT: {{WaveReadLaneAt|slangir.atomic}}
// LOWERED: intrinsic waveMatrixMultiplyAdd
// LOWERED-COUNT-8: intrinsic WaveReadLaneAt
// LOWERED-NOT: {{WaveReadLaneAt|slangir.atomic}}
// LOWERED: {{^      }}slangir.continue
// LOWERED-NOT: waveMatrixMultiplyAdd
// LOWERED: slangir.atomic add
// LOWERED-LABEL: func @ownWeights(
KERNEL(tensorCores) {
  bwd_diff(network)(parameters.__specialize(false, true, true), halves[id], halves[id + 1]);
}

// None of the rest has a product, and each keeps its loops.
// CHECK-LABEL: func @ownWeights(
// CHECK-NOT: {{_product|has_products}}
KERNEL(ownWeights) { PRODUCT(ROWS COLUMNS, weights[id + row * 16 + column]) }

KERNEL(written) {
  PRODUCT(ROWS COLUMNS, changing[row * 16 + column])
  changing[id] = 0;
}

KERNEL(observed) {
  float x[16] = inputs[id];
  ROWS COLUMNS sums[row * 16 + column].add(weights[id + row] * x[column]);
  outputs[id] = sums[id].load();
}

KERNEL(uneven) { PRODUCT(ROWS COLUMNS, weights[(row * 16 + column) * (row + column) % 331]) }

KERNEL(ownMemory) { PRODUCT(ROWS COLUMNS, (weights[row * 16 + column] * scratch)) }

[shader("compute"), numthreads(40, 1, 1)]
void partialWarp(uint id : SV_DispatchThreadID) { PRODUCT(ROWS COLUMNS, weights[row * 16 + column]) }
