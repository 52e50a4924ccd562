// Builds a list of fragments for each pixel.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %draw-glsl
// RUN: %draw-hlsl

struct Node { float4 color; float depth; uint next; };
struct Pool { uint used; uint capacity; };

RWStructuredBuffer<Pool> pool;
RWTexture2D<uint> heads;
globallycoherent RWStructuredBuffer<Node> nodes;

[shader("vertex")]
float4 vertexMain(float4 position) : SV_Position { return position; }

[shader("fragment")]
[earlydepthstencil]
void fragmentMain(float4 position : SV_Position, uniform float4 color)
{
    uint index;
    InterlockedAdd(pool[0].used, 1, index);
    if (index >= pool[0].capacity)
        return;
    uint previous;
    InterlockedExchange(heads[uint2(position.xy)], index, previous);
    nodes[index].color = color;
    nodes[index].depth = position.z;
    nodes[index].next = previous;
}

// CHECK: vertex: in 0
// CHECK-NEXT: fragment: handle 0.1, push {0}, storage 0.0 {0[8] 4[8]}, storage 0.2 {0[32] 16[32] 20[32]}
// CHECK-NEXT: pool descriptorTableSlot:0 {used 0+4, capacity 4+4}
// CHECK-NEXT: heads descriptorTableSlot:1
// CHECK-NEXT: nodes descriptorTableSlot:2 {color 0+16, depth 16+4, next 20+4}
// CHECK-NEXT: color 0+16
