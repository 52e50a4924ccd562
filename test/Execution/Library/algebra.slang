// Products of every shape, and geometry.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  float2x3 m = opaque(float2x3(1, 2, 3, 4, 5, 6));
  float3 v = opaque(float3(1, 0, -2));
  EXPECT(mul(m, v) == float2(-5, -8));
  EXPECT(mul(v.xz, m) == float3(-7, -8, -9));
  EXPECT(mul(m, transpose(m)) == float2x2(14, 32, 32, 77));
  EXPECT(mul(v, v) == 5 && all(mul(2.0, v) == v + v));
  NEAR(determinant(float2x2(m[0].xy, m[1].xy)), -3);

  int2x3 whole = int2x3(m);
  EXPECT(mul(whole, int3(v)) == int2(-5, -8));
  EXPECT(mul(whole, transpose(whole)) == int2x2(14, 32, 32, 77));
  EXPECT(dot(int3(v), whole[1]) == -8);

  EXPECT(cross(v, m[0]) == float3(4, -5, 2));
  NEAR(float2(length(v), distance(v, m[0])), float2(2.2361, 5.3852));
  NEAR(normalize(v), float3(0.4472, 0, -0.8944));
  EXPECT(reflect(v, float3(0, 0, 1)) == float3(1, 0, 2));
  NEAR(refract(opaque(float2(0.6, -0.8)), float2(0, 1), 0.5), float2(0.3, -0.9539));
  EXPECT(faceforward(v, v, v) == -v);
  EXPECT(length(v.z) == 2 && normalize(v.z) == -1);
  NEAR(lit(v.x / 2, 0.5, 2), float4(1, 0.5, 0.25, 1));
}
