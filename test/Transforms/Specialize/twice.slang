// Specializing a specialized module keeps what its derivatives will need.
// RUN: shader-translate --import-slang %s | shader-opt --slangir-specialize \
// RUN:   | shader-opt --slangir-instantiate | FileCheck %s

// CHECK-DAG: slangir.func @Angle.dadd
// CHECK-DAG: slangir.func @Angle.dzero
// CHECK-DAG: slangir.differentiable_type !Angle to f32 {add = @Angle.dadd, zero = @Angle.dzero}
struct Angle : IDifferentiable {
  typealias Differential = float;
  no_diff float radians;
  [Differentiable] static float dzero() { return 0; }
  [Differentiable] static float dadd(float a, float b) { return a + b; }
}

[Differentiable] Angle same(Angle angle) { return angle; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform RWStructuredBuffer<float> result) {
  result[0] = fwd_diff(same)(diffPair(Angle(1), 1)).d;
}
