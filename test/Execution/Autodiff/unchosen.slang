// A value that is not chosen adds nothing, even if it or its slope is NaN, and a
// finite result has a finite slope.

// RUN: %expect %s -target %{all}
// RUN: %expect %s -O0

#include "Inputs/slopes.slangh"

DEFINE(component) { return (float2(5 - x, -1 - 0.1 * x) / float2(opaque(1.0), opaque(0.0))).x; }
DEFINE(swizzled) { let v = sqrt(float3(x, -x, 4 * x)).zx; return v.x + v.y; }
DEFINE(componentAt) { return log(float2(x, x - 2))[opaque(0)]; }
DEFINE(splatted) { return (x * float2(3, sqrt(opaque(-1.0)))).x; }
DEFINE(matrixEntry) { return sqrt(float2x2(x, -x, -x, 4 * x))[1][1]; }

DEFINE(matrixRow) {
  let m = float2x2(x, 1, sqrt(-x), 1);
  return mul(m, float2(x, x)).x + mul(float2(x, 1), transpose(m)).x + mul(m, float2x2(x))[0][1];
}

DEFINE(crossed) { return cross(float3(x, 1, log(-x)), float3(2, x, 1)).z; }

DEFINE(element) {
  float roots[80];
  for (int i = 0; i < opaque(80); ++i)
    roots[i] = sqrt(x - i);
  return roots[opaque(1)];
}

DEFINE(overwritten) {
  float cells[4] = {x, sqrt(-x), x, x};
  cells[opaque(1)] = 3 * x;
  float sum = 0;
  for (int i = 0; i < opaque(4); ++i)
    sum += cells[i];
  return sum;
}

DEFINE(neverRun) {
  let growth = exp(100 * x);
  var sum = x;
  for (int i = 0; i < opaque(0); ++i)
    sum += growth;
  return sum;
}

DEFINE(lastOnly) {
  var kept = x;
  for (int i = 0; i < opaque(3); ++i)
    kept = sqrt(x + 2 * i - 4);
  return kept;
}

DEFINE(rotated) {
  var v = float2(x, -x);
  for (int i = 0; i < opaque(2); ++i)
    v = sqrt(v).yx;
  return v.x;
}

[Differentiable] [noinline] float2 roots(float2 v) { return sqrt(v); }
[Differentiable] [noinline] float first(float a, float b) { return a > 0 ? a : b; }
[Differentiable] [noinline] float reciprocal(float a) { return 1 / a; }
DEFINE(outOfCall) { return roots(float2(x, -x)).x; }
DEFINE(intoCall) { return first(x, log(-x)); }
DEFINE(overflowIntoCall) { return reciprocal(1 + exp(x)) + x; }

[BackwardDerivative(wrappedBackward)] [Differentiable]
float2 wrapped(float2 v) { return roots(v); }
[Differentiable] float2 plainRoots(float2 v) { return sqrt(v); }
void wrappedBackward(inout DifferentialPair<float2> v, float2 d) { bwd_diff(plainRoots)(v, d); }
DEFINE(throughRule) { return wrapped(float2(x, -x)).x; }

DEFINE(maxOfNaN) { return max(sqrt(-x), x * x) + min(x, sqrt(-x)); }
DEFINE(clampedCosine) { return acos(clamp(x, -1.0, 1.0)) + x; }
DEFINE(clampedRoot) { return pow(max(-x, 0.0), opaque(0.5)) + x; }

DEFINE(sigmoid) { return 1 / (1 + exp(-x)) + x; }
DEFINE(scaledSigmoid) { return x / (1 + x * x * exp(-x)) + x; }
DEFINE(logSigmoid) { return log(1 / (1 + exp(-x))); }
DEFINE(gompertz) { return exp(-x * exp(x)) + tanh(exp(x)) + atan(cosh(x)) + x; }
DEFINE(bump) { return exp(-1 / (x * x)) + x; }

DEFINE(squash) { return tanh(x); }
DEFINE(withSign) { return copysign(x, opaque(-1.0)); }
DEFINE(root) { return sqrt(x); }

// The residual is zero here, but its own derivative is not.
[Differentiable] float residual(float x) { let r = (float2(x, -x) * x).x - 4; return r * r; }
DEFINE(residualSlope) { var p = diffPair(x); bwd_diff(residual)(p, 1.0); return p.d; }
DEFINE(swizzledSlope) { var p = diffPair(x); bwd_diff(swizzled)(p, 1.0); return p.d; }

// Some drivers fold the inner adjoint, a choice of 0 or 1, times the NaN to 0.
DEFINE(replaced) {
  var both = float2(sqrt(-x), x) * x;
  if (x > opaque(0.0))
    both.x = x;
  return both.x + both.y;
}
DEFINE(replacedSlope) { var p = diffPair(x); bwd_diff(replaced)(p, 1.0); return p.d; }
DEFINE(cosineSlope) { return fwd_diff(clampedCosine)(diffPair(x, x)).d; }

void test() {
  SLOPE(component, 2, -1);
  SLOPE(swizzled, 4, 0.75);
  SLOPE(componentAt, 2, 0.5);
  SLOPE(splatted, 2, 3);
  SLOPE(matrixEntry, 4, 0.5);
  SLOPE(matrixRow, 2, 14);
  SLOPE(crossed, 3, 6);
  SLOPE(element, 5, 0.25);
  SLOPE(overwritten, 2, 6);
  SLOPE(neverRun, 2, 1);
  SLOPE(lastOnly, 1, 0.5);
  SLOPE(rotated, 16, 0.03125);
  SLOPE(outOfCall, 4, 0.25);
  SLOPE(intoCall, 4, 1);
  SLOPE(overflowIntoCall, 100, 1);
  SLOPE(throughRule, 4, 0.25);

  SLOPE(maxOfNaN, 2, 5);
  SLOPE(clampedCosine, 1.5, 1);
  SLOPE(clampedRoot, 2, 1);

  SLOPE(sigmoid, -100, 1);
  SLOPE(scaledSigmoid, -100, 1);
  SLOPE(logSigmoid, -40, 1);
  SLOPE(gompertz, 100, 1);
  SLOPE(bump, 0, 1);

  SLOPE(squash, 10, 8.2446145e-9);
  SLOPE(withSign, 0, 0);
  SLOPE(withSign, 2, -1);
  EXPECT(isnan(fwd_diff(root)(diffPair(opaque(-1.0), 1.0)).d), 1);

  SLOPE(residualSlope, 2, 32);
  SLOPE(swizzledSlope, 4, -0.09375);
  SLOPE(replacedSlope, 2, 2);
  SLOPE(cosineSlope, 1.5, 1);
}
