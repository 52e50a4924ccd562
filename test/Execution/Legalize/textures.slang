// RUN: %expect %s -target %{all} colors=2x2:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 \
// RUN:   exact=nearest,clamp smooth=clamp image=2x1:1,2,3,4,5,6,7,8 counts=2x1:5,7
#include "../Language/Inputs/expect.slangh"

Texture2D colors;
SamplerState exact;
SamplerState smooth;
RWTexture2D<float4> image;
RWTexture2D<uint> counts;

void test()
{
    EXPECT(colors.Load(int3(1, 0, 0)).y, 6);
    EXPECT(colors.Load(int3(1, 0, 0), int2(-1, 1)).x, 9);
    EXPECT(colors[uint2(1, 1)].w, 16);
    EXPECT(colors.mips[0][uint2(0, 1)].z, 11);
    EXPECT(colors.SampleLevel(exact, float2(0.25, 0.75), 0).x, 9);
    EXPECT(colors.SampleLevel(exact, float2(0.25, 0.25), 0, int2(1, 1)).x, 13);
    EXPECT(colors.SampleGrad(smooth, 0.5, 0, 0).x, 7);
    EXPECT(dot(colors.GatherGreen(exact, 0.5), float4(1, 100, 0, 0)), 1410);
    EXPECT(colors.GatherRed(exact, 0.5, int2(1, 1), int2(0, 1), int2(1, 0), int2(0, 0)).y, 9);

    uint width, height, levels;
    colors.GetDimensions(0, width, height, levels);
    EXPECT(100 * width + 10 * height + levels, 221);
    float2 size;
    image.GetDimensions(size.x, size.y);
    EXPECT(10 * size.x + size.y, 21);

    image[uint2(1, 0)].y += image[uint2(0, 0)].w;
    EXPECT(image[uint2(1, 0)].y, 10);
    EXPECT(image[uint2(1, 0)].z, 7);
    uint before;
    InterlockedAdd(counts[uint2(1, 0)], 2, before);
    EXPECT(10 * before + counts[uint2(1, 0)], 79);
}
