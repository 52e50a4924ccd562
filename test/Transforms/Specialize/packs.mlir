// RUN: shader-opt %s --slangir-instantiate | FileCheck %s

!P = !slangir.param<"P">
#i = #slangir.param<"i">
#count = #slangir.apply<"count"<!P>>
!Each = !slangir.computed<#slangir.apply<"each"<!P, #i>>>
!Two = !slangir.pack<f32, si32>

// CHECK: ![[TWO:Pack.*]] = !slangir.struct<"Pack"<f32, si32> {_0: f32 {{.*}}, _1: si32 {{.*}}} <kind = pack>>
// CHECK: func @"negateAll<float, int>"(%[[P:.*]]: ![[TWO]]) -> ![[TWO]]
// CHECK: %[[A:.*]] = slangir.extract %[[P]][0]
// CHECK: %[[NA:.*]] = slangir.neg %[[A]] : f32
// CHECK: %[[B:.*]] = slangir.extract %[[P]][1]
// CHECK: %[[NB:.*]] = slangir.neg %[[B]] : si32
// CHECK: slangir.construct(%[[NA]], %[[NB]])
// CHECK: func @"negateAll<>"
// CHECK-NEXT: slangir.construct()
slangir.generic @negateAll<!P> {
  slangir.func (%p: !P) -> !P {
    %all = slangir.expand "i" in (#count) -> !P {
      %i = slangir.generic_value(#i) : si32
      %x = slangir.extract %p[%i : si32] : !P -> !Each
      %y = slangir.neg %x : !Each
      slangir.yield %y : !Each
    }
    slangir.return %all : !P
  }
}

slangir.func @main(%two: !Two, %none: !slangir.pack<>) {
  %f = slangir.specialize @negateAll<!Two> : (!Two) -> !Two
  %a = slangir.call_indirect %f(%two) : (!Two) -> !Two
  %g = slangir.specialize @negateAll<!slangir.pack<>> : (!slangir.pack<>) -> !slangir.pack<>
  %b = slangir.call_indirect %g(%none) : (!slangir.pack<>) -> !slangir.pack<>
  slangir.return
}
