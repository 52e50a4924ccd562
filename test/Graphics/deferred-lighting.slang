// Lights a G-buffer from an array of structs.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;

struct Light
{
    float4 position;
    float3 color;
    float radius;

    float3 shade(float3 at, float3 normal)
    {
        float3 toLight = position.xyz - at;
        return color * max(0.0, dot(normal, normalize(toLight))) * radius / (dot(toLight, toLight) + 1.0);
    }
};

struct Lights { Light items[6]; float4 eye; int debugView; };
[[vk::binding(4)]] ConstantBuffer<Lights> lights;
[[vk::binding(1)]] Sampler2D gbuffer[3];

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float4 fragmentMain(ScreenPoint input)
{
    if (lights.debugView > 0)
        return gbuffer[lights.debugView - 1].Sample(input.uv);
    float3 at = gbuffer[0].Sample(input.uv).xyz, normal = gbuffer[1].Sample(input.uv).xyz;
    float3 sum = 0;
    for (int i = 0; i < lights.items.getCount(); ++i)
        sum += lights.items[i].shade(at, normal);
    return float4(sum * gbuffer[2].Sample(input.uv).rgb, 1);
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 0.1, in 0, out 0, uniform 0.4 {0[32] 16[32] 28[32] 192 208}
// CHECK-NEXT: lights descriptorTableSlot:4 {items 0+192 {position 0+16, color 16+12, radius 28+4}, eye 192+16, debugView 208+4}
// CHECK-NEXT: gbuffer descriptorTableSlot:1
