// Writes indirect draws for the instances in view.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines
// RUN: %compute-glsl
// RUN: %compute-hlsl

struct Instance { float3 position; float scale; };
struct Command { uint indexCount; uint instanceCount; uint firstIndex; int vertexOffset; uint firstInstance; };
struct View { float4 planes[6]; float3 eye; };
struct Statistics { uint drawn; uint perLevel[6]; };

StructuredBuffer<Instance> instances;
AppendStructuredBuffer<Command> commands;
ConstantBuffer<View> view;
RWStructuredBuffer<Statistics> statistics;
[[vk::constant_id(3)]] const int LEVELS = 5;

bool isVisible(float4 center, float radius)
{
    for (int i = 0; i < 6; i++)
        if (dot(center, view.planes[i]) + radius < 0.0)
            return false;
    return true;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    if (!isVisible(float4(instances[id].position, 1), instances[id].scale))
        return;
    uint level = min(uint(log2(distance(instances[id].position, view.eye))), LEVELS);
    commands.Append({ 36u >> level, 1, 0, 0, id });
    InterlockedAdd(statistics[0].drawn, 1);
    InterlockedAdd(statistics[0].perLevel[level], 1);
}

// CHECK: compute: storage 0.0 {0[16] 12[16]}, storage 0.1 {0[20] 4[20] 8[20] 12[20] 16[20]}, storage 0.2 {0[4]}, storage 0.4 {0[28] 4[28][4]}, uniform 0.3 {0[16] 96}
// CHECK-NEXT: constants: [3]
// CHECK-NEXT: instances descriptorTableSlot:0 {position 0+12, scale 12+4}
// CHECK-NEXT: commands descriptorTableSlot:1x2 {indexCount 0+4, instanceCount 4+4, firstIndex 8+4, vertexOffset 12+4, firstInstance 16+4}
// CHECK-NEXT: view descriptorTableSlot:3 {planes 0+96, eye 96+12}
// CHECK-NEXT: statistics descriptorTableSlot:4 {drawn 0+4, perLevel 4+24}
// CHECK-NEXT: LEVELS specializationConstant:3
