// RUN: shader-opt %s --slangir-promote | FileCheck %s

!F = !slangir.ref<f32>
!A = !slangir.array<f32, 4>
#x = #slangir.parameter<"x" inout>
#y = #slangir.parameter<"y" out>

// CHECK-LABEL: func @branch(
// CHECK-NEXT: %[[R:[^ ,:)]+]] = slangir.if %arg0 -> f32 {
// CHECK-NEXT: yield %arg2
// CHECK-NEXT: else
// CHECK-NEXT: yield %arg1
// CHECK: return %[[R]]
slangir.func @branch(%c: i1, %a: f32, %b: f32) -> f32 {
  %v = slangir.var : !F
  slangir.store %a, %v : !F
  slangir.if %c {
    slangir.store %b, %v : !F
    slangir.yield
  }
  %r = slangir.load %v : !F
  slangir.return %r : f32
}

// CHECK-LABEL: func @nested(
// CHECK: %[[R:[^ ,:)]+]] = slangir.loop (%[[V:[^ ,:)]+]] = %{{[^ ,:)]+}} : f32) -> f32
// CHECK-NEXT: %[[INNER:[^ ,:)]+]] = slangir.loop (%{{[^ ,:)]+}} = %[[V]] : f32) -> f32
// CHECK: break {depth = 1 : i32} %arg1
// CHECK: continue %[[INNER]]
// CHECK: return %[[R]]
slangir.func @nested(%c: i1, %a: f32) -> f32 {
  %v = slangir.var : !F
  slangir.loop {
    slangir.loop {
      slangir.store %a, %v : !F
      slangir.if %c {
        slangir.break {depth = 1 : i32}
      }
      slangir.break
    }
    slangir.continue
  }
  %r = slangir.load %v : !F
  slangir.return %r : f32
}

// CHECK-LABEL: func @parts(
// CHECK-NEXT: %[[UNDEF:[^ ,:)]+]] = slangir.constant undef
// CHECK-NEXT: %[[A:[^ ,:)]+]] = slangir.insert %arg1, %[[UNDEF]][%arg0 : si32]
// CHECK-NEXT: extract %[[A]][2]
slangir.func @parts(%i: si32, %a: f32) -> f32 {
  %v = slangir.var : !slangir.ref<!A>
  %p = slangir.access %v[%i : si32] : !slangir.ref<!A> -> !F
  slangir.store %a, %p : !F
  %q = slangir.access %v[2] : !slangir.ref<!A> -> !F
  %r = slangir.load %q : !F
  slangir.return %r : f32
}

// CHECK-LABEL: func @move(
// CHECK-SAME: %arg0: f32) -> (f32, f32)
// CHECK-SAME: value_form
// CHECK-NEXT: %[[NEW:[^ ,:)]+]] = slangir.neg %arg0
// CHECK-NEXT: return %[[NEW]], %arg0
slangir.func @move(%x: !F, %y: !F) attributes {parameters = [#x, #y]} {
  %old = slangir.load %x : !F
  slangir.store %old, %y : !F
  %new = slangir.neg %old : f32
  slangir.store %new, %x : !F
  slangir.return
}

// CHECK-LABEL: func @copies(
// CHECK-NEXT: %[[R:[^ ,:)]+]]:2 = slangir.call @move(%arg0)
// CHECK-NEXT: return %[[R]]#1
slangir.func @copies(%a: f32) -> f32 {
  %x = slangir.var : !F
  %y = slangir.var : !F
  slangir.store %a, %x : !F
  slangir.call @move(%x, %y) : (!F, !F) -> ()
  %r = slangir.load %y : !F
  slangir.return %r : f32
}

slangir.global @shared "shared" workgroup : f32

// A copy of memory that other invocations see could race with them.
// CHECK-LABEL: func @sharesMemory(
// CHECK-NOT: slangir.call
// CHECK: slangir.store
slangir.func @sharesMemory() {
  %x = slangir.global_ref @shared workgroup : !F
  %y = slangir.var : !F
  slangir.call @move(%x, %y) : (!F, !F) -> ()
  slangir.return
}

// CHECK-LABEL: func @aliases(
// CHECK-NEXT: %[[R:[^ ,:)]+]] = slangir.neg %arg0
// CHECK-NEXT: return %[[R]]
slangir.func @aliases(%a: f32) -> f32 {
  %x = slangir.var : !F
  slangir.store %a, %x : !F
  slangir.call @move(%x, %x) : (!F, !F) -> ()
  %r = slangir.load %x : !F
  slangir.return %r : f32
}

// CHECK-LABEL: func @missingReturn(
// CHECK-NEXT: %[[UNDEF:[^ ,:)]+]] = slangir.constant undef
// CHECK-NEXT: return %[[UNDEF]], %arg0
slangir.func @missingReturn(%x: !F) -> f32 attributes {parameters = [#x]} {
  slangir.unreachable {missing_return}
}
