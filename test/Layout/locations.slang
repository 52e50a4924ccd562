// Locations follow the declarations, whatever their semantics. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines

struct Inner { float2 a; nointerpolation float b; };
struct Placed { [[vk::location(3)]] float2 late; [[vk::location(1)]] float2 early; };

struct Varyings
{
    float4 position : sv_position;
    Inner inner : TEXCOORD4;
    float3x4 wide;
    int index : Color;
    noperspective float pair[2];
};

[shader("vertex")]
Varyings vertexMain(float x : Z, Placed placed, float y : A, [[vk::location(9)]] float z, out float extra)
{
    extra = z;
    return { float4(placed.late, placed.early), { x, y }, x, 1, { x, y } };
}

[shader("fragment")]
float4 fragmentMain(float extra, Varyings input) : SV_Target
{
    return extra + input.inner.a.x + input.inner.b + input.wide[1] + input.index + input.pair[1];
}

// CHECK: vertex: in 0, in 2, in 4, in 5, in 9, out 0, out 1, out 2 flat, out 3, out 7, out 8 noperspective
// CHECK-NEXT: fragment: in 0, in 1, in 2 flat, in 3, in 7 flat, in 8 noperspective, out 0
