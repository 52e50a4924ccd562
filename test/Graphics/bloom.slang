// A separable blur whose direction is specialized.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

import Inputs.fullscreen;

uniform float blurScale;
uniform float blurStrength;
uniform Sampler2D source;
[[vk::constant_id(0)]] const int direction = 0;

[shader("vertex")]
ScreenPoint vertexMain(uint corner : SV_VertexID) { return coverScreen(corner); }

[shader("fragment")]
float4 fragmentMain(ScreenPoint input)
{
    const float weights[] = { 0.227027, 0.1945946, 0.1216216, 0.054054, 0.016216 };
    float2 size;
    source.GetDimensions(size.x, size.y);
    float2 step = (direction == 1 ? float2(1, 0) : float2(0, 1)) / size * blurScale;
    float3 sum = source.Sample(input.uv).rgb * weights[0];
    for (int i = 1; i < 5; ++i)
        sum += (source.Sample(input.uv + step * i).rgb + source.Sample(input.uv - step * i).rgb) * weights[i] * blurStrength;
    return float4(sum, 1.0);
}

// CHECK: vertex: out 0
// CHECK-NEXT: fragment: handle 0.1, in 0, out 0, uniform 0.0 {0 4}
// CHECK-NEXT: constants: [0]
// CHECK-NEXT: blurScale 0+4
// CHECK-NEXT: blurStrength 4+4
// CHECK-NEXT: source descriptorTableSlot:1
// CHECK-NEXT: direction specializationConstant:0
