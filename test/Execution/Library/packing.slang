// Small numbers packed into words.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  uint word = opaque(0x80ff017fu);
  EXPECT(unpack_u8u32(word) == uint4(127, 1, 255, 128));
  EXPECT(unpack_s8s32(word) == int4(127, 1, -1, -128));
  EXPECT(pack_s8(unpack_s8s32(word)) == word);
  EXPECT(pack_clamp_u8(opaque(int4(-5, 300, 1, 2))) == 0x0201ff00);
  EXPECT(pack_clamp_s8(opaque(int4(-500, 300, 1, -1))) == 0xff017f80);
  EXPECT(dot4add_u8packed(word, 0x01010101, 1) == 512);
  EXPECT(dot4add_i8packed(word, 0x01010101, 1) == 0);
  EXPECT(msad4(opaque(0x00000503u), uint2(0x04030201, 0x08070605), uint4(1)) == uint4(6, 4, 2, 2));

  EXPECT(packUnorm4x8(opaque(float4(-1, 0.2, 1, 2))) == 0xffff3300);
  EXPECT(packSnorm2x16(opaque(float2(-2, 1))) == 0x7fff8001);
  NEAR(unpackUnorm4x8ToFloat(word), float4(0.498, 0.0039, 1, 0.502));
  NEAR(unpackSnorm4x8ToFloat(word), float4(1, 0.0079, -0.0079, -1));
  NEAR(unpackUnorm2x16ToFloat(packUnorm2x16(opaque(float2(0.25, 3)))), float2(0.25, 1));
  EXPECT(unpackHalf2x16ToFloat(packHalf2x16(opaque(float2(0.5, -3)))) == float2(0.5, -3));
}
