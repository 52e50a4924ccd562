// No way of reading a tensor loses its derivative in silence.
// RUN: not shader-translate %s -entry backward -stage compute -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BACKWARD --implicit-check-not=error:
// RUN: not shader-translate %s -entry forward -stage compute -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FORWARD --implicit-check-not=error:

import tensor;

uniform Tensor<float, 1> weights;
uniform Tensor<int, 1> counts;
RWStructuredBuffer<float> result;

// BACKWARD: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} [W41022]
[Differentiable] T first<T : ITensorElement>(Tensor<T, 1> t) { return t[0]; }
[Differentiable] float weigh() { return first(weights) * first(counts); }

[numthreads(1, 1, 1)]
void backward() { bwd_diff(weigh)(1); }

[BackwardDerivative(squareBackward)]
float square() { return weights[0] * weights[0]; }
void squareBackward(float gradient) { result[1] = 2 * weights[0] * gradient; }

// FORWARD: :[[#@LINE+1]]:{{[0-9]+}}: error: 'square' has only a backward derivative
[Differentiable] float twice() { return 2 * square(); }

[numthreads(1, 1, 1)]
void forward() { result[0] = fwd_diff(twice)().d; }
