// Linear-blend skinning and morph targets from storage buffers.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    uint4 joints : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
};

struct Morph { float3 position; float3 normal; };
struct Node { float4x4 model; float morphWeights[8]; uint morphCount; uint vertexCount; };

[[vk::binding(0, 0)]] ConstantBuffer<float4x4> viewProjection;
[[vk::binding(0, 1)]] StructuredBuffer<float4x4> joints;
[[vk::binding(1, 1)]] StructuredBuffer<Morph> morphs;
[[vk::push_constant]] ConstantBuffer<Node> node;

struct Surface { float4 position : SV_Position; float3 normal : NORMAL; };

[shader("vertex")]
Surface vertexMain(Vertex vertex, uint id : SV_VertexID)
{
    for (uint i = 0; i < node.morphCount; ++i)
    {
        Morph morph = morphs[i * node.vertexCount + id];
        vertex.position += node.morphWeights[i] * morph.position;
        vertex.normal += node.morphWeights[i] * morph.normal;
    }
    float4x4 skin = vertex.weights.x * joints[vertex.joints.x] + vertex.weights.y * joints[vertex.joints.y] +
                    vertex.weights.z * joints[vertex.joints.z] + vertex.weights.w * joints[vertex.joints.w];
    float4x4 model = mul(node.model, skin);
    return { mul(viewProjection, mul(model, float4(vertex.position, 1))), mul((float3x3)model, vertex.normal) };
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target { return float4(normalize(input.normal) * 0.5 + 0.5, 1); }

// CHECK: vertex: in 0, in 1, in 2, in 3, out 0, push {0r16 64[4] 96 100}, storage 1.0 {0[64]r16}, storage 1.1 {0[32] 16[32]}, uniform 0.0 {0r16}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: viewProjection descriptorTableSlot:0
// CHECK-NEXT: joints descriptorTableSlot:1.0
// CHECK-NEXT: morphs descriptorTableSlot:1.1 {position 0+12, normal 16+12}
// CHECK-NEXT: node pushConstantBuffer:0 {model 0+64, morphWeights 64+32, morphCount 96+4, vertexCount 100+4}
