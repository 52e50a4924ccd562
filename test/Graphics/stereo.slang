// One draw for both eyes.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Eyes { float4x4 projection[2]; float4x4 view[2]; };
ConstantBuffer<Eyes> eyes;

struct Surface { float4 position : SV_Position; float3 color; };

[shader("vertex")]
Surface vertexMain(float3 position, float3 color, uint eye : SV_ViewID)
{
    return { mul(eyes.projection[eye], mul(eyes.view[eye], float4(position, 1))), color };
}

[shader("fragment")]
float4 fragmentMain(Surface input, uint eye : SV_ViewID)
{
    return float4(input.color * (eye == 0 ? float3(1, 0, 0) : float3(0, 1, 1)), 1);
}

// CHECK: vertex: in 0, in 1, out 0, uniform 0.0 {0[64]r16 128[64]r16}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: eyes descriptorTableSlot:0 {projection 0+128, view 128+128}
