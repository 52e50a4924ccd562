// A buffer's type may name its rule, and a field its offset.
// The values are slangc's, except that its reflection of a structured buffer
// ignores the rule, and so disagrees with its code.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines

struct Data { float a; float3 b; float c[2]; float2 d; };

ConstantBuffer<Data, Std430DataLayout> tightConstants;
ConstantBuffer<Data, ScalarDataLayout> scalarConstants;
StructuredBuffer<Data, Std140DataLayout> looseElements;
RWStructuredBuffer<Data, ScalarDataLayout> scalarElements;
StructuredBuffer<float, Std140DataLayout> looseFloats;

cbuffer Placed
{
    float4 first : packoffset(c0);
    float second : packoffset(c2.y);
    float2 third : packoffset(c2.z);
};

[shader("compute")]
void computeMain(uniform Data pushed, uniform uint count)
{
    scalarElements[count].a = tightConstants.a + scalarConstants.a + looseElements[0].a + looseFloats[1] + second + pushed.a;
}

// CHECK: compute: push {0 16 28[4] 40 48}, storage 0.2 {0[80] 16[80] 32[80][16] 64[80]}, storage 0.3 {0[32] 4[32] 16[32][4] 24[32]}, storage 0.4 {0[16]}, uniform 0.0 {0 16 28[4] 40}, uniform 0.1 {0 4 16[4] 24}, uniform 0.5 {0 36 40}
// CHECK-NEXT: tightConstants descriptorTableSlot:0 {a 0+4, b 16+12, c 28+8, d 40+8}
// CHECK-NEXT: scalarConstants descriptorTableSlot:1 {a 0+4, b 4+12, c 16+8, d 24+8}
// CHECK-NEXT: looseElements descriptorTableSlot:2 {a 0+4, b 16+12, c 32+32, d 64+8}
// CHECK-NEXT: scalarElements descriptorTableSlot:3 {a 0+4, b 4+12, c 16+8, d 24+8}
// CHECK-NEXT: looseFloats descriptorTableSlot:4
// CHECK-NEXT: Placed descriptorTableSlot:5 {first 0+16, second 36+4, third 40+8}
// CHECK-NEXT: pushed 0+48 {a 0+4, b 16+12, c 28+8, d 40+8}
// CHECK-NEXT: count 48+4
