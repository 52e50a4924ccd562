// DEFINE: %{run} = %run %s @%S/Inputs/network.job weights=zeros:40000 gradients=zeros:40000
// DEFINE: %{train} = %{run} -expect report=0,1,1

// RUN: %{train}
// RUN: %{train} -DBYTES -DTHREADS=8,4,1 -DWIDTHS=13,22,5
// RUN: %{train} -DBY_COLUMNS -DRETURNS -DWIDTHS=12,20,4
// RUN: %{train} -DROLLED -DBRANCHES -DTHREADS=96,1,1
// RUN: %{train} -DMASKED -DWIDTHS=12,20,6
// RUN: %{train} -DMASKED -DUNROLLED -DWIDTHS=12,20,6
// RUN: %{train} -DLOOPS -DWIDTHS=9,28,4
// RUN: %{run} -DFORWARD -DLOOPS -expect report=0,1,0

// The matrix is too large for groupshared memory, and for straight code.
// RUN: %{train} -DWIDTHS=64,66,2 -DRETURNS -DTHREADS=128,1,1

// RUN: shader-translate %s -entry main -target ptx -DRETURNS -dump-ir -o %t.ptx 2>&1 | FileCheck %s
// RUN: shader-translate %s -entry main -target spirv -DMASKED -DUNROLLED -dump-ir -o %t.spv 2>&1 | FileCheck %s
// CHECK: IR Dump After RaiseProducts
// CHECK-COUNT-2: add_outer_product
// CHECK: IR Dump After

#define REAL float

#ifdef BYTES
RWByteAddressBuffer weights, gradients;
[BackwardDerivative(addGradient)] float getWeight(int i) { return weights.Load<float>(4 * i); }
void setWeight(int i, float value) { weights.Store(4 * i, value); }
void addGradient(int i, float slope) { gradients.InterlockedAddF32(4 * i, slope); }
float getGradient(int i) { return gradients.Load<float>(4 * i); }
#else
RWStructuredBuffer<float> weights;
RWStructuredBuffer<Atomic<float>> gradients;
[BackwardDerivative(addGradient)] [PreferRecompute] float getWeight(int i) { return weights[i]; }
void setWeight(int i, float value) { weights[i] = value; }
void addGradient(int i, float slope) { gradients[i].add(slope); }
float getGradient(int i) { return gradients[i].load(); }
#endif

#ifdef ROLLED
#define INNER [loop] for
#else
#define INNER [ForceUnroll] for
#endif

[Differentiable] [ForceInline] float[M] layer<let M : int, let N : int>(int offset, float x[N]) {
  float y[M];
  [ForceUnroll] for (int row = 0; row < M; ++row)
    y[row] = getWeight(offset + M * N + row);
#ifdef BY_COLUMNS
  for (int column = 0; column < N; ++column)
    INNER (int row = 0; row < M; ++row)
#else
#ifdef UNROLLED
  [ForceUnroll]
#endif
  for (int row = 0; row < M; ++row)
    INNER (int column = 0; column < N; ++column)
#endif
      y[row] += getWeight(offset + row * N + column) * x[column];
  return y;
}

#include "Inputs/network.slangh"
