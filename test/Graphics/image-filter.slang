// A compute pass between storage images.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %compute-glsl
// RUN: %compute-hlsl

[[vk::image_format("rgba8")]] RWTexture2D<float4> source;
[format("rgba16f")] RWTexture2DArray<float4> pyramid;
RWTexture3D<float> volume;
RWBuffer<uint> histogram;
WTexture2D<float2> gradients;

groupshared float tile[18][18];

[shader("compute")]
[numthreads(16, 16, 1)]
void computeMain(uint3 id : SV_DispatchThreadID, uint2 local : SV_GroupThreadID)
{
    uint width, height;
    source.GetDimensions(width, height);
    float luminance = dot(source[min(id.xy, uint2(width, height) - 1)].rgb, float3(0.2126, 0.7152, 0.0722));
    tile[local.y + 1][local.x + 1] = luminance;
    GroupMemoryBarrierWithGroupSync();
    gradients.Store(id.xy, float2(tile[local.y + 1][local.x], tile[local.y][local.x + 1]) - luminance);
    pyramid[int3(id.xy, 1)].rgb *= luminance;
    volume[id] += pyramid.Load(int3(id.xy, 0)).a;
    InterlockedAdd(histogram[uint(luminance * 255)], 1);
}

// CHECK: compute: handle 0.0, handle 0.1, handle 0.2, handle 0.3, handle 0.4
// CHECK-NEXT: source descriptorTableSlot:0
// CHECK-NEXT: pyramid descriptorTableSlot:1
// CHECK-NEXT: volume descriptorTableSlot:2
// CHECK-NEXT: histogram descriptorTableSlot:3
// CHECK-NEXT: gradients descriptorTableSlot:4
