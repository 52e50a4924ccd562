// Custom derivatives and differentials that do not fit.
// RUN: not shader-translate %s 2>&1 | FileCheck %s --implicit-check-not=error: \
// RUN:   --implicit-check-not=warning:

DifferentialPair<float> forward(DifferentialPair<float> x) { return x; }
static const int notAFunction = 0;

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the argument of 'ForwardDerivative' must name a function
[ForwardDerivative(notAFunction)] float a(float x) { return x; }
// CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: 'forward' does not fit as the backward derivative of 'b'
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'b' needs one of type
[BackwardDerivative(forward)] float b(float x) { return x; }

float c(float x) { return x; }
[ForwardDerivativeOf(c)] DifferentialPair<float> first(DifferentialPair<float> x) { return x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'c' already has a forward derivative
[ForwardDerivativeOf(c)] DifferentialPair<float> second(DifferentialPair<float> x) { return x; }

interface IField {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an interface requirement can neither have nor be a forward derivative
  [ForwardDerivative(forward)] static float at(float x);
}

struct Slope : IDifferentiable { float dx; }

struct Point : IDifferentiable {
  typealias Differential = Slope;
  [DerivativeMember(Slope.dx)] float x;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the argument of 'DerivativeMember' must be a field of 'Slope'
  [DerivativeMember(Slope.dy)] float y;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the derivative of 'zw' has type 'float2', but 'dx' has type 'float'
  [DerivativeMember(Slope.dx)] float2 zw;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'id' has no derivative, so it cannot have a 'DerivativeMember'
  [DerivativeMember(Slope.dx)] int id;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Slope' has no field for the derivative of 'weight'
  float weight;
}

struct Once : IDifferentiable { typealias Differential = Slope; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Once' cannot be a 'Differential', as its own 'Differential' is another type, 'Slope'
struct Twice : IDifferentiable {
  typealias Differential = Once;
  [Differentiable] static Once dzero() { return {}; }
  [Differentiable] static Once dadd(Once a, Once b) { return a; }
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'Both' cannot conform to both 'IDifferentiable' and 'IDifferentiablePtrType'
struct Both : IDifferentiable, IDifferentiablePtrType {}

struct Scaled : IDifferentiable {
  float factor;
  // CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: 'tangent' does not fit as the forward derivative of 'apply'
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: note: 'apply' needs one of type
  [ForwardDerivative(tangent)] float apply(float x) { return factor * x; }
  DifferentialPair<float> tangent(DifferentialPair<float> x) { return x; }
}
