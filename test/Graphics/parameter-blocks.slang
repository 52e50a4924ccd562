// A descriptor set for each rate of change.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Camera { float4x4 viewProjection; float3 eye; };
struct Sky { TextureCube map; SamplerState sampler; float strength; };
struct Frame { Camera camera; Sky sky; float time; };

struct Material
{
    float3 tint;
    Texture2D albedo;
    float gloss;
    Texture2D details[2];
    SamplerState sampler;

    float3 evaluate(float2 uv)
    {
        return tint * albedo.Sample(sampler, uv).rgb * details[1].Sample(sampler, uv * 8).r;
    }
};

ParameterBlock<Frame> frame;
ParameterBlock<Material> material;

struct Surface { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : UV; };

[shader("vertex")]
Surface vertexMain(float3 position : POSITION, float3 normal : NORMAL, float2 uv : UV)
{
    return { mul(frame.camera.viewProjection, float4(position + normal * sin(frame.time), 1)), normal, uv };
}

float3 lookUp(Sky sky, float3 direction) { return sky.map.Sample(sky.sampler, direction).rgb * sky.strength; }

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    return float4(material.evaluate(input.uv) + material.gloss * lookUp(frame.sky, input.normal), 1);
}

// CHECK: vertex: in 0, in 1, in 2, out 0, out 1, uniform 0.0 {0r16 64 80 96}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, handle 1.1, handle 1.2, handle 1.3, in 0, in 1, out 0, uniform 0.0 {0r16 64 80 96}, uniform 1.0 {0 12}
// CHECK-NEXT: frame subElementRegisterSpace:0 {camera 0+80 {viewProjection 0+64, eye 64+12}, sky descriptorTableSlot:1x2 80+16 {map descriptorTableSlot:0, sampler descriptorTableSlot:1, strength 0+4}, time 96+4}
// CHECK-NEXT: material subElementRegisterSpace:1 {tint 0+12, albedo descriptorTableSlot:1, gloss 12+4, details descriptorTableSlot:2, sampler descriptorTableSlot:3}
