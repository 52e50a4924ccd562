// RUN: shader-opt %s --slangir-detach | FileCheck %s

!Mixed = !slangir.struct<"Mixed" {live: f32 <derivative_member = "live">, frozen: f32}>

slangir.func @derivative(f32) attributes {
  derivative = #slangir.derivative<forward @fields [false, false]>}
slangir.func @plain(!slangir.ref<f32>) -> f32 attributes {
  parameters = [#slangir.parameter<"x" inout>]}

// CHECK-LABEL: @fields
slangir.func @fields(%s: !Mixed) -> f32 attributes {
    differentiability = #slangir.differentiability<both>} {
  // CHECK:      %[[LIVE:.*]] = slangir.extract %arg0[0]
  // CHECK-NEXT: %[[FROZEN:.*]] = slangir.extract %arg0[1]
  // CHECK-NEXT: %[[DETACHED:.*]] = slangir.detach %[[FROZEN]]
  // CHECK-NEXT: slangir.mul %[[LIVE]], %[[DETACHED]]
  %live = slangir.extract %s[0] : !Mixed -> f32
  %frozen = slangir.extract %s[1] : !Mixed -> f32
  %product = slangir.mul %live, %frozen : f32
  slangir.return %product : f32
}

// CHECK-LABEL: @calls
slangir.func @calls(%x: f32) -> f32 attributes {
    differentiability = #slangir.differentiability<both>,
    parameters = [#slangir.parameter<"x" in no_diff>]} {
  // CHECK:      %[[X:.*]] = slangir.detach %arg0
  // CHECK:      slangir.store %[[X]], %[[VAR:.*]] :
  // CHECK-NEXT: %[[RESULT:.*]] = slangir.call @plain
  // CHECK-NEXT: %[[DETACHED:.*]] = slangir.detach %[[RESULT]]
  // CHECK-NEXT: %[[LOADED:.*]] = slangir.load %[[VAR]]
  // CHECK-NEXT: %[[CONTENTS:.*]] = slangir.detach %[[LOADED]]
  // CHECK-NEXT: slangir.store %[[CONTENTS]], %[[VAR]]
  // CHECK-NEXT: slangir.return %[[DETACHED]]
  %var = slangir.var : !slangir.ref<f32>
  slangir.store %x, %var : !slangir.ref<f32>
  %result = slangir.call @plain(%var) {derivative_flow = #slangir.derivative_flow<suppressed>}
    : (!slangir.ref<f32>) -> f32
  slangir.return %result : f32
}

// CHECK-LABEL: @notDifferentiable
// CHECK-NOT:   slangir.detach
slangir.func @notDifferentiable(%s: !Mixed) -> f32 {
  %frozen = slangir.extract %s[1] : !Mixed -> f32
  slangir.return %frozen : f32
}
