// Entry points that share a function each read their own built-in variables.
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target spirv-asm | FileCheck %s

// CHECK-COUNT-3: BuiltIn SubgroupLocalInvocationId
// CHECK-NOT:     BuiltIn SubgroupLocalInvocationId
[noinline] uint getLane() { return WaveGetLaneIndex(); }

[shader("vertex")] float4 first() : SV_Position { return getLane(); }
[shader("fragment")] float4 second() : SV_Target { return getLane(); }
[shader("fragment")] float4 third(uint lane : SV_WaveLaneIndex) : SV_Target { return lane + getLane(); }
