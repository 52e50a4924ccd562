// RUN: shader-opt %s --slangir-simplify | FileCheck %s

!V = !slangir.vector<f32, 3>
!V2 = !slangir.vector<f32, 2>
!Pair = !slangir.struct<"Pair" {a: f32, b: f32}>
!Opaque = !slangir.struct<"Opaque" {a: f32, b: f32} <opaque_derivative>>
!A = !slangir.array<f32, 2>
!Box = !slangir.struct<"Box" {items: !A}>

// CHECK-LABEL: func @vectors(
// CHECK-NEXT: %[[ZX:[^ ,:)]+]] = slangir.swizzle %arg0[2, 0]
// CHECK-NEXT: %[[AA:[^ ,:)]+]] = slangir.splat %arg1
// CHECK-NEXT: return %[[ZX]], %[[AA]], %arg1
slangir.func @vectors(%v: !V, %a: f32) -> (!V2, !V2, f32) {
  %z = slangir.extract %v[2] : !V -> f32
  %x = slangir.extract %v[0] : !V -> f32
  %zx = slangir.construct(%z, %x) : (f32, f32) -> !V2
  %aa = slangir.construct(%a, %a) : (f32, f32) -> !V2
  %w = slangir.insert %a, %v[1] : f32 into !V
  %one = slangir.constant 1 : si32
  %y = slangir.extract %w[%one : si32] : !V -> f32
  slangir.return %zx, %aa, %y : !V2, !V2, f32
}

// CHECK-LABEL: func @field(
// CHECK-NEXT: %[[B:[^ ,:)]+]] = slangir.extract %arg0[1]
// CHECK-NEXT: return %[[B]]
slangir.func @field(%p: !Pair, %c: i1, %x: f32) -> f32 {
  %r = slangir.if %c -> !Pair {
    %q = slangir.insert %x, %p[0] : f32 into !Pair
    slangir.yield %q : !Pair
  } else {
    slangir.yield %p : !Pair
  }
  %b = slangir.extract %r[1] : !Pair -> f32
  slangir.return %b : f32
}

// CHECK-LABEL: func @opaque(
// CHECK-NEXT: slangir.insert
slangir.func @opaque(%p: !Opaque, %x: f32) -> !Opaque {
  %q = slangir.insert %x, %p[0] : f32 into !Opaque
  slangir.return %q : !Opaque
}

// CHECK-LABEL: func @staticArray(
// CHECK: %[[R:[^ ,:)]+]] = slangir.loop (%{{[^ ,:)]+}} = %{{[^ ,:)]+}} : f32) -> f32
// CHECK-NOT: slangir.insert
// CHECK: return %[[R]]
slangir.func @staticArray(%box: !Box, %c: i1) -> f32 {
  %r = slangir.loop (%b = %box : !Box) -> !Box {
    slangir.if %c {
      slangir.break %b : !Box
    }
    %x = slangir.extract %b[0, 1] : !Box -> f32
    %y = slangir.neg %x : f32
    %next = slangir.insert %y, %b[0, 1] : f32 into !Box
    slangir.continue %next : !Box
  }
  %last = slangir.extract %r[0, 1] : !Box -> f32
  slangir.return %last : f32
}

// CHECK-LABEL: func @dynamicArray(
// CHECK-NEXT: slangir.loop (%{{[^ ,:)]+}} = %arg0 : !slangir.array<f32, 2>)
slangir.func @dynamicArray(%items: !A, %c: i1, %i: si32, %x: f32) -> !A {
  %r = slangir.loop (%a = %items : !A) -> !A {
    slangir.if %c {
      slangir.break %a : !A
    }
    %next = slangir.insert %x, %a[%i : si32] : f32 into !A
    slangir.continue %next : !A
  }
  slangir.return %r : !A
}

slangir.global @box "box" uniform : !Box

// CHECK-LABEL: func @narrows(
// CHECK: %[[REF:[^ ,:)]+]] = slangir.access %{{[^ ,:)]+}}[0, %arg0 : si32]
// CHECK-NEXT: %[[X:[^ ,:)]+]] = slangir.load %[[REF]]
// CHECK-NEXT: return %[[X]]
slangir.func @narrows(%i: si32) -> f32 {
  %ref = slangir.global_ref @box uniform : !slangir.ref<!Box>
  %box = slangir.load %ref : !slangir.ref<!Box>
  %items = slangir.extract %box[0] : !Box -> !A
  %x = slangir.extract %items[%i : si32] : !A -> f32
  slangir.return %x : f32
}
