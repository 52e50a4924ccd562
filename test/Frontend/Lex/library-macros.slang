// A macro of the command line does not reach a built-in module, which has a `T`
// and an `N` of its own.
// RUN: shader-translate %s -DT=float -DN=3 -entry main -target hlsl | FileCheck %s

import neural;

RWStructuredBuffer<T> values;

// CHECK: = 3.0
[numthreads(1, 1, 1)]
void main() { values[0] = relu(T(N)); }
