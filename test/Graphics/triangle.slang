// Vertex colors under a camera.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct VSInput
{
    [[vk::location(0)]] float3 Pos : POSITION0;
    [[vk::location(1)]] float3 Color : COLOR0;
};

struct VSOutput
{
    float4 Pos : SV_POSITION;
    [[vk::location(0)]] float3 Color : COLOR0;
};

struct UBO
{
    float4x4 projection;
    float4x4 model;
    float4x4 view;
};
[[vk::binding(0, 0)]] ConstantBuffer<UBO> ubo;

[shader("vertex")]
VSOutput vertexMain(VSInput input)
{
    VSOutput output = (VSOutput)0;
    output.Color = input.Color;
    output.Pos = mul(ubo.projection, mul(ubo.view, mul(ubo.model, float4(input.Pos.xyz, 1.0))));
    return output;
}

[shader("fragment")]
float4 fragmentMain(VSOutput input)
{
    return float4(input.Color, 1.0);
}

// CHECK: vertex: in 0, in 1, out 0, uniform 0.0 {0r16 64r16 128r16}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: ubo descriptorTableSlot:0 {projection 0+64, model 64+64, view 128+64}
