// The functions with a body in the library agree with finite differences.
// RUN: %run %s -check-gradient angles
// RUN: %run %s -check-gradient powers
// RUN: %run %s -check-gradient parts
// RUN: %run %s -check-gradient geometry

[Differentiable]
float4 angles(float x) {
  float sine, cosine;
  sincos(x, sine, cosine);
  return float4(sine + 2 * cosine, sinpi(x) + cospi(x), tanpi(x / 4), radians(x) + degrees(x));
}

[Differentiable]
float4 powers(float x, float y) {
  return float4(exp10(x) + log10(y), rcp(x), ldexp(x, y), ldexp(x, 3));
}

[Differentiable]
float4 parts(float x, float y, float z) {
  float whole;
  int exponent;
  return float4(modf(x + 2, whole) + frexp(y, exponent), copysign(x, -y) + saturate(2 * z),
                median3(x, y, z) + fdim(x, y), fmin3(x, y, z) + 2 * fmax(x, z));
}

[Differentiable]
float4 geometry(float4 a, float4 b) {
  return dst(a, b) + lit(a.x, a.y, b.x) + mul(a, b.y) + distance(a.z, b.z) + reflect(a.w, b.w);
}
