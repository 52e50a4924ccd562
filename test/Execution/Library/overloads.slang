// The rarer overloads and conformances of the reference.
// RUN: %run %s -target %{all} bytes=zeros:2 report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

RWByteAddressBuffer bytes;

struct Length : IDifferentiableArithmetic {
  float metres;
  __init(int value) { metres = value; }
  __init(Length other) { metres = other.metres; }
  [Differentiable] __init(float value) { metres = value; }
  bool equals(Length other) { return metres == other.metres; }
  bool lessThan(Length other) { return metres < other.metres; }
  bool lessThanOrEquals(Length other) { return metres <= other.metres; }
  [Differentiable] Length add(Length other) { return Length(metres + other.metres); }
  [Differentiable] Length sub(Length other) { return Length(metres - other.metres); }
  [Differentiable] Length mul(Length other) { return Length(metres * other.metres); }
  [Differentiable] Length div(Length other) { return Length(metres / other.metres); }
  [Differentiable] Length neg() { return Length(-metres); }
  Length mod(Length other) { return Length(metres % other.metres); }
}

[Differentiable] T parabola<T : IDifferentiableArithmetic>(T x) { return -(x * x) + x; }
[Differentiable] float inMetres(float x) { return parabola(Length(x)).metres; }

T make<T : IDefaultInitializable>() { return T(); }
T fill<T : ITexelElement>(T.Element x) { return T(x); }

float roundTrip<B : IRWPhysicalBuffer>(B buffer, float x) {
  buffer.StoreByteOffset(4, x);
  return buffer.LoadByteOffset<float>(4);
}

[numthreads(1, 1, 1)]
void main() {
  bool yes = opaque(true);
  EXPECT(determinant(int2x2(opaque(16777217), 0, 5, 1)) == 16777217);
  EXPECT(int2(mul(bool2(yes), bool2x2(true, false, true, false))) == int2(1, 0));
  EXPECT(isnan(fdim(1.0, asfloat(opaque(0x7fc00000)))));
  EXPECT(select(yes, 3, none).value == 3 && !select(yes, none, 3).hasValue);
  EXPECT(!make<Optional<int>>().hasValue && fill<float2>(2).y == 2);
  EXPECT(fwd_diff(inMetres)(diffPair(opaque(3.0), 1.0)).d == -5);
  EXPECT(roundTrip(bytes, 1.5) == 1.5);
}
