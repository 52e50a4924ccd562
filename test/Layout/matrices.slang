// Majorness, from a flag or a modifier. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines --check-prefix COLUMNS
// RUN: %compile-spirv -matrix-layout-row-major && %interface | FileCheck %s --match-full-lines --check-prefix ROWS
// RUN: %compile-spirv -fvk-use-dx-layout && %interface | FileCheck %s --match-full-lines --check-prefix DX

struct Inner { float3x2 nested; };

struct Matrices
{
    float a;
    float2x3 plain;
    float b;
    row_major float2x3 rows;
    column_major float4x2 columns;
    float c;
    float3x3 array[2];
    Inner inner;
    half2x2 halves;
    float d;
};

ConstantBuffer<Matrices> constants;
RWStructuredBuffer<Matrices> elements;
StructuredBuffer<float3x4> affine;

[shader("compute")]
void computeMain() { elements[0].a = constants.plain[1][2] + affine[0][2][3]; }

// COLUMNS: compute: storage 0.1 {0[272] 8[272]r8 32[272] 48[272]c16 80[272]r16 112[272] 128[272][48]r16 224[272]r16 256[272]r4 264[272]}, storage 0.2 {0[64]r16}, uniform 0.0 {0 16r16 64 80c16 112r16 144 160[48]r16 256r16 288r16 320}
// COLUMNS-NEXT: constants descriptorTableSlot:0 {a 0+4, plain 16+48, b 64+4, rows 80+32, columns 112+32, c 144+4, array 160+96, inner 256+32 {nested 0+32}, halves 288+32, d 320+4}
// COLUMNS-NEXT: elements descriptorTableSlot:1 {a 0+4, plain 8+24, b 32+4, rows 48+32, columns 80+32, c 112+4, array 128+96, inner 224+32 {nested 0+32}, halves 256+8, d 264+4}
// COLUMNS-NEXT: affine descriptorTableSlot:2

// ROWS: compute: storage 0.1 {0[288] 16[288]c16 48[288] 64[288]c16 96[288]r16 128[288] 144[288][48]c16 240[288]c8 264[288]c4 272[288]}, storage 0.2 {0[48]c16}, uniform 0.0 {0 16c16 48 64c16 96r16 128 144[48]c16 240c16 288c16 320}
// ROWS-NEXT: constants descriptorTableSlot:0 {a 0+4, plain 16+32, b 48+4, rows 64+32, columns 96+32, c 128+4, array 144+96, inner 240+48 {nested 0+48}, halves 288+32, d 320+4}
// ROWS-NEXT: elements descriptorTableSlot:1 {a 0+4, plain 16+32, b 48+4, rows 64+32, columns 96+32, c 128+4, array 144+96, inner 240+24 {nested 0+24}, halves 264+8, d 272+4}
// ROWS-NEXT: affine descriptorTableSlot:2

// DX: compute: storage 0.1 {0[200] 4[200]r8 28[200] 32[200]c12 56[200]r16 88[200] 92[200][36]r12 164[200]r12 188[200]r4 196[200]}, storage 0.2 {0[48]r12}, uniform 0.0 {0 16r16 56 64c16 96r16 128 144[48]r16 240r16 272r16 292}
// DX-NEXT: constants descriptorTableSlot:0 {a 0+4, plain 16+40, b 56+4, rows 64+28, columns 96+32, c 128+4, array 144+92, inner 240+28 {nested 0+28}, halves 272+20, d 292+4}
// DX-NEXT: elements descriptorTableSlot:1 {a 0+4, plain 4+24, b 28+4, rows 32+24, columns 56+32, c 88+4, array 92+72, inner 164+24 {nested 0+24}, halves 188+8, d 196+4}
// DX-NEXT: affine descriptorTableSlot:2
