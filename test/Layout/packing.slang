// Awkward structs under every rule. The values are slangc's.
// RUN: %compile-spirv && %interface | FileCheck %s --match-full-lines --check-prefix GL
// RUN: %compile-spirv -fvk-use-scalar-layout && %interface | FileCheck %s --match-full-lines --check-prefix SCALAR
// RUN: %compile-spirv -fvk-use-dx-layout && %interface | FileCheck %s --match-full-lines --check-prefix DX
// RUN: %compile-spirv -fvk-use-c-layout && %interface | FileCheck %s --match-full-lines --check-prefix C

struct Triple { float3 xyz; };
struct Tiny { half h; };
struct Empty {};
struct Ragged { double d; float f; };

struct Awkward
{
    float a;
    Triple triple;
    float b;
    Tiny tiny;
    half h;
    float pair[2];
    float c;
    bool flag;
    Empty nothing;
    bool3 flags;
    float2 straddles;
    float3 triples[2];
    Ragged ragged[2];
    float d;
    half3 halves;
    double3 wide;
    uint8_t byte;
    int16_t grid[2][3];
    uint64_t last;
};

ConstantBuffer<Awkward> constants;
RWStructuredBuffer<Awkward> elements;
StructuredBuffer<float3> triples;

[shader("compute")]
void computeMain() { elements[0].a = constants.a + triples[0].x; }

// GL: compute: storage 0.1 {0[256] 16[256] 32[256] 36[256] 38[256] 40[256][4] 48[256] 52[256] 64[256] 80[256] 96[256][16] 128[256][16] 136[256][16] 160[256] 168[256] 192[256] 216[256] 218[256][6][2] 232[256]}, storage 0.2 {0[16]}, uniform 0.0 {0 16 32 48 64 80[16] 112 116 128 144 160[16] 192[16] 200[16] 224 232 256 280 288[48][16] 384}
// GL-NEXT: constants descriptorTableSlot:0 {a 0+4, triple 16+16 {xyz 0+12}, b 32+4, tiny 48+16 {h 0+2}, h 64+2, pair 80+32, c 112+4, flag 116+4, nothing, flags 128+12, straddles 144+8, triples 160+32, ragged 192+32 {d 0+8, f 8+4}, d 224+4, halves 232+6, wide 256+24, byte 280+1, grid 288+96, last 384+8}
// GL-NEXT: elements descriptorTableSlot:1 {a 0+4, triple 16+16 {xyz 0+12}, b 32+4, tiny 36+2 {h 0+2}, h 38+2, pair 40+8, c 48+4, flag 52+4, nothing, flags 64+12, straddles 80+8, triples 96+32, ragged 128+32 {d 0+8, f 8+4}, d 160+4, halves 168+6, wide 192+24, byte 216+1, grid 218+12, last 232+8}
// GL-NEXT: triples descriptorTableSlot:2

// SCALAR: compute: storage 0.1 {0[176] 4[176] 16[176] 20[176] 22[176] 24[176][4] 32[176] 36[176] 40[176] 52[176] 60[176][12] 88[176][16] 96[176][16] 116[176] 120[176] 128[176] 152[176] 154[176][6][2] 168[176]}, storage 0.2 {0[12]}, uniform 0.0 {0 4 16 20 22 24[4] 32 36 40 52 60[12] 88[16] 96[16] 116 120 128 152 154[6][2] 168}
// SCALAR-NEXT: constants descriptorTableSlot:0 {a 0+4, triple 4+12 {xyz 0+12}, b 16+4, tiny 20+2 {h 0+2}, h 22+2, pair 24+8, c 32+4, flag 36+4, nothing, flags 40+12, straddles 52+8, triples 60+24, ragged 88+28 {d 0+8, f 8+4}, d 116+4, halves 120+6, wide 128+24, byte 152+1, grid 154+12, last 168+8}
// SCALAR-NEXT: elements descriptorTableSlot:1 {a 0+4, triple 4+12 {xyz 0+12}, b 16+4, tiny 20+2 {h 0+2}, h 22+2, pair 24+8, c 32+4, flag 36+4, nothing, flags 40+12, straddles 52+8, triples 60+24, ragged 88+28 {d 0+8, f 8+4}, d 116+4, halves 120+6, wide 128+24, byte 152+1, grid 154+12, last 168+8}
// SCALAR-NEXT: triples descriptorTableSlot:2

// DX: compute: storage 0.1 {0[176] 4[176] 16[176] 20[176] 22[176] 24[176][4] 32[176] 36[176] 40[176] 52[176] 60[176][12] 88[176][16] 96[176][16] 116[176] 120[176] 128[176] 152[176] 154[176][6][2] 168[176]}, storage 0.2 {0[12]}, uniform 0.0 {0 16 28 32 34 48[16] 68 72 80 96 112[16] 144[16] 152[16] 172 176 192 216 224[48][16] 312}
// DX-NEXT: constants descriptorTableSlot:0 {a 0+4, triple 16+12 {xyz 0+12}, b 28+4, tiny 32+2 {h 0+2}, h 34+2, pair 48+20, c 68+4, flag 72+4, nothing, flags 80+12, straddles 96+8, triples 112+28, ragged 144+28 {d 0+8, f 8+4}, d 172+4, halves 176+6, wide 192+24, byte 216+1, grid 224+82, last 312+8}
// DX-NEXT: elements descriptorTableSlot:1 {a 0+4, triple 4+12 {xyz 0+12}, b 16+4, tiny 20+2 {h 0+2}, h 22+2, pair 24+8, c 32+4, flag 36+4, nothing, flags 40+12, straddles 52+8, triples 60+24, ragged 88+28 {d 0+8, f 8+4}, d 116+4, halves 120+6, wide 128+24, byte 152+1, grid 154+12, last 168+8}
// DX-NEXT: triples descriptorTableSlot:2

// C: compute: storage 0.1 {0[168] 4[168] 16[168] 20[168] 22[168] 24[168][4] 32[168] 36[168] 37[168] 40[168] 48[168][12] 72[168][16] 80[168][16] 104[168] 108[168] 120[168] 144[168] 146[168][6][2] 160[168]}, storage 0.2 {0[12]}, uniform 0.0 {0 4 16 20 22 24[4] 32 36 37 40 48[12] 72[16] 80[16] 104 108 120 144 146[6][2] 160}
// C-NEXT: constants descriptorTableSlot:0 {a 0+4, triple 4+12 {xyz 0+12}, b 16+4, tiny 20+2 {h 0+2}, h 22+2, pair 24+8, c 32+4, flag 36+1, nothing, flags 37+3, straddles 40+8, triples 48+24, ragged 72+32 {d 0+8, f 8+4}, d 104+4, halves 108+6, wide 120+24, byte 144+1, grid 146+12, last 160+8}
// C-NEXT: elements descriptorTableSlot:1 {a 0+4, triple 4+12 {xyz 0+12}, b 16+4, tiny 20+2 {h 0+2}, h 22+2, pair 24+8, c 32+4, flag 36+1, nothing, flags 37+3, straddles 40+8, triples 48+24, ragged 72+32 {d 0+8, f 8+4}, d 104+4, halves 108+6, wide 120+24, byte 144+1, grid 146+12, last 160+8}
// C-NEXT: triples descriptorTableSlot:2
