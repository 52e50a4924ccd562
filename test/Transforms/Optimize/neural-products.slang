// Each layer of `import neural` sums its gradients in two atomics a row: the
// weights' as a matrix product, and the bias's.
// RUN: shader-translate %s -entry main -target ptx | FileCheck %s

// CHECK-COUNT-4: {{atom|red}}.shared
// CHECK-NOT: {{atom|red}}.shared

import neural;

uniform Tensor<float, 1> parameters;
StructuredBuffer<float[32]> inputs;

[Differentiable] float[32] network(Tensor<float, 1> weights, no_diff float x[32]) {
  return dense<32>(weights, getDenseSize(32, 32), gelu(relu(dense<32>(weights, 0, x))));
}

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  bwd_diff(network)(parameters.__specialize(false, true, true), inputs[i], inputs[i + 1]);
}
