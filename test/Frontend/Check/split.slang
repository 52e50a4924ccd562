// Wrong uses of `__apply` and `__func_extension`.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error:

float plain(float x) { return x; }
[Differentiable] float smooth(float x) { return x; }
[Differentiable] float twice(float x) { return x; }
[Differentiable] float twice(float x, float y) { return x; }
float value;

struct View : IDifferentiablePtrType { typealias Differential = View; }
[Differentiable] float read(View view) { return 0; }

struct Holder {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__func_extension' cannot be a member of a type
  __func_extension bwd_diff(plain)(inout DifferentialPair<float> x, float d) {}
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a '__func_extension' is for 'fwd_diff', 'bwd_diff' or '__apply' of a function or an accessor
__func_extension fwd_diff(value)() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '__func_extension' does not fit as the forward derivative of 'plain'
__func_extension fwd_diff(plain)(float x) -> float { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Holder' is no context for 'plain': it needs an 'operator()' of type
__func_extension __apply(plain)(float x) -> Tuple<float, Holder> { return {}; }

T same<T>(T x) { return x; }
__func_extension bwd_diff(same<float>)(inout DifferentialPair<float> x, float d) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'same' already has a backward derivative
__func_extension bwd_diff(same<float>)(inout DifferentialPair<float> x, float d) {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Context' needs one function, with all its generic arguments
typealias Either = twice.Context;

void uses() {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'plain' is not marked [Differentiable]
  __apply(plain)(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '__apply' takes the name of a function, and has no derivative
  fwd_diff(__apply(smooth))(1);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: '__apply' does not support 'read'
  __apply(read)(View());
}
