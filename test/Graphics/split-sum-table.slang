// Integrates the reflectance with a sample count that the host specializes.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;
import Inputs.microfacet;

[[vk::constant_id(0)]] const uint SAMPLE_COUNT = 1024u;

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

float2 hammersley(uint i, uint count)
{
    return float2(float(i) / float(count), float(reversebits(i)) * 2.3283064365386963e-10);
}

[shader("fragment")]
float4 fragmentMain(ScreenPoint input) : SV_TARGET
{
    float3 V = float3(sqrt(1.0 - input.uv.x * input.uv.x), 0.0, input.uv.x);
    float2 sum = float2(0.0);
    for (uint i = 0u; i < SAMPLE_COUNT; i++)
    {
        float2 xi = hammersley(i, SAMPLE_COUNT);
        float s, c;
        sincos(2.0 * PI * xi.x, s, c);
        float z = sqrt((1.0 - xi.y) / (1.0 + (pow(input.uv.y, 4) - 1.0) * xi.y));
        float3 H = float3(float2(c, s) * sqrt(1 - z * z), z);
        float3 L = 2.0 * dot(V, H) * H - V;
        if (L.z <= 0.0)
            continue;
        float weight = masking(L.z, V.z, input.uv.y) * dot(V, H) / (H.z * V.z);
        float edge = pow(1.0 - dot(V, H), 5.0);
        sum += float2(1.0 - edge, edge) * weight;
    }
    return float4(sum / float(SAMPLE_COUNT), 0.0, 1.0);
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: in 0, out 0
// CHECK-NEXT: constants: [0]
// CHECK-NEXT: SAMPLE_COUNT specializationConstant:0
// CHECK-NEXT: splitSumTable descriptorTableSlot:3.0
