// Doubles keep their digits in every shape, in generic code, and in derivatives.
// RUN: %run %s -target %{all} report=zeros:4 -expect report=0,1
// RUN: %run %s -O0 -g report=zeros:4 -expect report=0,1

#include "Inputs/expect.slangh"

#define CLOSE(ACTUAL, EXPECTED) EXPECT(abs((ACTUAL) / (EXPECTED) - 1) < 1e-15l)

[Differentiable] T decay<T : __BuiltinFloatingPointType>(T x) { return exp(-x); }
[Differentiable] double wave(double x) { return sin(x); }
[Differentiable] double slope(double x) { return fwd_diff(wave)(diffPair(x, 1.0l)).d; }
[Differentiable] double bend(double x) { return fwd_diff(slope)(diffPair(x, 1.0l)).d; }
[Differentiable] double tower(double x) { return pow(3.0l, x) + log10(x); }

// The routine for `sin` must take another name.
[noinline] double sin_double(double x) { return x + 1; }

[numthreads(1, 1, 1)]
void main() {
  double one = opaque(1.0l);
  CLOSE(decay(one), 0.36787944117144233l);
  CLOSE(log(double2(2, 10) * one), double2(0.6931471805599453l, 2.302585092994046l));
  CLOSE(exp2(double2x2(1, 2, 3, 0.5l * one))[1], double2(8, 1.4142135623730951l));
  EXPECT(log10(1000 * one) == 3 && exp10(22 * one) == 1e22l && sin_double(one) == 2);
  EXPECT(sinpi(12345 * one) == 0 && cospi(-3 * one) == -1);
  CLOSE(tanpi(1000.125l * one), 0.41421356237309503l);

  CLOSE(slope(one), 0.5403023058681398l);
  CLOSE(fwd_diff(bend)(diffPair(one, 1.0l)).d, -0.5403023058681398l);
  var x = diffPair(2 * one);
  bwd_diff(tower)(x, 1.0l);
  CLOSE(x.d, 10.104657838964613l);

  // HLSL has these only for floats.
  double3 v = double3(1, 2, 4) * one, n = normalize(v);
  CLOSE(length(v * 1e100l), 4.58257569495584e100l);
  CLOSE(distance(v, -v) * rsqrt(21 * one), 2);
  CLOSE(reflect(v, n), -v);
  CLOSE(refract(-n, n, 0.7l * one), -n);
  EXPECT(faceforward(n, v, v) == -n && cross(n, double3(0, 0, 1)).x == n.y);
  CLOSE(smoothstep(0, 3, one), 7.0l / 27);
  EXPECT(clamp(n, 0.3l, 0.5l) == double3(0.3l, n.y, 0.5l) && saturate(n.x) == min(n.x, n.y));
  EXPECT(lerp(-100, 100, one) == 100);
}
