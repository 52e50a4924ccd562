// Picks a layer of a shadow map by depth, and a face of a cube for a point light.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Cascades
{
    float4 splits;
    float4x4 viewProjection[4];
    float3 lamp;
    bool tint;
};
ConstantBuffer<Cascades> cascades;
Sampler2DArray sunMap;
TextureCube<float> lampMap;
SamplerComparisonState lampSampler;

struct Surface { float4 position : SV_Position; float3 world; float depth; };

[shader("vertex")]
Surface vertexMain(float3 position) { return { float4(position, 1), position, position.z }; }

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target0
{
    uint layer = 0;
    [unroll]
    for (uint i = 0; i < 3; ++i)
        if (input.depth < cascades.splits[i])
            layer = i + 1;
    float4 at = mul(cascades.viewProjection[layer], float4(input.world, 1.0));
    float3 toLamp = input.world - cascades.lamp;
    float4 color = step(at.z, sunMap.Sample(float3(at.xy, layer)).r) +
                   lampMap.SampleCmp(lampSampler, toLamp, length(toLamp));
    if (cascades.tint)
    {
        switch (layer)
        {
        case 0: color.rgb *= float3(1.0f, 0.25f, 0.25f); break;
        case 1: color.rgb *= float3(0.25f, 1.0f, 0.25f); break;
        default: color.bg *= 0.25f; break;
        }
    }
    return color;
}

// CHECK: vertex: in 0, out 0, out 1
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, handle 0.3, in 0, in 1, out 0, uniform 0.0 {0 16[64]r16 272 284}
// CHECK-NEXT: cascades descriptorTableSlot:0 {splits 0+16, viewProjection 16+256, lamp 272+12, tint 284+4}
// CHECK-NEXT: sunMap descriptorTableSlot:1
// CHECK-NEXT: lampMap descriptorTableSlot:2
// CHECK-NEXT: lampSampler descriptorTableSlot:3
