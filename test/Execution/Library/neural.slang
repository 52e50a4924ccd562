// RUN: %run %s -target %{all} report=zeros:4 parameters.values=1,2,3,-4,-5,-6,10,20,0,1,2,3,4,5,6,7 \
// RUN:   parameters.gradients=zeros:16 moments=zeros:16 -dispatch main:1 -dispatch train:1 -expect report=0,1
// RUN: %run %s -DREAL=half report=zeros:4 parameters.values=1,2,3,-4,-5,-6,10,20,0,1,2,3,4,5,6,7 \
// RUN:   parameters.gradients=zeros:16 moments=zeros:16 -dispatch main:1 -dispatch train:1 -expect report=0,1

import neural;

#include "Inputs/expect.slangh"

#ifndef REAL
#define REAL float
#endif

#define CLOSE(ACTUAL, EXPECTED) EXPECT(abs(float(ACTUAL) - (EXPECTED)) < 4e-3)

uniform DifferentiableBuffer parameters;
RWStructuredBuffer<float2> moments;

[Differentiable] REAL layer(REAL x[3]) {
  let y = relu(dense<2>(parameters, 0, x));
  return y[0] + REAL(2) * y[1];
}

// The first level has 3 vertices, and the second hashes its 5 into 4 entries.
[Differentiable] REAL grid(float x) {
  HashGrid<2, 1> grid = {4, 2};
  let y = grid.encode<REAL>(parameters, getDenseSize(3, 2), vector<float, 1>(x));
  return y[0] + y[1];
}

[Differentiable] REAL logistic(REAL x) { return sigmoid(x); }
[Differentiable] REAL slope(REAL x) { return fwd_diff(logistic)(diffPair(x, REAL(1))).d; }

void testFunctions() {
  REAL x[3] = {REAL(opaque(-1.0)), REAL(2), REAL(-500)};
  CLOSE(leakyRelu(x, 0.5)[0], -0.5);
  CLOSE(elu(x)[0], -0.632121);
  CLOSE(softplus(x)[1], 2.126928);
  CLOSE(silu(x)[1], 1.761594);
  CLOSE(gelu(x)[0] + gelu(x)[2], -0.158808);
  CLOSE(tanh(x)[0], -0.761594);
  CLOSE(softmax(x)[1], 0.952574);
  CLOSE(slope(x[2]), 0);
  CLOSE(slope(REAL(0)), 0.25);
  var pair = diffPair(x[1]);
  bwd_diff(slope)(pair, REAL(1));
  CLOSE(pair.d, -0.079963);

  let waves = encodeFrequencies<REAL, 2>(float2(opaque(0.25), 1));
  CLOSE(waves[0], 0.707107);
  CLOSE(waves[2], 1);
  CLOSE(waves[5], -1);
}

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  testFunctions();

  // The second output is positive in the first three threads alone.
  REAL x[3] = {REAL(thread), REAL(2), REAL(0)};
  var pair = diffPair(x);
  bwd_diff(layer)(pair, REAL(1));
  CLOSE(layer(x), 14.0 + thread + 2 * max(10.0 - 4 * thread, 0));
  CLOSE(pair.d[0], thread < 3 ? -7 : 1);

  var position = diffPair(0.875);
  bwd_diff(grid)(position, REAL(1));
  CLOSE(grid(0.875), 1.75 + 5.5);
  CLOSE(position.d, 2 - 12);
}

[numthreads(16, 1, 1)]
void train(uint i : SV_GroupIndex) {
  float expected[16] = {6, 8, 0, 6, 12, 0, 4, 6, 0, 1, 3, 0, 2, 0, 0, 2};
  CLOSE(parameters.gradients[i], expected[i]);

  // The first step is the learning rate, and momentum carries the second.
  Adam adam = {0.5};
  float start = parameters.values[i], moves = float(expected[i] != 0);
  adam.update(parameters, moments, i, 1);
  CLOSE(parameters.values[i], start - 0.5 * moves);
  adam.update(parameters, moments, i, 2);
  CLOSE(parameters.values[i], start - 0.835029 * moves);
}
