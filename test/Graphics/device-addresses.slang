// Pulls vertices through pointers in the push constants, which HLSL lacks.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl

struct Vertex { float3 position; float u; float3 normal; float v; half4 color; };
struct Instance { float4x4 model; Vertex* vertices; };
struct Draw { float4x4* viewProjection; Instance* instances; };
[[vk::push_constant]] Draw draw;

struct Surface { float4 position : SV_Position; float4 color; };

[shader("vertex")]
Surface vertexMain(uint id : SV_VulkanVertexID, uint index : SV_DrawIndex)
{
    Instance* instance = draw.instances + index;
    Vertex vertex = instance->vertices[id];
    return { mul(*draw.viewProjection, mul(instance.model, float4(vertex.position, 1))), vertex.color };
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target { return input.color; }

// CHECK: vertex: out 0, push {0 8}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: draw pushConstantBuffer:0 {viewProjection 0+8, instances 8+8}
