// Sends each instance to its own layer and viewport.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

StructuredBuffer<float4x4> faces;

struct Surface
{
    float4 position : SV_Position;
    uint layer : SV_RenderTargetArrayIndex;
    uint viewport : SV_ViewportArrayIndex;
    float3 world : WORLD;
};

[shader("vertex")]
Surface vertexMain(float3 position : POSITION, uint face : SV_InstanceID)
{
    return { mul(faces[face], float4(position, 1)), face % 6, face / 6, position };
}

[shader("fragment")]
float fragmentMain(Surface input, out float depth : SV_DepthGreaterEqual) : SV_Target
{
    depth = input.position.z + 0.001;
    return length(input.world) + input.layer + input.viewport;
}

// CHECK: vertex: in 0, out 0, storage 0.0 {0[64]r16}
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: faces descriptorTableSlot:0
