// The number of workgroups, and a clock that keeps its place.
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target spirv-asm | FileCheck %s
// RUN: shader-translate %s -target glsl -o %t.comp && %glslang %t.comp
// RUN: not shader-translate %s -target hlsl 2>&1 | FileCheck %s --check-prefix=HLSL
// RUN: shader-translate %s -target hlsl -DCLOCK | FileCheck %s --check-prefix=NVAPI

// CHECK: BuiltIn NumWorkgroups
// CHECK: OpReadClockKHR
// CHECK: OpStore
// CHECK: OpReadClockKHR
// HLSL: error: HLSL has no 'WorkgroupCount'
// NVAPI: #include "nvHLSLExtns.h"
// NVAPI: NvGetSpecial(NV_SPECIALOP_GLOBAL_TIMER_LO)

RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)]
void main()
{
    uint start = getRealtimeClockLow();
#ifndef CLOCK
    result[0] = WorkgroupCount().x;
#endif
    result[1] = getRealtimeClock().x - start;
}
