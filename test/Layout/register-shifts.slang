// Registers become bindings, as they are or shifted by class. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines --check-prefix PLAIN
// RUN: %compile-spirv -fvk-b-shift 10 all -fvk-t-shift 20 all -fvk-s-shift 30 all -fvk-u-shift 40 all -fvk-t-shift 50 1 && %interface | FileCheck %s --match-full-lines --check-prefix ALL
// RUN: %compile-spirv -fvk-t-shift 20 0 && %interface | FileCheck %s --match-full-lines --check-prefix SOME

cbuffer Constants : register(b1) { float scale; }
Texture2D first : register(t2);
Texture2D second;
Texture2D elsewhere : register(t2, space1);
SamplerState sampler : register(s3);
RWStructuredBuffer<float4> result : register(u4);

[shader("compute")]
void computeMain()
{
    result[0] = scale * first.SampleLevel(sampler, 0, 0) + second.Load(0) + elsewhere.Load(0);
}

// PLAIN: compute: handle 0.0, handle 0.2, handle 0.3, handle 1.2, storage 0.4 {0[16]}, uniform 0.1 {0}
// PLAIN-NEXT: Constants descriptorTableSlot:1 {scale 0+4}
// PLAIN-NEXT: first descriptorTableSlot:2
// PLAIN-NEXT: second descriptorTableSlot:0
// PLAIN-NEXT: elsewhere descriptorTableSlot:1.2
// PLAIN-NEXT: sampler descriptorTableSlot:3
// PLAIN-NEXT: result descriptorTableSlot:4

// ALL: compute: handle 0.20, handle 0.22, handle 0.33, handle 1.52, storage 0.44 {0[16]}, uniform 0.11 {0}
// ALL-NEXT: Constants constantBuffer:11 {scale 0+4}
// ALL-NEXT: first shaderResource:22
// ALL-NEXT: second shaderResource:20
// ALL-NEXT: elsewhere shaderResource:1.52
// ALL-NEXT: sampler samplerState:33
// ALL-NEXT: result unorderedAccess:44

// SOME: compute: handle 0.1, handle 0.20, handle 0.21, handle 0.22, storage 0.2 {0[16]}, uniform 0.0 {0}
// SOME-NEXT: Constants descriptorTableSlot:0 {scale 0+4}
// SOME-NEXT: first shaderResource:22
// SOME-NEXT: second shaderResource:20
// SOME-NEXT: elsewhere shaderResource:21
// SOME-NEXT: sampler descriptorTableSlot:1
// SOME-NEXT: result descriptorTableSlot:2
