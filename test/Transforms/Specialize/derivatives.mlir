// RUN: shader-opt %s --slangir-instantiate | FileCheck %s --implicit-check-not=annotation

!Pair = !slangir.struct<"DifferentialPair"<f32> {p: f32, d: f32}>
!PairRef = !slangir.ref<!Pair>
!Inner = !slangir.struct<"Inner" {x: f32 <derivative_member = "x">}>
!Outer = !slangir.struct<"Outer" {inner: !Inner <derivative_member = "inner">}>

slangir.interface @IDifferentiable ["Differential", "dzero", "dadd"]
slangir.witness_table @Inner.IDifferentiable : !Inner is <@IDifferentiable> {
  Differential = !Inner, dzero = #slangir.instance<@zero>, dadd = #slangir.instance<@add>}
slangir.witness_table @Outer.IDifferentiable : !Outer is <@IDifferentiable> {
  Differential = !Outer, inner = #slangir.instance<@Inner.IDifferentiable>} attributes {fieldwise}

// CHECK: func @zero
// CHECK: func @add
slangir.func @zero() -> !Inner {
  %zero = slangir.constant zero : !Inner
  slangir.return %zero : !Inner
}
slangir.func @add(%a: !Inner, %b: !Inner) -> !Inner {
  slangir.return %a : !Inner
}

// A derivative reaches @ruled through @caller, but not @plain.
// CHECK: func @ruled({{.*}} attributes {forward_derivative = @rule}
// CHECK: func @rule(
// CHECK: func @plain(%{{.*}}: f32) -> f32 {
// CHECK-NOT: @unneeded
slangir.func @ruled(%x: f32) -> f32 attributes {forward_derivative = #slangir.instance<@rule>} {
  slangir.return %x : f32
}
slangir.func @rule(%x: !Pair) -> !Pair {
  slangir.return %x : !Pair
}
slangir.func @plain(%x: f32) -> f32 attributes {forward_derivative = #slangir.instance<@unneeded>} {
  slangir.return %x : f32
}
slangir.func @unneeded(%x: !Pair) -> !Pair {
  slangir.return %x : !Pair
}
slangir.func @caller(%x: f32) -> f32 {
  slangir.differentiable_type_annotation !Outer, #slangir.instance<@Outer.IDifferentiable>
  %y = slangir.call @ruled(%x) : (f32) -> f32
  slangir.return %y : f32
}

// CHECK: func @main
// CHECK: call @caller.bwd(
// CHECK: call @caller.fwd.fwd(
slangir.func @main(%x: f32, %p: !PairRef, %q: !Pair) attributes {exported} {
  %y = slangir.call @plain(%x) : (f32) -> f32
  %f = slangir.specialize @caller : (f32) -> f32
  %b = slangir.backward_differentiate %f [true, true] : ((f32) -> f32) to (!PairRef, f32) -> ()
  slangir.call_indirect %b(%p, %x) : (!PairRef, f32) -> ()
  %d = slangir.forward_differentiate %f [true, true] : ((f32) -> f32) to (!Pair) -> !Pair
  %dd = slangir.forward_differentiate %d [false, false] : ((!Pair) -> !Pair) to (!Pair) -> !Pair
  %r = slangir.call_indirect %dd(%q) : (!Pair) -> !Pair
  slangir.return
}

// CHECK: func @caller.bwd({{.*}}derivative<backward @caller [true, true]>{{.*}} inout>, {{.*}}"d_result" in>
// CHECK: func @caller.fwd({{.*}}derivative<forward @caller [true, true]>
// CHECK: func @caller.fwd.fwd({{.*}}derivative<forward @caller.fwd [false, false]>

// The field's type needs no annotation of its own.
// CHECK: differentiable_type !Outer to !Outer{{$}}
// CHECK: differentiable_type !Inner to !Inner {add = @add, zero = @zero}
