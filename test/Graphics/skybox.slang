// A layer of a cube map array, drawn at the far plane.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct View { float4x4 projection; float4x4 view; float bias; int layer; };
ConstantBuffer<View> view;
SamplerCubeArray skies;

struct Ray { float4 position : SV_Position; float3 direction; };

[shader("vertex")]
Ray vertexMain(float3 position)
{
    float4x4 rotation = view.view;
    rotation[0][3] = 0.0;
    rotation._m13 = 0.0;
    rotation._34 = 0.0;
    Ray output;
    output.direction = position;
    output.direction.xy *= -1.0;
    output.position = mul(view.projection, mul(rotation, float4(position, 1.0))).xyww;
    return output;
}

[shader("fragment")]
float4 fragmentMain(Ray input)
{
    return skies.SampleLevel(float4(input.direction, view.layer), view.bias);
}

// CHECK: vertex: in 0, out 0, uniform 0.0 {0r16 64r16 128 132}
// CHECK-NEXT: fragment: handle 0.1, in 0, out 0, uniform 0.0 {0r16 64r16 128 132}
// CHECK-NEXT: view descriptorTableSlot:0 {projection 0+64, view 64+64, bias 128+4, layer 132+4}
// CHECK-NEXT: skies descriptorTableSlot:1
