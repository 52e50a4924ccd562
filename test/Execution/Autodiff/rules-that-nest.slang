// Rules that look like a recursion, or like a derivative in memory, and are not.
// RUN: %expect %s data=0,3 slopes=0,0

import differentiable_buffer;
#include "../Language/Inputs/expect.slangh"

RWStructuredBuffer<float> data, slopes;
static const DifferentiableBuffer cells = {data, slopes};

// A primal pass does not run the backward rule, so the rule may call it.
[Differentiable] [BackwardDerivative(growthBackward)]
float growth(float x) { return exp(x); }
void growthBackward(inout DifferentialPair<float> x, float d) {
  x = diffPair(x.p, d * __apply(growth)(x.p)._0);
}

[ForwardDerivative(twiceForward)] [BackwardDerivative(twiceBackward)]
float twice(float x) { return 2 * x; }
[Differentiable]
DifferentialPair<float> twiceForward(DifferentialPair<float> x) { return diffPair(2 * x.p, 2 * x.d); }
[Differentiable]
void twiceBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2 * d); }

// For an inner derivative, what this stores is a constant.
[Differentiable]
float scaled(float x) {
  cells.store(0, twice(cells.load(1)));
  return x * x * cells.load(0);
}

[Differentiable] float slope(float x) { return fwd_diff(scaled)(diffPair(x, 1.0)).d; }
[Differentiable]
float gradient(float x) {
  var pair = diffPair(x);
  bwd_diff(scaled)(pair, 1.0);
  return pair.d;
}

void test() {
  var x = diffPair(0.0);
  bwd_diff(growth)(x, 3.0);
  EXPECT(x.d, 3);

  EXPECT(fwd_diff(gradient)(diffPair(5.0, 1.0)).d, 12);
  x = diffPair(5.0);
  bwd_diff(slope)(x, 1.0);
  EXPECT(x.d, 12);
  EXPECT(slopes[1], 20);
}
