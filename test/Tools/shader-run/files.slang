// Buffers survive a trip through .npy and .png files.
// RUN: %run %s source=2x1:0,0.2,1,0.4,0.6,0.8 copy=zeros:2x1 \
// RUN:   -save copy=%t.npy -save copy=%t.png
// RUN: %run %s source=%t.npy copy=zeros:2 -expect copy=0,0.2,1,0.4,0.6,0.8
// RUN: %run %s source=%t.png copy=zeros:2 -expect copy=0,0.2,1,0.4,0.6,0.8

// Random values depend on the seed alone.
// RUN: %run %s source=random:2:5:6 copy=zeros:2 -save copy=%t.random.npy
// RUN: %run %s source=random:2:5:6 copy=zeros:2 -expect copy=%t.random.npy
// RUN: not %run %s source=random:2:5:6 copy=zeros:2 -seed 1 \
// RUN:   -expect copy=%t.random.npy 2>&1 | FileCheck %s
// CHECK: error: copy[0] is 5.{{.*}} but should be 5.

StructuredBuffer<float3> source;
RWStructuredBuffer<float3> copy;

[numthreads(2, 1, 1)]
void main(uint i : SV_DispatchThreadID) { copy[i] = source[i]; }
