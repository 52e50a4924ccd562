// Fills three render targets from instanced meshes.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Frame { float4x4 viewProjection; float4 origins[3]; };
ConstantBuffer<Frame> frame;
Sampler2D colorMap;
Sampler2D normalMap;

struct Surface { float4 position : SV_Position; float3 world; float3x3 basis; float2 uv; };

struct GBuffer
{
    float4 position : SV_Target0;
    float4 normal : SV_Target1;
    float4 albedo : SV_Target2;
    uint object : SV_Target3;
};

[shader("vertex")]
Surface vertexMain(float4 position, float2 uv, float3 normal, float3 tangent, uint instance : SV_InstanceID)
{
    float4 world = position + frame.origins[instance];
    return { mul(frame.viewProjection, world), world.xyz, float3x3(tangent, cross(normal, tangent), normal), uv };
}

[shader("fragment")]
GBuffer fragmentMain(Surface input, uint primitive : SV_PrimitiveID)
{
    GBuffer output;
    output.position = float4(input.world, input.position.z);
    output.normal = float4(mul(normalize(normalMap.Sample(input.uv).xyz * 2.0 - 1.0), input.basis), 1.0);
    output.albedo = colorMap.Sample(input.uv);
    output.object = primitive;
    return output;
}

// CHECK: vertex: in 0, in 1, in 2, in 3, out 0, out 1, out 4, uniform 0.0 {0r16 64[16]}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, in 0, in 1, in 4, out 0, out 1, out 2, out 3
// CHECK-NEXT: frame descriptorTableSlot:0 {viewProjection 0+64, origins 64+48}
// CHECK-NEXT: colorMap descriptorTableSlot:1
// CHECK-NEXT: normalMap descriptorTableSlot:2
