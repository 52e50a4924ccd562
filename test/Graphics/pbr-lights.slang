// Direct lighting, with each stage's push constants at their own offsets.
// slangc's reflection ignores them, so the fields' offsets are from its code.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.microfacet;

struct Scene { float4x4 viewProjection; float3 eye; float4 lights[4]; };
ConstantBuffer<Scene> scene;

struct Material
{
    [[vk::offset(12)]] float roughness;
    [[vk::offset(16)]] float metallic;
    [[vk::offset(20)]] float r;
    [[vk::offset(24)]] float g;
    [[vk::offset(28)]] float b;
};
[[vk::push_constant]] ConstantBuffer<Material> material;

struct Surface { float4 position : SV_Position; float3 world; float3 normal; };

[shader("vertex")]
Surface vertexMain(float3 position, float3 normal, uniform float3 origin)
{
    return { mul(scene.viewProjection, float4(position + origin, 1)), position + origin, normal };
}

[shader("fragment")]
float4 fragmentMain(Surface input)
{
    float3 N = normalize(input.normal), V = normalize(scene.eye - input.world);
    float3 base = lerp(0.04, float3(material.r, material.g, material.b), material.metallic);
    float3 sum = (0.0).xxx;
    for (int i = 0; i < 4; i++)
    {
        float3 L = normalize(scene.lights[i].xyz - input.world);
        float cosLight = clamp(dot(N, L), 0.0, 1.0), cosView = saturate(dot(N, V));
        if (cosLight > 0.0)
            sum += distribution(dot(N, normalize(V + L)), material.roughness) * fresnel(cosView, base) *
                   masking(cosLight, cosView, material.roughness) / (4.0 * cosView);
    }
    return float4(pow(sum, float3(0.4545)), 1.0);
}

// CHECK: vertex: in 0, in 1, out 0, out 1, push {0}, uniform 0.0 {0r16 64 80[16]}
// CHECK-NEXT: fragment: in 0, in 1, out 0, push {12 16 20 24 28}, uniform 0.0 {0r16 64 80[16]}
// CHECK-NEXT: scene descriptorTableSlot:0 {viewProjection 0+64, eye 64+12, lights 80+64}
// CHECK-NEXT: material pushConstantBuffer:0 {roughness 12+4, metallic 16+4, r 20+4, g 24+4, b 28+4}
// CHECK-NEXT: splitSumTable descriptorTableSlot:3.0
// CHECK-NEXT: origin 0+12
