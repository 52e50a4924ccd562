// Float atomics on each kind of place. HLSL keeps those floats in words, and
// shader-run still reads and writes them as floats.
// RUN: %run %s -target %{all} scalars=1.5,2 vectors=1,2 cells=0.5,7,1,2,3,4 counters=1,8 \
// RUN:   -expect scalars=9.5,8 -expect vectors=1,18 -expect cells=4.5,7,1,34,3,5 -expect counters=2.5,0
// RUN: shader-translate %s -target hlsl -entry main -profile cs_5_0 \
// RUN:   | FileCheck %s --implicit-check-not=FloatBitwise

// CHECK-DAG: uint value_asuint;
// CHECK-DAG: uint2 value_asuint;
// CHECK-DAG: uint weight_asuint;
// CHECK-DAG: uint parts_asuint[3];
// CHECK-DAG: float plain;
// CHECK-DAG: groupshared uint total;

struct Cell {
  float weight;
  int id;
  float parts[3];
  float plain;
}

RWStructuredBuffer<float> scalars;
RWStructuredBuffer<float2> vectors;
RWStructuredBuffer<Cell> cells;
RWStructuredBuffer<Atomic<float>> counters;
groupshared float total;

[numthreads(16, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  if (thread == 0)
    total = 0;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(scalars[0], 0.5);
  InterlockedAdd(vectors[0].y, 1.0);
  InterlockedAdd(cells[0].weight, 0.25);
  InterlockedAdd(cells[0].parts[1], 2.0);
  InterlockedAdd(total, 0.5);
  counters[1].sub(0.5);
  AllMemoryBarrierWithGroupSync();
  if (thread != 0)
    return;

  scalars[1] = total;
  Cell cell = cells[0];
  cell.plain += counters[0].exchange(2.5);
  cells[0] = cell;
}
