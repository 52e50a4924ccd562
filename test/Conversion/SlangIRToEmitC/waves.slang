// RUN: shader-translate %s -target hlsl | FileCheck %s

struct Ids { uint flat : SV_GroupIndex; };
RWStructuredBuffer<int> results;

// A semantic may stand only once.
// CHECK: void main(Ids ids) {
// CHECK-NEXT: = uint2(ids.flat, 64u);
[shader("compute")] [numthreads(64, 1, 1)]
void main(Ids ids)
{
    // These take only unsigned integers.
    // CHECK: (int)WaveActiveBitAnd((uint)results[0]) >> 1
    results[WaveGetWaveIndex()] = WaveActiveBitAnd(results[0]) >> 1;
}
