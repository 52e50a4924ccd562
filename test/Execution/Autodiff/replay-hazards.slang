// What stops a loop's replay, and what does not. The loops without [MaxIters]
// compile only if they are replayed.

// RUN: %expect %s data=2,3,0,0 log=0,0 values=zeros:6 gradients=zeros:6 -target %{all} -tape-budget 8

import differentiable_buffer;
#include "Inputs/slopes.slangh"

RWStructuredBuffer<float> data, log, values, gradients;
groupshared float tile[2];

#define PRODUCT(SOURCE) for (int i = 0; i < count; ++i) x *= no_diff SOURCE[i % 2]

DEFINE(afterEffects) {
  let count = opaque(6);
  log[0] = 1;
  tile[0] = 2;
  tile[1] = 3;
  GroupMemoryBarrierWithGroupSync();
  PRODUCT(tile);
  GroupMemoryBarrierWithGroupSync();
  PRODUCT(data);
  return x;
}

// The last stores wait for the reverse sweep, although they overwrite what it replays.
DEFINE(beforeStores) {
  let count = opaque(6);
  if (count == 0)
    return x;
  PRODUCT(data);
  data[0] += 5;
  if (x > 0)
    data[1] = 9;
  return x;
}

[Differentiable]
void intoBuffer(DifferentiableBuffer output, float x) {
  let count = opaque(2);
  PRODUCT(data);
  output.store(0, x);
}

// The two parameters are one buffer.
[Differentiable]
float twoNames(RWStructuredBuffer<float> input, RWStructuredBuffer<float> output, float x) {
  [MaxIters(4)] for (int i = 0; i < opaque(4); ++i) {
    x *= no_diff input[0];
    output[0] = no_diff input[0] + 1;
  }
  return x;
}

// Past the bound, each gradient is right or NaN.
[Differentiable]
void square(DifferentiableBuffer cells, int count) {
  [MaxIters(2)] for (int i = 0; i < count; ++i)
    cells.store(i, cells.load(i) * cells.load(i));
}

[Differentiable]
float chase(DifferentiableBuffer cells, int count) {
  float sum = 0;
  [MaxIters(2)] for (int i = 0; i < count; ++i)
    sum += cells.load(uint(no_diff log[1]++));
  return sum;
}

void reset(float gradient) {
  log[1] = 0;
  for (int i = 0; i < 6; ++i) {
    values[i] = i + 1;
    gradients[i] = gradient;
  }
}

void test() {
  REVERSE(afterEffects, 1, 46656);
  REVERSE(beforeStores, 1, 216);
  EXPECT(data[0] + data[1], 16);

  DifferentiableBuffer cells = {values, gradients};
  var x = diffPair(1.0);
  reset(1);
  bwd_diff(intoBuffer)(cells, x);
  EXPECT(x.d, 63);
  EXPECT(values[0], 63);

  data[0] = 1;
  bwd_diff(twoNames)(data, data, x, 1.0);
  EXPECT(x.d, 24);

  reset(1);
  bwd_diff(square)(cells, opaque(2));
  EXPECT(gradients[1], 4);
  reset(1);
  bwd_diff(square)(cells, opaque(6));
  for (int i = 0; i < 6; ++i)
    EXPECT(isnan(gradients[i]), 1);

  reset(0);
  bwd_diff(chase)(cells, opaque(2), 1.0);
  EXPECT(gradients[1] + gradients[2], 1);
  reset(0);
  bwd_diff(chase)(cells, opaque(6), 1.0);
  for (int i = 0; i < 6; ++i)
    EXPECT(isnan(gradients[i]), 1);
}
