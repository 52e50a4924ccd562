// Displaces a grid, and blends layers through an interface.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

interface ILayer { float3 shade(float2 uv); }

struct Tiled : ILayer
{
    Texture2D map;
    SamplerState sampler;
    float repeats;
    float3 shade(float2 uv) { return map.Sample(sampler, uv * repeats).rgb; }
};

struct Flat : ILayer
{
    float3 color;
    float3 shade(float2 uv) { return color; }
};

struct Blended<A : ILayer, B : ILayer>
{
    A low;
    B high;
    float2 range;
    float3 shade(float2 uv, float height) { return lerp(low.shade(uv), high.shade(uv), smoothstep(range.x, range.y, height)); }
};

Sampler2D<float> heights;
ParameterBlock<Blended<Tiled, Flat>> ground;
static float3 fog = float3(0.47, 0.5, 0.67);

struct Surface { float4 position : SV_Position; float3 at; };

[shader("vertex")]
Surface vertexMain(float2 uv)
{
    float3 at = float3(uv, heights.SampleLevel(uv, 0.0));
    return { float4(at, 1), at };
}

[shader("fragment")]
float4 fragmentMain(Surface input)
{
    return float4(lerp(fog, ground.shade(input.at.xy, input.at.z), exp2(-input.position.z / input.position.w)), 1);
}

// CHECK: vertex: handle 0.0, in 0, out 0
// CHECK-NEXT: fragment: handle 1.1, handle 1.2, in 0, out 0, uniform 1.0 {0 16 32}
// CHECK-NEXT: heights descriptorTableSlot:0
// CHECK-NEXT: ground subElementRegisterSpace:1 {low descriptorTableSlot:1x2 0+16 {map descriptorTableSlot:0, sampler descriptorTableSlot:1, repeats 0+4}, high 16+16 {color 0+12}, range 32+8}
