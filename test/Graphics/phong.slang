// A textured mesh with one light and a bias on the level of detail.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Vertex { float3 position; float2 uv; float3 normal; };

struct Surface
{
    float4 position : SV_Position;
    float2 uv;
    float bias;
    float3 normal;
    float3 toEye;
    float3 toLight;
};

cbuffer Camera : register(b0)
{
    float4x4 projection;
    float4x4 modelView;
    float3 eye;
    float lodBias;
};
Texture2D colorMap : register(t1);
SamplerState colorSampler : register(s1);

[shader("vertex")]
Surface vertexMain(Vertex input)
{
    float4 world = mul(modelView, float4(input.position, 1));
    Surface output;
    output.position = mul(projection, world);
    output.uv = input.uv;
    output.bias = lodBias;
    output.normal = mul((float3x3)modelView, input.normal);
    output.toLight = -world.xyz;
    output.toEye = eye - world.xyz;
    return output;
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    float4 color = colorMap.SampleBias(colorSampler, input.uv, input.bias);
    float3 N = normalize(input.normal), L = normalize(input.toLight);
    float specular = pow(max(dot(reflect(-L, N), normalize(input.toEye)), 0.0), 16.0) * color.a;
    return float4(max(dot(N, L), 0.0) * color.rgb + specular, 1.0);
}

// CHECK: vertex: in 0, in 1, in 2, out 0, out 1, out 2, out 3, out 4, uniform 0.0 {0r16 64r16 128 140}
// CHECK-NEXT: fragment: handle 0.1, handle 0.1, in 0, in 1, in 2, in 3, in 4, out 0
// CHECK-NEXT: Camera descriptorTableSlot:0 {projection 0+64, modelView 64+64, eye 128+12, lodBias 140+4}
// CHECK-NEXT: colorMap descriptorTableSlot:1
// CHECK-NEXT: colorSampler descriptorTableSlot:1
