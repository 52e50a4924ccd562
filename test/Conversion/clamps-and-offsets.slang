// A cube's clamp follows no offset, and a comparing gather may have four.
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv
// RUN: shader-translate %s -target glsl -o %t.frag && %glslang %t.frag
// RUN: shader-translate %s -target hlsl | FileCheck %s

TextureCube sky;
Texture2D<float> depth;
SamplerState filter;
SamplerComparisonState comparison;

[shader("fragment")]
float4 main(float3 d : DIRECTION) : SV_Target
{
    // CHECK: sky.Sample({{[a-z_0-9]+}}, d, 1.0f)
    // CHECK: sky.SampleBias({{[a-z_0-9]+}}, d, 0.5f, 2.0f)
    // CHECK: sky.SampleGrad({{[a-z_0-9]+}}, d, d, d, 3.0f)
    // CHECK-COUNT-4: depth.GatherCmp(
    return sky.Sample(filter, d, 1) + sky.SampleBias(filter, d, 0.5, 2) +
           sky.SampleGrad(filter, d, d, d, 3) +
           depth.GatherCmp(comparison, d.xy, d.z, int2(0, 1), int2(1, 0), int2(2, 0), int2(0, 2));
}
