// `__apply` runs the primal pass, and its context propagates gradients later.

// RUN: %expect %s gains=2,3 -target %{all}
// RUN: %expect %s gains=2,3 -O0 -tape-budget 16

#include "Inputs/slopes.slangh"

RWStructuredBuffer<float> gains;
static int runs = 0;

[Differentiable]
float everyKind(float x, inout float y, out float z, int n, no_diff float gain) {
  ++runs;
  z = x * y;
  y *= y;
  return gain * n * x * x;
}

[Differentiable] void noResult(float x, out half2 y) { y = half2(half(x * x), 1); }

[Differentiable]
float settle(float x, int steps) {
  for (int i = 0; i < steps; ++i)
    x = x * x + 0.25;
  return x;
}

DEFINE(amplify) {
  [MaxIters(4)] for (int i = 0; i < opaque(3); ++i)
    x *= no_diff gains[i % 2];
  return x;
}

struct Spring : IDifferentiable {
  float stiffness;
  int label;

  [Differentiable] float energy(float stretch) { return stiffness * stretch * stretch; }
  [Differentiable] [mutating] void soften(float by) { stiffness *= by; }
}

[Differentiable] T cube<T : __BuiltinFloatingPointType>(T x) { return x * x * x; }

// Generic code names a context too.
T slopeOfCube<T : __BuiltinFloatingPointType>(T x) where T.Differential == T {
  T slope;
  __apply(cube<T>)(x)._1(slope, T(1));
  return slope;
}

[BackwardDerivative(oddBackward)] float odd(float x) { return x; }
void oddBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 7 * x.p * d); }

typealias SettleContext = settle.Context;

void test() {
  float y = 3, z, dx, dy = 1;
  let applied = __apply(everyKind)(opaque(2.0), y, z, 5, 0.5);
  EXPECT(applied._0, 10);
  EXPECT(y + z, 15);
  applied._1(dx, dy, 10, 100);
  EXPECT(dx, 1030);
  EXPECT(dy, 26);
  dy = 0;
  applied._1(dx, dy, 1, 0);
  EXPECT(dx, 3);
  EXPECT(runs, 1);

  half2 pair;
  __apply(noResult)(opaque(3.0), pair)._1(dx, half2(1, 1));
  EXPECT(dx, 6);

  // Contexts are values, which an array may hold.
  SettleContext contexts[2];
  for (int i = 0; i < 2; ++i)
    contexts[i] = __apply(settle)(0.5, opaque(300 * i))._1;
  contexts[opaque(1)](dx, 2);
  EXPECT(dx, 2);
  SettleContext empty = {};
  empty(dx, 1);
  EXPECT(isnan(dx), 1);

  let amplified = __apply(amplify)(1);
  gains[0] = gains[1] = 100;
  amplified._1(dx, 1);
  EXPECT(dx, 12);

  Spring spring = {opaque(2.0), 0};
  Spring.Differential dSpring;
  __apply(Spring::energy)(spring, 3)._1(dSpring, dx, 1);
  EXPECT(dSpring.stiffness + dx, 21);
  __apply(spring.soften)(4)._1(dSpring, dx);
  EXPECT(spring.stiffness, 8);
  EXPECT(dSpring.stiffness + dx, 54);

  EXPECT(slopeOfCube(opaque(2.0)), 12);
  __apply(odd)(opaque(2.0))._1(dx, 1);
  EXPECT(dx, 14);
}
