// Bit functions, at each width.
// RUN: %run %s -target %{no-hlsl} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  uint3 words = opaque(uint3(0, 0x00f0, 0x80000001));
  EXPECT(countbits(words) == uint3(0, 4, 2));
  EXPECT(firstbitlow(words) == uint3(~0u, 4, 0));
  EXPECT(firstbithigh(words) == uint3(~0u, 7, 31));
  EXPECT(firstbithigh(opaque(int2(-1, -256))) == uint2(~0u, 7));
  EXPECT(reversebits(words) == uint3(0, 0x0f000000, 0x80000001));

  uint64_t2 wide = uint64_t2(words.xy) << 36;
  EXPECT(countbits(wide) == uint2(0, 4));
  EXPECT(firstbitlow(wide) == uint2(~0u, 40));
  EXPECT(firstbithigh(wide) == uint2(~0u, 43));
  EXPECT(firstbithigh(~int64_t(wide.y)) == 43);
  EXPECT(reversebits(wide.y) == 0xf00000ull);

  int16_t narrow = -int16_t(words.y);
  EXPECT(uint3(countbits(narrow), firstbitlow(narrow), firstbithigh(narrow)) == uint3(9, 4, 7));
  EXPECT(reversebits(uint8_t(words.y)) == 0x0f);

  EXPECT(bitfieldExtract(words.y, 5, 4) == 7 && bitfieldExtract(int(words.y), 5, 3) == -1);
  EXPECT(bitfieldExtract(words.z, 0, 32) == words.z && bitfieldExtract(words.z, 0, 0) == 0);
  EXPECT(bitfieldInsert(words.y, 0x15u, 2, 4) == 0xd4);
  EXPECT(bitfieldInsert(words.y, words.z, 0, 32) == words.z);
  uint many = 33;
  EXPECT(7u << many == 0 && 7u >> many == 0 && -8 >> many == -1 && 1ull << 64 == 0);
  EXPECT(7u << 32 == 0 && sizeof(bool3) == 3);

  uint low, high;
  asuint(double(words.y), low, high);
  EXPECT(uint2(low, high) == uint2(0, 0x406e0000));
  EXPECT(asdouble(low, high) == 240.0l);
}
