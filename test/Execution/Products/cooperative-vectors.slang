// With `--param targets=ptx`, these run on tensor cores.

// DEFINE: %{train} = %run %s @%S/Inputs/network.job weights=zeros:40000 gradients=zeros:40000 \
// DEFINE:   -expect report=0,1,1

// RUN: %{train}
// RUN: %{train} -DWIDTHS=12,40,6 -DRETURNS

// RUN: shader-translate %s -entry main -target ptx -DRETURNS -dump-ir -o %t.ptx 2>&1 | FileCheck %s
// CHECK: IR Dump After RaiseProducts
// CHECK-COUNT-2: add_outer_product
// CHECK: IR Dump After
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// PTX: mma.sync

#define REAL half
#define HALVES CoopVecComponentType.Float16
#define FLOATS CoopVecComponentType.Float32
#define BY_ROWS CoopVecMatrixLayout.RowMajor

RWByteAddressBuffer weights, gradients;

float getWeight(int i) { return weights.Load<half>(2 * i); }
void setWeight(int i, float value) { weights.Store(2 * i, half(value)); }
float getGradient(int i) { return gradients.Load<float>(4 * i); }

[ForceInline] CoopVec<T, N> toVector<T : __BuiltinFloatingPointType, let N : int>(half x[N]) {
  CoopVec<T, N> v = {};
  [ForceUnroll] for (int i = 0; i < N; ++i)
    v[i] = T(x[i]);
  return v;
}

[ForceInline] half[N] toArray<let N : int>(CoopVec<half, N> v) {
  half x[N];
  [ForceUnroll] for (int i = 0; i < N; ++i)
    x[i] = v[i];
  return x;
}

[BackwardDerivative(layerBackward)] [ForceInline]
half[M] layer<let M : int, let N : int>(int offset, half x[N]) {
  return toArray(coopVecMatMulAdd<half, M>(toVector<half>(x), HALVES, weights, 2 * offset, HALVES, weights,
                                           2 * (offset + M * N), HALVES, BY_ROWS, false, 2 * N));
}

[ForceInline]
void layerBackward<let M : int, let N : int>(int offset, inout DifferentialPair<half[N]> x, half slope[M]) {
  let dy = toVector<half>(slope);
  coopVecOuterProductAccumulate(dy, toVector<half>(x.p), gradients, 4 * offset, 4 * N, BY_ROWS, FLOATS);
  coopVecReduceSumAccumulate(toVector<float>(slope), gradients, 4 * (offset + M * N));
  x = diffPair(x.p, toArray(coopVecMatMul<half, N>(dy, HALVES, weights, 2 * offset, HALVES, BY_ROWS,
                                                   true, 2 * N)));
}

#include "Inputs/network.slangh"
