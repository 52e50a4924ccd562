// Sums are right whether all, some or none of a subgroup's lanes share an address.
// RUN: %run %s sums=zeros:11 -target %{no-hlsl} | FileCheck %s
// The sum needs a profile with subgroup arithmetic, and leave to reorder.
// RUN: shader-translate %s -target hlsl -profile cs_6_0 | grep WaveActiveSum
// RUN: shader-translate %s -target hlsl -profile cs_5_0 | not grep Wave
// RUN: shader-translate %s -target hlsl -profile cs_5_0 -o %t.hlsl -target glsl -profile sm_6_0 -o %t.glsl
// RUN: not grep Wave %t.hlsl && grep subgroupAdd %t.glsl
// RUN: shader-translate %s -target glsl -profile glsl_450 | not grep subgroup
// RUN: shader-translate %s -target glsl -profile glsl_450+subgroup_arithmetic | grep subgroupAdd
// RUN: shader-translate %s -target spirv-asm -fp-mode precise | not grep GroupNonUniform

RWStructuredBuffer<Atomic<float>> sums;

[numthreads(64, 1, 1)]
void main(uint lane : SV_DispatchThreadID)
{
    // CHECK: sums[0] = 2016
    sums[0].add(lane);

    // CHECK-NEXT: sums[1] = 11
    // CHECK-NEXT: sums[2] = 22
    // CHECK-NEXT: sums[3] = 11
    // CHECK-NEXT: sums[4] = 22
    if (lane % 3 == 0)
    {
        uint first = 1 + lane / 32 * 2;
        sums[first].add(1);
        sums[first + 1].add(2);
    }

    // CHECK-NEXT: sums[5] = 0
    // CHECK-NEXT: sums[6] = 21
    // CHECK-NEXT: sums[7] = 42
    sums[5 + lane % 3].add(lane % 3);

    // CHECK-NEXT: sums[8] = 48
    // CHECK-NEXT: sums[9] = 32
    // CHECK-NEXT: sums[10] = 16
    for (uint i = lane % 4; i > 0; i--)
        sums[7 + i].add(1);
}
