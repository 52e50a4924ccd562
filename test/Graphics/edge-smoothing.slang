// Anti-aliasing from gathered neighbours.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;

Texture2D frame : register(t0, space1);
SamplerState bilinear : register(s1, space1);

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float4 fragmentMain(ScreenPoint input) : SV_Target
{
    float4 near = frame.GatherGreen(bilinear, input.uv);
    float4 far = frame.GatherAlpha(bilinear, input.uv, int2(-1, -1));
    float4 cross = frame.GatherRed(bilinear, input.uv, int2(0, 1), int2(1, 0), int2(0, -1), int2(-1, 0));
    float2 slope = float2(near.x - far.z, near.z - far.x) + cross.xy - cross.zw;
    return (frame.Sample(bilinear, input.uv + slope, int2(1, 0)) +
            frame.SampleGrad(bilinear, input.uv - slope, ddx(input.uv), ddy(input.uv)) +
            frame.Load(int3(input.position.xy, 0), int2(0, 1))) / 3;
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 1.0, handle 1.1, in 0, out 0
// CHECK-NEXT: frame descriptorTableSlot:1.0
// CHECK-NEXT: bilinear descriptorTableSlot:1.1
