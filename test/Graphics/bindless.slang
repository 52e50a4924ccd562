// Materials that name their textures by index.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// glslang's HLSL reader lacks NonUniformResourceIndex.
// RUN: shader-translate %s -target hlsl -entry fragmentMain | sed s/NonUniformResourceIndex//g > %t.hlsl
// RUN: %glslang -D -e fragmentMain -S frag %t.hlsl

struct Material { float4 tint; uint albedo; uint emissive; float cutoff; };

[[vk::binding(0, 0)]] StructuredBuffer<Material> materials;
[[vk::binding(1, 0)]] SamplerState samplers[2];
[[vk::binding(0, 1)]] Texture2D textures[];
[[vk::binding(0, 2)]] ByteAddressBuffer meshes[];

struct Surface { float4 position : SV_Position; float2 uv; nointerpolation uint material; };

[shader("vertex")]
Surface vertexMain(uint id : SV_VertexID, uint instance : SV_InstanceID)
{
    ByteAddressBuffer mesh = meshes[NonUniformResourceIndex(instance)];
    return { float4(asfloat(mesh.Load3(id * 24)), 1), mesh.Load<float2>(id * 24 + 12), mesh.Load(id * 24 + 20) };
}

float4 fetch(uint index, float2 uv)
{
    return textures[NonUniformResourceIndex(index)].Sample(samplers[1], uv);
}

[shader("fragment")]
float4 fragmentMain(Surface input) : SV_Target
{
    Material material = materials[input.material];
    float4 color = material.tint * fetch(material.albedo, input.uv);
    if (color.a < material.cutoff)
        discard;
    return color + fetch(material.emissive, input.uv);
}

// CHECK: vertex: out 0, out 1 flat, storage 2.0 {0[4]}
// CHECK-NEXT: fragment: handle 0.1, handle 1.0, in 0, in 1 flat, out 0, storage 0.0 {0[32] 16[32] 20[32] 24[32]}
// CHECK-NEXT: materials descriptorTableSlot:0 {tint 0+16, albedo 16+4, emissive 20+4, cutoff 24+4}
// CHECK-NEXT: samplers descriptorTableSlot:1
// CHECK-NEXT: textures descriptorTableSlot:1.0
// CHECK-NEXT: meshes descriptorTableSlot:2.0
