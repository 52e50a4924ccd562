// Implicit bindings fill the gaps between explicit ones. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines

struct Mixed { float3 tint; Texture2D map; SamplerState sampler; float gloss; };
struct Pair { StructuredBuffer<float> from; RWStructuredBuffer<float> to; };

uniform float gain;
Texture2D unused;
[[vk::binding(2)]] Sampler2D placed;
uniform Mixed mixed;
Pair pairs[2];
cbuffer Registers : register(b5) { float4 offset; }
StructuredBuffer<float> far : register(t9, space7);
[[vk::binding(0, 2)]] Texture2D table[];
ConstantBuffer<Pair> onlyResources;
ConstantBuffer<float4> vectors[3];
ConsumeStructuredBuffer<float> queue;
[[vk::constant_id(1)]] const int one = 1;
[SpecializationConstant] const float zero = 0;
[SpecializationConstant] const bool two = true;

[shader("compute")]
void computeMain(uint i : SV_GroupID, uniform RWStructuredBuffer<float4> result, uniform Mixed local)
{
    result[one] = gain + placed.Load(0) + mixed.gloss + mixed.map.SampleLevel(mixed.sampler, 0, zero) + offset +
                  far[0] + table[i].Load(0) + onlyResources.from[0] + vectors[i].x + queue.Consume() + local.gloss + local.map.Load(0);
    pairs[i].to[uint(two)] = pairs[1].from[0];
}

// CHECK: compute: handle 0.14, handle 0.2, handle 0.3, handle 0.4, handle 2.0, push {0 12}, storage 0.11 {0[4]}, storage 0.12 {0[4]}, storage 0.13 {0[16]}, storage 0.6 {0[4]}, storage 0.7 {0[4]}, storage 0.8 {0[4]}, storage 7.9 {0[4]}, uniform 0.0 {0 16 28}, uniform 0.10 {0}, uniform 0.5 {0}
// CHECK-NEXT: constants: [0, 1, 2]
// CHECK-NEXT: gain 0+4
// CHECK-NEXT: unused descriptorTableSlot:1
// CHECK-NEXT: placed descriptorTableSlot:2
// CHECK-NEXT: mixed descriptorTableSlot:3x2 16+16 {tint 0+12, map descriptorTableSlot:0, sampler descriptorTableSlot:1, gloss 12+4}
// CHECK-NEXT: pairs descriptorTableSlot:6x2 {from descriptorTableSlot:0, to descriptorTableSlot:1}
// CHECK-NEXT: Registers descriptorTableSlot:5 {offset 0+16}
// CHECK-NEXT: far descriptorTableSlot:7.9
// CHECK-NEXT: table descriptorTableSlot:2.0
// CHECK-NEXT: onlyResources descriptorTableSlot:8x2 {from descriptorTableSlot:0, to descriptorTableSlot:1}
// CHECK-NEXT: vectors descriptorTableSlot:10
// CHECK-NEXT: queue descriptorTableSlot:11x2
// CHECK-NEXT: one specializationConstant:1
// CHECK-NEXT: zero specializationConstant:0
// CHECK-NEXT: two specializationConstant:2
// CHECK-NEXT: result descriptorTableSlot:0
