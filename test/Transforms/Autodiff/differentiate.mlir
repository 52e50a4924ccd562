// RUN: shader-opt %s --slangir-differentiate --slangir-simplify | FileCheck %s

!Pair = !slangir.struct<"Pair" {p: f32, d: f32}>

slangir.func @iterate(%x: f32, %scale: f32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %count = slangir.constant 100 : si32
  %result = slangir.loop (%i = %zero : si32, %y = %x : f32) -> f32 {
    %more = slangir.compare lt %i, %count : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %y : f32
    }
    %sine = slangir.intrinsic sin(%y) : (f32) -> f32
    %scaled = slangir.mul %sine, %scale : f32
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %scaled : si32, f32
  }
  slangir.return %result : f32
}

// The loop carries one tangent, and `scale` adds no term.
// CHECK-LABEL: @forward
// CHECK:       slangir.loop ({{.*}} : si32, %[[Y:.*]] = {{.*}} : f32, %[[D:.*]] = {{.*}} : f32)
// CHECK:       %[[COSINE:.*]] = slangir.intrinsic cos(%[[Y]])
// CHECK-NEXT:  slangir.mul
// CHECK-NEXT:  slangir.mul
// CHECK-NEXT:  slangir.mul
// CHECK-NEXT:  slangir.add {{.*}} : si32
// CHECK-NEXT:  slangir.continue
slangir.func @forward(!Pair, f32) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<forward @iterate [true, false, true]>}

// The bound is proven, so one tape holds every `y`.
// CHECK-LABEL: @backward
// CHECK:       %[[TAPE:.*]] = slangir.loop {{.*}} -> !slangir.array<f32, 100>
// CHECK:       slangir.insert
// CHECK:       slangir.loop
// CHECK:       %[[Y:.*]] = slangir.extract %[[TAPE]]
// CHECK-NEXT:  slangir.intrinsic cos(%[[Y]])
// CHECK-NOT:   slangir.loop
slangir.func @backward(!Pair, f32, f32) -> !Pair attributes {
  value_form, derivative = #slangir.derivative<backward @iterate [true, false, true]>,
  parameters = [#slangir.parameter<"x" inout>, #slangir.parameter<"scale" in>,
                #slangir.parameter<"d" in>]}
