// Scatters, and second order: a buffer's gradients are the outermost derivative's.

// RUN: %expect %s values=1,2,0 gradients=0,0,0 -target %{all}

import differentiable_buffer;
#include "Inputs/slopes.slangh"

RWStructuredBuffer<float> values, gradients;

[Differentiable] [noinline]
float field(DifferentiableBuffer grid, float x) { return grid.load(0) * x * x + grid.load(1) * x; }

[Differentiable]
float slopeByReverse(DifferentiableBuffer grid, float x) {
  var pair = diffPair(x);
  bwd_diff(field)(grid, pair, 1.0);
  return pair.d;
}

[Differentiable]
float slopeByForward(DifferentiableBuffer grid, float x) {
  return fwd_diff(field)(grid, diffPair(x, 1.0)).d;
}

[Differentiable]
float detachedSlope(DifferentiableBuffer grid, float x) {
  return no_diff slopeByReverse(grid, x) * grid.load(1);
}

[Differentiable]
float curvature(DifferentiableBuffer grid, float x) {
  return fwd_diff(slopeByReverse)(grid, diffPair(x, 1.0)).d;
}

void reset(float a, float b, float c = 0) {
  gradients[0] = a;
  gradients[1] = b;
  gradients[2] = c;
}

#define OUTER(F, BY_X, BY_FIRST, BY_SECOND) {                                  \
    var x = diffPair(opaque(1.5));                                             \
    reset(0, 0);                                                               \
    bwd_diff(F)(grid, x, 1.0);                                                 \
    NEAR(x.d, BY_X);                                                           \
    NEAR(gradients[0], BY_FIRST);                                              \
    NEAR(gradients[1], BY_SECOND);                                             \
    reset(10, 100);                                                            \
    NEAR(fwd_diff(F)(grid, diffPair(x.p, 1.0)).d, BY_X + 10 * BY_FIRST + 100 * BY_SECOND); \
    EXPECT(gradients[0], 10);                                                  \
  }

// A buffer of the user's own, whose forward rule has no tangent to give.
[ForwardDerivative(weightForward)] [BackwardDerivative(weightBackward)]
float weight() { return values[1]; }
DifferentialPair<float> weightForward() { return diffPair(values[1], 0.0); }
void weightBackward(float d) { InterlockedAdd(gradients[1], d); }

DEFINE(weighted) { return weight() * x * x; }
DEFINE(weightedSlopes) {
  var pair = diffPair(x);
  bwd_diff(weighted)(pair, 1.0);
  return pair.d + fwd_diff(weighted)(diffPair(x, 1.0)).d;
}

[Differentiable]
void scatter(DifferentiableBuffer grid, float x) {
  for (int i = opaque(3); i > 0; --i)
    grid.add(2, x * x);
}

void test() {
  DifferentiableBuffer grid = {values, gradients};
  OUTER(slopeByReverse, 2, 3, 1);
  OUTER(slopeByForward, 2, 3, 1);
  OUTER(detachedSlope, 0, 0, 5);
  OUTER(curvature, 0, 2, 0);

  reset(0, 0);
  REVERSE(weightedSlopes, 3, 8);
  NEAR(gradients[1], 12);

  var x = diffPair(opaque(2.0), 1.0);
  fwd_diff(scatter)(grid, x);
  NEAR(values[2], 12);
  NEAR(gradients[2], 12);
  reset(0, 0, 5);
  bwd_diff(scatter)(grid, x);
  NEAR(x.d, 60);
  NEAR(values[2], 24);
}
