// The number of workgroups, and a clock that keeps its place.
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target spirv-asm | FileCheck %s
// RUN: shader-translate %s -target glsl -o %t.comp && %glslang %t.comp
// RUN: not shader-translate %s -target hlsl 2>&1 | FileCheck %s --check-prefix=HLSL

// CHECK: BuiltIn NumWorkgroups
// CHECK: OpReadClockKHR
// CHECK: OpStore
// CHECK: OpReadClockKHR
// HLSL: error: HLSL has no 'getRealtimeClock'

RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)]
void main()
{
    uint start = getRealtimeClockLow();
    result[0] = WorkgroupCount().x;
    result[1] = getRealtimeClock().x - start;
}
