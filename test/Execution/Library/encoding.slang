// Functions of the bits of floating-point numbers.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  float3 special = asfloat(opaque(uint3(0x7f800000, 0x7fc00000, 0x3f800000)));
  EXPECT(isinf(special) == bool3(true, false, false));
  EXPECT(isnan(special) == bool3(false, true, false));
  EXPECT(isfinite(special) == bool3(false, false, true));
  EXPECT(fmin(special.y, special.z) == 1 && fmax(special.z, special.y) == 1);

  EXPECT(copysign(opaque(float2(2, -3)), asfloat(opaque(uint2(0x80000000, 0)))) == float2(-2, 3));
  EXPECT(ldexp(opaque(3.0), -2) == 0.75);
  EXPECT(asuint(nextafter(opaque(float2(1, -1)), 2.0)) == uint2(0x3f800001, 0xbf7fffff));

  int3 exponent;
  EXPECT(frexp(opaque(float3(8, -0.75, 0)), exponent) == float3(0.5, -0.75, 0));
  EXPECT(exponent == int3(4, 0, 0));

  EXPECT(f32tof16(opaque(float2(1, -2))) == uint2(0x3c00, 0xc000));
  EXPECT(f16tof32(opaque(0x3555u)) == 0.333251953125);
  EXPECT(bit_cast<int>(opaque(-0.5)) == int(0xbf000000));
  EXPECT(float.maxValue == asfloat(0x7f7fffff) && int.minValue == 1 << 31);
}
