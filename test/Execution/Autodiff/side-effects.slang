// Effects happen once, and what was read before a write is not read again.

// RUN: %run %s counter=0 gains=2 table=3,5 sums=zeros:2 steps=3 result=zeros:7 \
// RUN:   -target %{all} -print result,counter,gains,sums | FileCheck %s

RWStructuredBuffer<Atomic<int>> counter;
RWStructuredBuffer<float> gains, table, sums, result;
uniform int steps;

[Differentiable]
float counted(float x) {
  for (int i = 0; i < steps; ++i) {
    counter[0].add(1);
    x *= x;
  }
  return x;
}

float nextGain() { return gains[0]++; }

[Differentiable]
float amplified(float x, int count) {
  [MaxIters(3)]
  for (int i = 0; i < count; ++i)
    x *= no_diff nextGain();
  return x;
}

// The loop below may reread `values`, though the derivative writes `gradients`.
struct Tensor {
  RWStructuredBuffer<float> values, gradients;

  [BackwardDerivative(loadBackward)]
  float load(int index) { return values[index]; }
  void loadBackward(int index, float d) { gradients[index] += d; }
}

[Differentiable]
float product(Tensor tensor, float x) {
  for (int i = 0; i < steps; ++i)
    x *= tensor.load(i % 2);
  return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  var x = diffPair(1.0);
  result[0] = value_and_bwd_diff(counted)(x, 1.0);
  result[1] = x.d;
  // CHECK: result[0] = 1
  // CHECK: result[1] = 8

  result[2] = value_and_bwd_diff(amplified)(x, steps, 1.0);
  result[3] = x.d;
  // CHECK: result[2] = 24
  // CHECK: result[3] = 24

  // Past its bound, a loop that cannot be replayed has no gradient to give.
  bwd_diff(amplified)(x, 2 * steps, 1.0);
  result[4] = isnan(x.d) ? 1 : 0;
  // CHECK: result[4] = 1

  result[5] = value_and_bwd_diff(product)(Tensor(table, sums), x, 1.0);
  result[6] = x.d;
  // CHECK: result[5] = 45
  // CHECK: result[6] = 45

  // CHECK: counter[0] = 3
  // CHECK: gains[0] = 11
  // CHECK: sums[0] = 30
  // CHECK: sums[1] = 9
}
