// RUN: %expect %s -target %{all} raw=zeros:32
// RUN: %expect %s -target %{no-hlsl} -DNARROW raw=zeros:32
#include "../Language/Inputs/expect.slangh"

RWByteAddressBuffer raw;

struct Record { float3 position; bool live; float2x2 turn; int ids[2]; };

void test()
{
    raw.Store<Record>(opaque(16), { float3(1, 2, 3), true, float2x2(4, 5, 6, 7), { 8, -9 } });
    EXPECT(asfloat(raw.Load(24)), 3);
    EXPECT(raw.Load(28), 1);
    // The matrix is stored by columns.
    EXPECT(raw.Load<float>(36), 6);
    EXPECT(raw.Load<Record>(16).turn[0][1], 5);
    EXPECT(raw.Load<Record>(16).ids[opaque(1)], -9);
    uint before;
    raw.InterlockedAdd(48, 2, before);
    EXPECT(10 * before + raw.Load(48), 90);
#ifdef NARROW
    // glslang's HLSL reader lacks narrow types, and counts this in words.
    uint bytes;
    raw.GetDimensions(bytes);
    EXPECT(bytes, 128);
    raw.Store<uint16_t>(opaque(2), 3);
    raw.Store<uint8_t>(opaque(1), 2);
    EXPECT(raw.Load(0), 0x30200);
    raw.Store<double>(64, 1.5);
    EXPECT(raw.Load(68) >> 16, 0x3FF8);
    EXPECT(raw.Load<double>(opaque(64)), 1.5);
#endif
}
