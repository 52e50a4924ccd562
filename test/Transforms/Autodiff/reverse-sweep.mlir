// RUN: shader-opt %s --slangir-differentiate=defer-checkpoints | FileCheck %s

!Pair = !slangir.struct<"Pair" {p: f32, d: f32}>

slangir.func @iterate(%x: f32, %count: si32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %result = slangir.loop (%i = %zero : si32, %y = %x : f32) -> f32 {
    %more = slangir.compare lt %i, %count : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %y : f32
    }
    %sine = slangir.intrinsic sin(%y) : (f32) -> f32
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %sine : si32, f32
  }
  slangir.return %result : f32
}
// The primal saves the residual of each iteration, and a loop that counts down
// restores it. Only `sin` has a rule; the product is its transpose.
// CHECK-LABEL: @backward
// CHECK:       slangir.loop ({{.*}} : si32, %[[Y:.*]] = {{.*}} : f32)
// CHECK:         slangir.intrinsic sin(%[[Y]])
// CHECK:         slangir.save 0, %[[Y]] : f32
// CHECK:       slangir.reverse_sweep
// CHECK:       slangir.loop ({{.*}} : ui32, %[[D:.*]] = %arg2 : f32)
// CHECK:         %[[SAVED:.*]] = slangir.restore 0 : f32
// CHECK:         %[[SLOPE:.*]] = slangir.intrinsic cos(%[[SAVED]])
// CHECK-NEXT:    slangir.mul %[[D]], %[[SLOPE]]
slangir.func @backward(!Pair, si32, f32) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<backward @iterate [true, false, true]>,
  parameters = [#slangir.parameter<"x" inout>, #slangir.parameter<"count" in>, #slangir.parameter<"d" in>]}

slangir.func @logOrZero(%x: f32, %isUsed: i1) -> f32 attributes {value_form} {
  %zero = slangir.constant 0.0 : f32
  %log = slangir.intrinsic log(%x) : (f32) -> f32
  %result = slangir.select %isUsed, %log, %zero : i1, f32
  slangir.return %result : f32
}

// The mask is applied after the slope, which may be NaN.
// CHECK-LABEL: @masked
// CHECK:       slangir.reverse_sweep
// CHECK:       %[[PRODUCT:.*]] = slangir.mul %arg2,
// CHECK:       slangir.select %arg1, %[[PRODUCT]],
slangir.func @masked(!Pair, i1, f32) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<backward @logOrZero [true, false, true]>,
  parameters = [#slangir.parameter<"x" inout>, #slangir.parameter<"isUsed" in>, #slangir.parameter<"d" in>]}
