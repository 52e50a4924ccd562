// What WGSL's grammar lacks, and what it would refuse as a constant.

// RUN: %wgsl %s
// RUN: %wgsl %s --flags=-O0

#include "../Language/Inputs/expect.slangh"

[SpecializationConstant] const int divisor = 0;
[SpecializationConstant] const uint tile = 3;
groupshared float row[2 * tile];
static const float limits[3] = {1, 1.0 / 0.0, 3.402823466e38};

[noinline] int both(bool first, bool second) { return int(first) + 2 * int(second); }
[noinline] void bump(inout int count, inout int2 counts) { count++; counts += 1; }
[noinline] void bumpTwice(inout int count, inout int2 counts) {
  bump(count, counts);
  bump(count, counts);
}

float exponential(float x) { __intrinsic_asm "exp"; }

void test() {
  exponential(opaque(1));
  int zero = opaque(0), one = opaque(1), two = opaque(2);
  EXPECT(both(zero < one, two > one), 3);
  EXPECT(zero < two >> one, 1);
  EXPECT(one << two << one, 8);
  EXPECT((int2(1, 2) << one).y, 4);
  EXPECT((uint2(two, 7) & 3).y, 3);
  EXPECT(-uint(one) == 0xffffffffu, 1);
  EXPECT(sign(uint(two)), 1);
  EXPECT(-7 * one % 4, -3);

  int count = one;
  int2 counts = two;
  bumpTwice(count, counts);
  EXPECT(count * 10 + counts.y, 34);

  float2x2 m = float2x2(one, 2, 3, 4);
  EXPECT((-m * m / m)[1][0], -3);
  EXPECT((one > 0 ? m : m + m)[1][1], 4);
  EXPECT(mul(m, float2(1, 10)).x, 21);
  EXPECT(mul(float2(1, 10), m).x, 31);
  EXPECT(reflect(vector<float, 1>(two), vector<float, 1>(one)).x, -2);

  half small = half(-two);
  int exponent;
  EXPECT(copysign(3.0h, small), -3);
  EXPECT(frexp(small, exponent), -0.5);
  EXPECT(exponent, 2);
  EXPECT(nextafter(small, 0.0h), -2 + 1.0 / 1024);

  EXPECT(isinf(limits[one]), 1);
  EXPECT(isinf(limits[two]), 0);
  EXPECT(isnan(asfloat(0x7fc00000u + zero)), 1);
  EXPECT(int(0x7fffffff) + 1 < 0, 1);
  if (divisor != 0)
    EXPECT(one / divisor, 1);
  if (zero != 0) {
    EXPECT(log(0.0) + sqrt(-1.0), 0);
    EXPECT(clamp(one, 2, 1) + smoothstep(1.0, 1.0, one), 0);
    EXPECT(uint(one) << 40, 0);
  }
  row[5] = two;
  EXPECT(row[3 + two], 2);
  EXPECT(WorkgroupCount().y, 1);
}
