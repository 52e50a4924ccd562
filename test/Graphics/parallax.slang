// Marches a height map, and writes the depth that it finds.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Relief { float scale; float layers; };
ConstantBuffer<Relief> relief;
Texture2D<float4> colorAndHeight;
SamplerState trilinear;

struct Surface { float4 position : SV_Position; float2 uv; float3 view; };
struct Result { float4 color : SV_Target; float depth : SV_Depth; };

[shader("vertex")]
Surface vertexMain(float3 position, float2 uv) { return { float4(position, 1), uv, -position }; }

[shader("fragment")]
Result fragmentMain(Surface input)
{
    float level = colorAndHeight.CalculateLevelOfDetail(trilinear, input.uv);
    float2 uv = input.uv, step = input.view.xy * relief.scale / (input.view.z * relief.layers);
    float depth = 0;
    while (1 - colorAndHeight.SampleLevel(trilinear, uv, level).a > depth)
    {
        depth += rcp(relief.layers);
        uv -= step;
    }
    if (any(uv < 0.0) || any(uv > 1.0))
        discard;
    return { colorAndHeight.Sample(trilinear, uv), input.position.z + depth * relief.scale };
}

// CHECK: vertex: in 0, in 1, out 0, out 1
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, in 0, in 1, out 0, uniform 0.0 {0 4}
// CHECK-NEXT: relief descriptorTableSlot:0 {scale 0+4, layers 4+4}
// CHECK-NEXT: colorAndHeight descriptorTableSlot:1
// CHECK-NEXT: trilinear descriptorTableSlot:2
