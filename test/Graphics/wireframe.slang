// Edges from barycentric coordinates, over flat normals.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Surface { float4 position : SV_Position; float3 world; };

[shader("vertex")]
Surface vertexMain(float3 position, uniform float4x4 transform)
{
    return { mul(transform, float4(position, 1)), position };
}

[shader("fragment")]
float4 fragmentMain(Surface input, float3 weights : SV_Barycentrics) : SV_Target
{
    float3 normal = normalize(cross(ddx_fine(input.world), ddy_coarse(input.world)));
    float3 inside = smoothstep(0, fwidth(weights) * 1.5, weights);
    return float4(abs(normal) * min(inside.x, min(inside.y, inside.z)), 1);
}

// CHECK: vertex: in 0, out 0, push {0r16}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: transform 0+64
