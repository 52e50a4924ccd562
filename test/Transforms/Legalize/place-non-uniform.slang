// The mark reaches an index however the value travels, and reaches no other.
// RUN: shader-translate %s -target glsl | FileCheck %s -DMARK=nonuniformEXT
// RUN: shader-translate %s -target hlsl | FileCheck %s -DMARK=NonUniformResourceIndex
// RUN: shader-translate %s -O0 -target hlsl | FileCheck %s -DMARK=NonUniformResourceIndex
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target spirv-asm | FileCheck %s --check-prefix=SPIRV

// SPIRV: OpCapability StorageBufferArrayNonUniformIndexing

StructuredBuffer<uint> passed[4], chosen[4], stored[4], looped[4], whole[4], plain[4];
StructuredBuffer<int> byLane[2];
StructuredBuffer<float> byFrame[2];
uniform bool isOddFrame;
RWStructuredBuffer<uint> output;
static uint saved[2];

// CHECK-DAG: passed[[[MARK]](
[noinline] uint read(uint index) { return passed[index][0]; }
[noinline] uint next(uint index) { return index + 1; }
// CHECK-DAG: whole[[[MARK]](
[noinline] uint readFrom(StructuredBuffer<uint> buffer) { return buffer[0]; }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex, uint group : SV_GroupID) {
  uint marked = NonUniformResourceIndex(lane);
  uint sum = read(marked);
  // CHECK-DAG: chosen[[[MARK]](
  sum += chosen[group > 0 ? next(marked) : 0][0];
  saved[group] = marked;
  // CHECK-DAG: stored[[[MARK]](
  sum += stored[saved[0]][0];
  // CHECK-DAG: looped[[[MARK]](
  for (uint i = 0, at = 0; i < group; ++i, at += marked)
    sum += looped[at][0];
  sum += readFrom(whole[group > 0 ? marked : 1]);
  // A choice between elements becomes an index that the source cannot mark.
  // CHECK-DAG: byLane[[[MARK]](
  sum += (lane > 1 ? byLane[0] : byLane[1])[0];
  // CHECK-DAG: byFrame[{{[^nN]}}
  sum += uint((isOddFrame ? byFrame[0] : byFrame[1])[0]);
  // CHECK-DAG: plain[{{(next\(|t[0-9])}}
  output[lane] = sum + plain[next(group)][0];
}
