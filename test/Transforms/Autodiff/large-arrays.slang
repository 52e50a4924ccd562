// The NaN that marks a loop's overrun is not spelled out for each element.
// RUN: shader-translate %s -o %t.spv && %spirv-val %t.spv

RWStructuredBuffer<float> data;
RWStructuredBuffer<Atomic<int>> tickets;
uniform int steps;

[Differentiable]
float scatter(float x) {
  float cells[1 << 16] = {};
  [MaxIters(4)]
  for (int i = 0; i < steps; ++i)
    cells[tickets[0].add(1)] = sin(cells[i] + x);
  return cells[steps];
}

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  var x = diffPair(data[0]);
  bwd_diff(scatter)(x, 1.0);
  data[0] = x.d;
}
