// Each block with anything of its own takes the next free set. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines

struct Output { RWStructuredBuffer<float> values; };
struct Scaled { float scale; StructuredBuffer<float> values; };
struct Nested { float bias; ParameterBlock<Output> output; ConstantBuffer<Scaled> scaled; Texture2D<float> map; };
struct OnlyBlocks { ParameterBlock<Scaled> first; ParameterBlock<Scaled> second; };

StructuredBuffer<float> loose;
ParameterBlock<Scaled> scaled;
[[vk::binding(0, 2)]] ParameterBlock<Output> placed;
ParameterBlock<Nested> nested;
ParameterBlock<OnlyBlocks> blocks;

[shader("compute")]
void computeMain()
{
    placed.values[0] = loose[0] + scaled.scale * scaled.values[0] + blocks.second.scale + blocks.first.values[0];
    nested.output.values[0] = nested.bias + nested.scaled.scale + nested.scaled.values[0] + nested.map.Load(0);
}

// CHECK: compute: handle 3.3, storage 0.0 {0[4]}, storage 1.1 {0[4]}, storage 2.0 {0[4]}, storage 3.2 {0[4]}, storage 4.0 {0[4]}, storage 5.1 {0[4]}, uniform 1.0 {0}, uniform 3.0 {0}, uniform 3.1 {0}, uniform 6.0 {0}
// CHECK-NEXT: loose descriptorTableSlot:0
// CHECK-NEXT: scaled subElementRegisterSpace:1 {scale 0+4, values descriptorTableSlot:1}
// CHECK-NEXT: placed subElementRegisterSpace:2 {values descriptorTableSlot:0}
// CHECK-NEXT: nested subElementRegisterSpace:3x2 {bias 0+4, output subElementRegisterSpace:1 {values descriptorTableSlot:0}, scaled descriptorTableSlot:1x2 {scale 0+4, values descriptorTableSlot:1}, map descriptorTableSlot:3}
// CHECK-NEXT: blocks subElementRegisterSpace:5x2 {first subElementRegisterSpace:0 {scale 0+4, values descriptorTableSlot:1}, second subElementRegisterSpace:1.1 {scale 0+4, values descriptorTableSlot:1}}
