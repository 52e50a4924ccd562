// Image-based lighting from cube maps and a table in an imported module.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.microfacet;

struct Grading { float exposure; float gamma; };
ConstantBuffer<Grading> grading;
SamplerCube irradiance;
SamplerCube prefiltered;
Sampler2D albedoMap;
Sampler2D normalMap;
Sampler2D<float2> roughMetalMap;

struct Surface { float4 position : SV_Position; float3 toEye; float3 normal; float2 uv; float4 tangent; };

[shader("vertex")]
Surface vertexMain(float3 position, float3 normal, float2 uv, float4 tangent, uniform float4x4 transform)
{
    return { mul(transform, float4(position, 1)), -position, normal, uv, tangent };
}

float3 reflection(SamplerCube map, float3 direction, float roughness)
{
    uint width, height, levels;
    map.GetDimensions(0, width, height, levels);
    float level = roughness * (levels - 1);
    return lerp(map.SampleLevel(direction, floor(level)).rgb, map.SampleLevel(direction, ceil(level)).rgb, frac(level));
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    float3 T = normalize(input.tangent.xyz);
    float3x3 frame = transpose(float3x3(T, cross(input.normal, T) * input.tangent.w, input.normal));
    float3 N = normalize(mul(frame, normalMap.Sample(input.uv).xyz * 2.0 - 1.0));
    float3 V = normalize(input.toEye);
    float2 roughMetal = roughMetalMap.Sample(input.uv);
    float3 albedo = pow(albedoMap.Sample(input.uv).rgb, 2.2);
    float2 terms = splitSumTable.Sample(float2(max(dot(N, V), 0), roughMetal.x)).rg;
    float3 F = fresnel(max(dot(N, V), 0), lerp(0.04, albedo, roughMetal.y));
    float3 color = (1 - F) * irradiance.Sample(N).rgb * albedo +
                   reflection(prefiltered, reflect(-V, N), roughMetal.x) * (F * terms.x + terms.y);
    return float4(pow(1 - exp(-color * grading.exposure), 1 / grading.gamma), 1);
}

// CHECK: vertex: in 0, in 1, in 2, in 3, out 0, out 1, out 2, out 3, push {0r16}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, handle 0.3, handle 0.4, handle 0.5, handle 3.0, in 0, in 1, in 2, in 3, out 0, uniform 0.0 {0 4}
// CHECK-NEXT: grading descriptorTableSlot:0 {exposure 0+4, gamma 4+4}
// CHECK-NEXT: irradiance descriptorTableSlot:1
// CHECK-NEXT: prefiltered descriptorTableSlot:2
// CHECK-NEXT: albedoMap descriptorTableSlot:3
// CHECK-NEXT: normalMap descriptorTableSlot:4
// CHECK-NEXT: roughMetalMap descriptorTableSlot:5
// CHECK-NEXT: splitSumTable descriptorTableSlot:3.0
// CHECK-NEXT: transform 0+64
