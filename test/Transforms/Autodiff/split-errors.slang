// DEFINE: %{compile} = not shader-translate %s -entry main -o %t.spv
// RUN: %{compile} -DREREAD 2>&1 | FileCheck %s --check-prefix=REREAD
// RUN: %{compile} -DHANDLE 2>&1 | FileCheck %s --check-prefix=HANDLE
// RUN: %{compile} -DNESTED 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: %{compile} -DSIZE 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: %{compile} -DRECURSE 2>&1 | FileCheck %s --check-prefix=RECURSE

import differentiable_buffer;

RWStructuredBuffer<float> data, slopes;
uniform int steps;

[Differentiable]
float product(float x) {
  // REREAD: split-errors.slang:[[@LINE+1]]:{{.*}} error: reverse mode needs [MaxIters] on this loop: replaying it would repeat a read of what may change between the two passes
  for (int i = 0; i < steps; ++i)
    x *= no_diff data[i];
  return x;
}

[Differentiable] float weighted(DifferentiableBuffer weights, float x) { return weights.load(0) * x; }

// NESTED: split-errors.slang:[[@LINE+1]]:{{.*}} error: '__apply' of 'square' cannot be used under another derivative
[Differentiable] float square(float x) { return x * x; }
[Differentiable] float outer(float x) { return x * (no_diff __apply(square)(x))._0; }

// RECURSE: split-errors.slang:[[@LINE+1]]:{{.*}} error: this call leads back to 'again'
[BackwardDerivative(againBackward)] float again(float x) { return (no_diff __apply(again)(x))._0; }
void againBackward(inout DifferentialPair<float> x, float d) {}

#ifdef HANDLE
// HANDLE: split-errors.slang:[[@LINE+1]]:{{.*}} error: the context of 'weighted' cannot be in a buffer, since it holds a resource
RWStructuredBuffer<weighted.Context> contexts;
#endif

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
#if defined(REREAD)
  data[0] = __apply(product)(data[0])._0;
#elif defined(NESTED)
  data[0] = fwd_diff(outer)(diffPair(data[0], 1.0)).d;
#elif defined(RECURSE)
  data[0] = again(data[0]);
#elif defined(SIZE)
  // SIZE: split-errors.slang:{{.*}} error: {{.*}}'Context'
  data[0] = sizeof(square.Context);
#endif
}
