// RUN: shader-opt %s --slangir-instantiate --split-input-file | FileCheck %s --implicit-check-not=slangir.generic --implicit-check-not=witness

!T = !slangir.param<"T">

// Each key has one instance, and what nothing reaches is dropped.
// CHECK: func @"identity<float>"(%{{.*}}: f32) -> f32
// CHECK: func @"identity<int>"(%{{.*}}: si32) -> si32
// CHECK-NOT: func @"identity
// CHECK-NOT: @unused
// CHECK: global @parameter
// CHECK: func @main
// CHECK-COUNT-2: call @"identity<float>"
// CHECK: call @"identity<int>"
slangir.generic @identity<!T> {
  slangir.func (%x: !T) -> !T {
    slangir.return %x : !T
  }
}
slangir.func @unused() {
  slangir.return
}
slangir.global @unused_static "s" private : f32
slangir.global @parameter "p" uniform : f32
slangir.func @main(%x: f32, %i: si32) attributes {exported} {
  %f = slangir.specialize @identity<f32> : (f32) -> f32
  %a = slangir.call_indirect %f(%x) : (f32) -> f32
  %g = slangir.specialize @identity<f32> : (f32) -> f32
  %b = slangir.call_indirect %g(%a) : (f32) -> f32
  %h = slangir.specialize @identity<si32> : (si32) -> si32
  %c = slangir.call_indirect %h(%i) : (si32) -> si32
  slangir.return
}

// -----

#N = #slangir.param<"N">
#W = #slangir.param<"W">
!Row = !slangir.array<!slangir.assoc<#W, "Element">,
                      #slangir.poly<2 * #slangir.lookup<#W, "count"> + 1>>

// A witness gives types, integers and functions.
// CHECK: func @"size<3>"() -> si32
// CHECK-NEXT: constant 3 : si32
// CHECK: func @use.1() -> si32
// CHECK-NEXT: slangir.var : !slangir.ref<!slangir.array<f16, 7>>
// CHECK-NEXT: constant 0.0 : f16
// CHECK-NEXT: call @"size<3>"()
slangir.interface @IRow ["Element", "count", "size"]
slangir.generic @size<#N> {
  slangir.func () -> si32 {
    %n = slangir.generic_value(#N) : si32
    slangir.return %n : si32
  }
}
slangir.generic @Row.IRow<#N> {
  slangir.witness_table : f32 is <@IRow> {
    Element = f16, count = #N, size = #slangir.instance<@size<#N>>}
}
slangir.generic @use<#W> {
  slangir.func () -> si32 {
    %row = slangir.var : !slangir.ref<!Row>
    %zero = slangir.constant zero : !slangir.assoc<#W, "Element">
    %size = slangir.lookup_witness #W, "size" : () -> si32
    %n = slangir.call_indirect %size() : () -> si32
    slangir.return %n : si32
  }
}
slangir.func @main() {
  %use = slangir.specialize @use<#slangir.instance<@Row.IRow<3>>> : () -> si32
  %n = slangir.call_indirect %use() : () -> si32
  slangir.return
}

// -----

#N = #slangir.param<"N">

// The branch that is not taken is not specialized, so this recursion ends.
// CHECK: func @"countdown<1>"
// CHECK-NOT: slangir.if
// CHECK: call @"countdown<0>"
// CHECK: func @"countdown<0>"
// CHECK-NOT: slangir.call
// CHECK: func @main
slangir.generic @countdown<#N> {
  slangir.func () {
    %done = slangir.generic_value(#slangir.apply<"eq"<#N, 0>>) : i1
    slangir.if %done {
      slangir.return
    }
    %next = slangir.specialize @countdown<#slangir.poly<#N + -1>> : () -> ()
    slangir.call_indirect %next() : () -> ()
    slangir.return
  }
}
slangir.func @main() {
  %f = slangir.specialize @countdown<1> : () -> ()
  slangir.call_indirect %f() : () -> ()
  slangir.return
}

// -----

!T = !slangir.param<"T">

// Each instance of a generic type has its own static members.
// CHECK: global @"count<float>" "count" private : f32
// CHECK: global @"count<int>" "count" private : si32
// CHECK: global_ref @"count<float>"
// CHECK: global_ref @"count<int>"
slangir.generic @count<!T> {
  slangir.global "count" private : !T
}
slangir.func @main() {
  %a = slangir.global_ref @count private {arguments = [f32]} : !slangir.ref<f32>
  %b = slangir.global_ref @count private {arguments = [si32]} : !slangir.ref<si32>
  slangir.return
}

// -----

// A function that is passed as an argument is part of the key.
// CHECK: func @apply.1(%[[X:.*]]: f32) -> f32
// CHECK-NEXT: call @negate(%[[X]])
// CHECK: call @apply.1(%{{.*}}) : (f32) -> f32
slangir.func @negate(%x: f32) -> f32 {
  %y = slangir.neg %x : f32
  slangir.return %y : f32
}
slangir.func @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %y = slangir.call_indirect %f(%x) : (f32) -> f32
  slangir.return %y : f32
}
slangir.func @main(%x: f32) attributes {exported} {
  %f = slangir.specialize @negate : (f32) -> f32
  %y = slangir.call @apply(%f, %x) : ((f32) -> f32, f32) -> f32
  slangir.return
}
