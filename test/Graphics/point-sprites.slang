// Particles drawn as points.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl

struct Particle { float4 position; float4 color; float size; float rotation; int kind; };
struct Sprite { float4 position : SV_Position; float size : SV_PointSize; float4 color; float rotation; int kind; };
struct Fragment { float4 color; float rotation; int kind; };

ConstantBuffer<float2> viewport;
Sampler2D smoke;
Sampler2D fire;

[shader("vertex")]
Sprite vertexMain(Particle input)
{
    return { input.position, clamp(viewport.x * input.size / input.position.w, 1, 128), input.color, input.rotation, input.kind };
}

[shader("fragment")]
float4 fragmentMain(Fragment input, float2 within : SV_PointCoord)
{
    float2x2 turn = { cos(input.rotation), sin(input.rotation), -sin(input.rotation), cos(input.rotation) };
    float2 uv = mul(turn, within - 0.5) + 0.5;
    return input.color * (input.kind == 0 ? fire.Sample(uv) : smoke.Sample(uv));
}

// CHECK: vertex: in 0, in 1, in 2, in 3, in 4, out 0, out 1, out 2, uniform 0.0 {0}
// CHECK-NEXT: fragment: handle 0.1, handle 0.2, in 0, in 1, in 2 flat, out 0
// CHECK-NEXT: viewport descriptorTableSlot:0
// CHECK-NEXT: smoke descriptorTableSlot:1
// CHECK-NEXT: fire descriptorTableSlot:2
