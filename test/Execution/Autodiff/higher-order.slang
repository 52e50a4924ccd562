// Derivatives of derivatives, in every order of the modes, through a loop that
// needs replay. Checking `gradient` and `slope` in both modes covers all four.

// RUN: %run %s -check-gradient gradient steps=20 -tape-budget 128
// RUN: %run %s -check-gradient slope steps=20
// RUN: %run %s -check-gradient gradientOfPower v=2,1
// RUN: %run %s -check-gradient gradientOfPower v=2,0

// Debian's lavapipe takes minutes to compile a third derivative of this loop.
// RUN: %if current-driver %{ %run %s -check-gradient third steps=3 %}

[Differentiable]
float energy(float2 v, int steps) {
  float y = v.x;
  for (int i = 0; i < steps; ++i)
    y = i % 3 == 0 ? y + 0.1 * sin(y * v.y) : y - 0.05 * y * y * v.x;
  return y * y;
}

[Differentiable]
float2 gradient(float2 v, int steps) {
  var pair = diffPair(v);
  bwd_diff(energy)(pair, steps, 1.0);
  return pair.d;
}

[Differentiable]
float slope(float2 v, int steps) {
  return fwd_diff(energy)(diffPair(v, v.yx), steps).d;
}

[Differentiable]
float2 third(float2 v, int steps) {
  return fwd_diff(gradient)(diffPair(v, float2(1, 2)), steps).d;
}

[Differentiable]
float power(float2 v) { return pow(v.x, v.y); }

// The rule for `pow` treats the exponents 0 and 1 specially.
[Differentiable]
float2 gradientOfPower(float2 v) {
  var pair = diffPair(v);
  bwd_diff(power)(pair, 1.0);
  return pair.d;
}
