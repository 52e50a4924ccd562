// RUN: not shader-translate %s -target spirv -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

RWStructuredBuffer<float> result;

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this call leads back to 'even', and a shader cannot recurse
bool even(int n) { return n == 0 || odd(n - 1); }
// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: note: 'odd' calls 'even' here
bool odd(int n) { return n != 0 && even(n - 1); }

[BackwardDerivative(circularBackward)]
[Differentiable]
float circular(float x) { return x; }
void circularBackward(inout DifferentialPair<float> x, float d) {
  // CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this call leads back to 'circularBackward'
  bwd_diff(circular)(x, d);
}

interface INode { float value(); }

INode root() {
  if (result[0] > 0)
    return Leaf();
  return Branch();
}

struct Leaf : INode { float value() { return 1; } }

// CHECK-DAG: :[[#@LINE+1]]:{{[0-9]+}}: error: this call leads back to '{{.*}}value'
struct Branch : INode { float value() { return root().value(); } }

int unreached(int n) { return unreached(n); }

[shader("compute"), numthreads(1, 1, 1)]
void main() {
  var x = diffPair(1.0);
  bwd_diff(circular)(x, 1);
  result[0] = x.d + float(even(int(result[1]))) + root().value();
}
