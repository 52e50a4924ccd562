// With `--param targets=ptx`, these run on tensor cores.

// DEFINE: %{run} = %run %s @%S/Inputs/network.job p.values=zeros:40000 p.gradients=zeros:40000
// DEFINE: %{train} = %{run} -expect report=0,1,1

// RUN: %{train} -DWIDTHS=32,48,16 -DTHREADS=128,1,1
// RUN: %{train} -DWIDTHS=13,22,5 -DRETURNS
// RUN: %{train} -DBRANCHES -DTHREADS=96,1,1 -DWIDTHS=24,40,3
// RUN: %{train} -DLOOPS -DTHREADS=8,4,1
// RUN: %{run} -DFORWARD -DLOOPS -expect report=0,1,0

// RUN: shader-translate %s -entry main -target ptx -DRETURNS -dump-ir -o %t.ptx 2>&1 | FileCheck %s
// CHECK: IR Dump After RaiseProducts
// CHECK-COUNT-2: add_outer_product
// CHECK: IR Dump After
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// PTX: mma.sync

import neural;

#define REAL half

uniform DifferentiableBuffer p;

float getWeight(int i) { return p.values[i]; }
void setWeight(int i, float value) { p.values[i] = value; }
float getGradient(int i) { return p.gradients[i]; }

[Differentiable] [ForceInline] half[M] layer<let M : int, let N : int>(int offset, half x[N]) {
  return dense<M>(p, offset, x);
}

#include "Inputs/network.slangh"
