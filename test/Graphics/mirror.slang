// A reflection pass with a clip plane, and a two-sided mirror.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Scene { float4x4 viewProjection; float4 plane; };
ConstantBuffer<Scene> scene;
Sampler2D reflection;

struct Surface
{
    float4 position : SV_Position;
    float height : SV_ClipDistance0;
    float range : SV_CullDistance0;
    noperspective float2 screen : TEXCOORD0;
};

[shader("vertex")]
Surface vertexMain(float4 position : POSITION)
{
    Surface output;
    output.position = mul(scene.viewProjection, position);
    output.height = dot(position, scene.plane);
    output.range = 100 - output.position.z;
    output.screen = output.position.xy / output.position.w * 0.5 + 0.5;
    return output;
}

[shader("fragment")]
float4 fragmentMain(Surface input, bool isFront : SV_IsFrontFace) : SV_Target
{
    if (!isFront)
        return float4(0, 0, 0, 1);
    return reflection.Sample(input.screen) * saturate(input.height);
}

// CHECK: vertex: in 0, out 0 noperspective, uniform 0.0 {0r16 64}
// CHECK-NEXT: fragment: handle 0.1, in 0 noperspective, out 0
// CHECK-NEXT: scene descriptorTableSlot:0 {viewProjection 0+64, plane 64+16}
// CHECK-NEXT: reflection descriptorTableSlot:1
