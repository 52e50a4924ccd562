// Exposure, a choice of curves, and a color table in a volume.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;

enum Curve { Linear, Reinhard, Filmic }

[[vk::push_constant]] cbuffer Settings { float exposure; Curve curve; float3 lift; }
Texture2D<half4> scene;
Texture3D grade;
Texture1D<float> vignette;
SamplerState clamped;

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float4 fragmentMain(ScreenPoint input) : SV_Target
{
    float3 x = scene[uint2(input.position.xy)].rgb * exposure + lift;
    switch (curve)
    {
    case Curve.Reinhard: x /= 1 + x; break;
    case Curve.Filmic: x = saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)); break;
    default: break;
    }
    return grade.SampleLevel(clamped, x, 0) * vignette.Sample(clamped, distance(input.uv, 0.5));
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 0.0, handle 0.1, handle 0.2, handle 0.3, in 0, out 0, push {0 4 16}
// CHECK-NEXT: Settings pushConstantBuffer:0 {exposure 0+4, curve 4+4, lift 16+12}
// CHECK-NEXT: scene descriptorTableSlot:0
// CHECK-NEXT: grade descriptorTableSlot:1
// CHECK-NEXT: vignette descriptorTableSlot:2
// CHECK-NEXT: clamped descriptorTableSlot:3
