// Derivatives are requests, with what autodiff needs to know about each type.
// RUN: shader-translate --import-slang %s | shader-opt --mlir-print-local-scope | FileCheck %s

struct Lobe : IDifferentiable {
  float width;
  int kind;
}

float lookup(float x) { return x; }

// CHECK-LABEL: func @shade
// CHECK-SAME: width: f32 <derivative_member = "width">, kind: si32}
// CHECK-SAME: differentiability = #slangir.differentiability<both>
// CHECK-SAME: <"lobe" in>, #slangir.parameter<"angle" in no_diff>
// CHECK: slangir.differentiable_type_annotation {{.*}}#slangir.instance<@Lobe.IDifferentiable>
// CHECK: slangir.call @lookup{{.*}}suppressed
// CHECK-NEXT: slangir.detach
[Differentiable]
float shade(Lobe lobe, no_diff float angle) { return lobe.width * no_diff lookup(angle); }

// CHECK-LABEL: func @both
// CHECK: slangir.forward_differentiate %{{.*}} [true, false, true]
// CHECK: slangir.backward_differentiate %{{.*}} [true, false, true]
void both(inout DifferentialPair<Lobe> lobe) {
  fwd_diff(shade)(lobe, 1);
  bwd_diff(shade)(lobe, 1, 1);
}

// CHECK: slangir.witness_table @Lobe.IDifferentiable {{.*}}Differential = {{.*}}fieldwise
