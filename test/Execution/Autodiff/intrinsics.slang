// Every derivative rule, in both modes, against finite differences.

// RUN: %run %s -check-gradient trigonometry
// RUN: %run %s -check-gradient powers
// RUN: %run %s -check-gradient pieces
// RUN: %run %s -check-gradient vectors
// RUN: %run %s -check-gradient matrices
// RUN: %run %s -check-gradient composites
// RUN: %run %s -check-gradient secondOrder

[Differentiable]
float[13] trigonometry(float x, float y) {
  return {sin(x),  cos(x),  tan(x),   asin(x),        acos(x),  atan(x),
          atan2(x, y - 1.5), sinh(x), cosh(x), tanh(x), asinh(x),
          acosh(x + 1.5), atanh(x)};
}

[Differentiable]
float[11] powers(float x, float y) {
  return {exp(x),  exp2(x),   log(x), log2(x), pow(x, 3 * y), sqrt(x),
          rsqrt(x), x / y, -x * y, x - y, (x + 7) % (y + 2)};
}

[Differentiable]
float2[14] pieces(float2 x, float2 y, float2 z) {
  return {floor(x) + ceil(x) * x,  trunc(x + 2) * round(y + 3),
          sign(x) * step(y, 2) * z, frac(x + 4),
          abs(x - y),               min(x, y),
          max(x, y),                clamp(x, y - 0.3, z + 0.7),
          saturate(2 * x - y),      smoothstep(y - 1, z + 1, x),
          lerp(x, y, z),            mad(x, y, z),
          select(x > y, x * z, y),  x.yx * y.xx};
}

[Differentiable]
float3[7] vectors(float3 a, float3 b, float eta) {
  return {float3(dot(a, b), length(a), distance(a, -b)),
          normalize(a),
          cross(a, b),
          reflect(a, b),
          refract(normalize(a), normalize(-b), eta),
          faceforward(a, b, a),
          faceforward(a, -b, a)};
}

[Differentiable]
float[9] matrices(float2x3 m, float3x3 n, float4x4 large) {
  let v = n[1];
  let product = mul(m, n);
  return {mul(m, v).y,
          mul(v.xy, m).z,
          product[0][2] + 2 * product[1][0],
          transpose(m)[2][1],
          (m * m + 2.0 * m)[1][1],
          determinant(float2x2(m[0].xy, m[1].yz)),
          determinant(n),
          determinant(large),
          float2x2(v.x)[1][0]};
}

[Differentiable]
float[8] composites(float x, float y) {
  float sine, cosine;
  sincos(x, sine, cosine);
  return {sine * cosine, log10(x), exp10(x), rcp(x), fmod(x + 7, y + 2),
          degrees(x), radians(x), ldexp(x, y)};
}

// The rules are built of differentiable ops themselves.
[Differentiable]
float mixture(float3 a) {
  return length(a) * pow(a.x, a.y) + normalize(a).z * atan2(a.y, a.z) +
         smoothstep(0, 2, a.x) * sqrt(a.z) + tanh(a.y) / a.x;
}

[Differentiable]
float4 secondOrder(float3 a) {
  var pair = diffPair(a);
  bwd_diff(mixture)(pair, 1.0);
  return float4(pair.d, fwd_diff(mixture)(diffPair(a, float3(1, 2, 3))).d);
}
