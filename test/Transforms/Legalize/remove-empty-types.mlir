// RUN: shader-opt %s --slangir-remove-empty-types | FileCheck %s

!Empty = !slangir.struct<"Empty" {}>
!Mixed = !slangir.struct<"Mixed" {none: !slangir.array<!Empty, 4>, x: f32,
                                  zero: !slangir.array<f32, 0>, y: f32}>
// CHECK: !Mixed = !slangir.struct<"Mixed" {x: f32, y: f32}>
// CHECK-NOT: Empty

slangir.global @nothing "nothing" private : !Empty

// CHECK:      slangir.func @pick(%[[MIXED:.*]]: !Mixed) -> f32
// CHECK-SAME:   parameters = [#slangir.parameter<"mixed" in>]
// CHECK-NEXT:   slangir.extract %[[MIXED]][1]
slangir.func @pick(%state: !Empty, %mixed: !Mixed) -> (f32, !Empty) attributes {value_form,
    parameters = [#slangir.parameter<"state" inout>, #slangir.parameter<"mixed" in>]} {
  %y = slangir.extract %mixed[3] : !Mixed -> f32
  slangir.return %y, %state : f32, !Empty
}

// CHECK:      slangir.func @caller
// CHECK-NEXT:   %[[MIXED:.*]] = slangir.constant [1.0, 2.0] : !Mixed
// CHECK-NEXT:   slangir.loop -> f32 {
// CHECK-NEXT:     %[[Y:.*]] = slangir.call @pick(%[[MIXED]]) : (!Mixed) -> f32
// CHECK-NEXT:     slangir.break %[[Y]] : f32
slangir.func @caller() -> f32 attributes {value_form} {
  %0 = slangir.global_ref @nothing private : !slangir.ref<!Empty>
  %empty = slangir.load %0 : !slangir.ref<!Empty>
  %mixed = slangir.constant [zero, 1.0, zero, 2.0] : !Mixed
  %last, %result = slangir.loop (%state = %empty : !Empty) -> (!Empty, f32) {
    %y, %next = slangir.call @pick(%state, %mixed) : (!Empty, !Mixed) -> (f32, !Empty)
    slangir.break %next, %y : !Empty, f32
  }
  slangir.store %last, %0 : !slangir.ref<!Empty>
  slangir.return %result : f32
}
