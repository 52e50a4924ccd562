// The storage formats round to nearest, and to even in a tie.
// RUN: %run %s -target %{no-hlsl} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  EXPECT(bit_cast<uint16_t>(BFloat16(opaque(1.00390625))) == 0x3f80);
  EXPECT(bit_cast<uint16_t>(BFloat16(opaque(-1.01171875))) == 0xbf82);
  EXPECT(float(BFloat16(opaque(-1e30))) < -0.99e30);

  EXPECT(float(FloatE4M3(opaque(448.0))) == 448);
  EXPECT(isnan(float(FloatE4M3(opaque(500.0)))));
  EXPECT(bit_cast<uint8_t>(FloatE4M3(opaque(0.005859375))) == 3);
  EXPECT(isinf(float(FloatE5M2(opaque(1e6)))));
  EXPECT(float2(bit_cast<vector<FloatE5M2, 2>>(opaque(uint16_t(0x01c2)))) == float2(-3, 1.0 / 65536));
}
