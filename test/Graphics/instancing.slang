// Per-instance attributes, one of them a matrix.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Vertex { float3 position : POSITION; float2 uv : TEXCOORD0; };
struct Instance { float4x4 transform : TRANSFORM; float3 spin : TEXCOORD1; int layer : TEXCOORD2; };

uniform float4x4 viewProjection;
uniform float time;
Texture2DArray rocks;
SamplerState repeating;

struct Surface { float4 position : SV_Position; float2 uv : TEXCOORD0; int layer : TEXCOORD1; };

[shader("vertex")]
Surface vertexMain(Vertex vertex, Instance instance)
{
    float s = sin(instance.spin.x + time), c = cos(instance.spin.x + time);
    float3x3 rotation;
    rotation[0] = float3(c, s, 0.0);
    rotation[1] = float3(-s, c, 0.0);
    rotation[2] = float3(0.0, 0.0, 1.0);
    float4 world = mul(instance.transform, float4(mul(vertex.position, rotation), 1));
    return { mul(viewProjection, world), vertex.uv, instance.layer };
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    return rocks.Sample(repeating, float3(input.uv, input.layer));
}

// CHECK: vertex: in 0, in 1, in 2, in 6, in 7, out 0, out 1, uniform 0.0 {0r16 64}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, in 0, in 1 flat, out 0
// CHECK-NEXT: viewProjection 0+64
// CHECK-NEXT: time 64+4
// CHECK-NEXT: rocks descriptorTableSlot:1
// CHECK-NEXT: repeating descriptorTableSlot:2
