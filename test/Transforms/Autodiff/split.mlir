// RUN: shader-opt %s --slangir-isolate-contexts --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --check-prefix=ISOLATED
// RUN: shader-opt %s --slangir-differentiate --slangir-simplify --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

!Context = !slangir.context<"wave", [true, true]>
!Elements = !slangir.struct<"Pack" {result: f32, context: !Context}>
!Tuple = !slangir.struct<"Tuple" {elements: !Elements}>

// ISOLATED:      slangir.func @wave(
// ISOLATED-NEXT:   slangir.call @sine(
// ISOLATED:      slangir.func @[[COPY:wave_[0-9]+]](
// ISOLATED-NEXT:   slangir.call @sine_{{[0-9]+}}(
slangir.func @wave(%x: f32) -> f32 attributes {value_form} {
  %y = slangir.call @sine(%x) : (f32) -> f32
  slangir.return %y : f32
}

slangir.func @sine(%x: f32) -> f32 attributes {value_form} {
  %y = slangir.intrinsic sin(%x) : (f32) -> f32
  slangir.return %y : f32
}

// ISOLATED: slangir.context_definition {{.*}} of @[[COPY]]
// CHECK: !slangir.struct<"wave.Context" {fingerprint: ui32, value: f32}>
// CHECK-NOT: slangir.context
slangir.context_definition !Context of @wave

// ISOLATED: #slangir.derivative<primal_pass @[[COPY]]
// CHECK-LABEL: @primal(
// CHECK:       slangir.intrinsic sin(%[[X:[0-9]+]])
// CHECK:       slangir.construct(%{{.*}}, %[[X]]) : (ui32, f32)
slangir.func @primal(f32) -> !Tuple attributes {
  value_form, derivative = #slangir.derivative<primal_pass @wave [true, true]>}

// CHECK-LABEL: @propagate(
// CHECK-DAG:   %[[FINGERPRINT:.*]] = slangir.extract %arg0[0]
// CHECK-DAG:   %[[X:.*]] = slangir.extract %arg0[1]
// CHECK-DAG:   slangir.compare eq %[[FINGERPRINT]]
// CHECK:       slangir.intrinsic cos(%[[X]])
slangir.func @propagate(!Context, f32) -> f32 attributes {
  value_form, derivative = #slangir.derivative<propagate_pass @wave [true, true]>,
  parameters = [#slangir.parameter<"context" in no_diff <primal_context>>,
                #slangir.parameter<"dx" out>, #slangir.parameter<"d" in>]}

// -----

// expected-error @+1 {{names @absent, which is no function}}
slangir.context_definition !slangir.context<"absent", [false]> of @absent

// -----

slangir.func @nothing()
// expected-error @+1 {{needs a flag for each parameter and the result}}
slangir.context_definition !slangir.context<"nothing", [false, false]> of @nothing
