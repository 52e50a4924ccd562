// Resolves a multisampled target, and shades per sample.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

Texture2DMS<float4> scene;
Texture2DMSArray<float> depths;

struct Point { float4 position : SV_Position; sample float2 uv : TEXCOORD0; centroid float fade : TEXCOORD1; };

[shader("vertex")]
Point vertexMain(float2 position) { return { float4(position, 0, 1), position * 0.5 + 0.5, position.x }; }

float4 resolve(Texture2DMS<float4> image, int2 texel, uint count)
{
    float4 sum = 0.0;
    for (uint i = 0; i < count; i++)
        sum += image.Load(texel, i);
    return sum / float(count);
}

[shader("fragment")]
float4 fragmentMain(Point input, uint index : SV_SampleIndex, inout uint coverage : SV_Coverage) : SV_Target
{
    uint width, height, count;
    scene.GetDimensions(width, height, count);
    int2 texel = int2(input.uv * float2(width, height));
    coverage &= depths.Load(int3(texel, 1), index) < 1 ? ~0u : 0u;
    return resolve(scene, texel, count) * input.fade;
}

// CHECK: vertex: in 0, out 0 sample, out 1 centroid
// CHECK-NEXT: fragment: handle 0.0, handle 0.1, in 0 sample, in 1 centroid, out 0
// CHECK-NEXT: scene descriptorTableSlot:0
// CHECK-NEXT: depths descriptorTableSlot:1
