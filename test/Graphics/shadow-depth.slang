// The depth pass of cascaded shadows, which cuts out leaves.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

#define CASCADES 4

struct Draw { float4 origin; uint cascade; };
[[vk::push_constant]] Draw draw;

struct Cascades { float4x4 viewProjection[CASCADES]; };
[[vk::binding(3)]] ConstantBuffer<Cascades> cascades;
[[vk::binding(0, 1)]] Sampler2D colorMap;

[shader("vertex")]
void vertexMain(float3 position : POSITION, inout float2 uv : TEXCOORD, out float4 clip : SV_Position)
{
    uv.y = 1 - uv.y;
    clip = mul(cascades.viewProjection[draw.cascade], float4(position + draw.origin.xyz, 1.0));
}

[shader("fragment")]
void fragmentMain(float2 uv : TEXCOORD)
{
    clip(colorMap.Sample(uv).a - 0.5);
}

// CHECK: vertex: in 0, in 1, out 0, push {0 16}, uniform 0.3 {0[64]r16}
// CHECK-NEXT: fragment: handle 1.0, in 0
// CHECK-NEXT: draw pushConstantBuffer:0 {origin 0+16, cascade 16+4}
// CHECK-NEXT: cascades descriptorTableSlot:3 {viewProjection 0+256}
// CHECK-NEXT: colorMap descriptorTableSlot:1.0
