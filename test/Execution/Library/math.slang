// Elementwise mathematics, on scalars, vectors and matrices.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

[numthreads(1, 1, 1)]
void main() {
  float x = opaque(0.5);
  NEAR(float3(sin(x), cos(x), tan(x)), float3(0.4794, 0.8776, 0.5463));
  NEAR(float3(asin(x), acos(x), atan(x)), float3(0.5236, 1.0472, 0.4636));
  NEAR(atan2(x, -1.0), 2.6779);
  NEAR(float3(sinh(x), cosh(x), tanh(x)), float3(0.5211, 1.1276, 0.4621));
  NEAR(float3(asinh(-x), acosh(x + 1), atanh(x)), float3(-0.4812, 0.9624, 0.5493));
  NEAR(float3(sinpi(x), cospi(x), tanpi(x / 2)), float3(1, 0, 1));
  NEAR(float2(radians(x * 360), degrees(x)), float2(3.1416, 28.6479));
  NEAR(float3(exp(x), exp2(x), exp10(x)), float3(1.6487, 1.4142, 3.1623));
  NEAR(float3(log(x), log2(x), log10(x)), float3(-0.6931, -1, -0.3010));
  NEAR(float4(sqrt(x), rsqrt(x), rcp(x), pow(x, 3)), float4(0.7071, 1.4142, 2, 0.125));

  float2 sine, cosine;
  sincos(float2(x, 0), sine, cosine);
  NEAR(float4(sine, cosine), float4(0.4794, 0, 0.8776, 1));

  float4 v = opaque(float4(-1.5, -0.25, 0.5, 2.5));
  EXPECT(floor(v) == float4(-2, -1, 0, 2));
  EXPECT(ceil(v) == float4(-1, 0, 1, 3));
  EXPECT(trunc(v) == float4(-1, 0, 0, 2));
  EXPECT(round(v) == float4(-2, 0, 0, 2));
  EXPECT(frac(v) == float4(0.5, 0.75, 0.5, 0.5));
  NEAR(fmod(v, 1.0), float4(-0.5, -0.25, 0.5, 0.5));
  float4 whole;
  EXPECT(modf(v, whole) == float4(-0.5, -0.25, 0.5, 0.5));
  EXPECT(whole == float4(-1, 0, 0, 2));
  EXPECT(saturate(v) == float4(0, 0, 0.5, 1));
  EXPECT(step(0.5, v) == float4(0, 0, 1, 1));
  NEAR(smoothstep(0, 2, v), float4(0, 0, 0.15625, 1));
  NEAR(lerp(1, 3, v), float4(-2, 0.5, 2, 6));
  NEAR(mad(v, 2, 1), float4(-2, 0.5, 2, 6));
  EXPECT(sign(v) == int4(-1, -1, 1, 1));
  EXPECT(median3(v, float4(0), float4(1)) == saturate(v));

  float2x2 m = float2x2(v);
  EXPECT(abs(m) == float2x2(1.5, 0.25, 0.5, 2.5));
  EXPECT(clamp(m, float2x2(-1), float2x2(1)) == float2x2(-1, -0.25, 0.5, 1));
  EXPECT(any(m > 2) && !all(m > 0));

  int2 i = opaque(int2(-3, 4));
  EXPECT(abs(i) == int2(3, 4));
  EXPECT(abs(uint2(i)) == uint2(i));
  EXPECT(int3(min(i.x, i.y), max(i.x, i.y), clamp(i.x, 0, 2)) == int3(-3, 4, 0));
  EXPECT(max(uint(i.x), 5u) == 0xfffffffdu);
  EXPECT(int3(mad(i.x, i.y, 1), min3(1, i.x, 2), max3(1, i.y, 2)) == int3(-11, -3, 4));
}
