// RUN: not shader-opt %s --convert-slangir-to-emitc=target=spirv 2>&1 | FileCheck %s --check-prefix=BINARY
// BINARY: error: 'spirv' is not a text target

// RUN: shader-opt %s --convert-slangir-to-emitc -o %t.mlir
// RUN: FileCheck %s --check-prefix=IR < %t.mlir
// RUN: shader-translate --mlir-to-hlsl %t.mlir | FileCheck %s --match-full-lines

// IR: module attributes {emitsl.language = "hlsl", slangir.version = 2 : i32}
// IR: emitc.func @swap
// IR: emitsl.declare "a"
// IR: emitsl.loop for

// Two carried values that trade places need a temporary.
// CHECK:      float swap(float x, float y, int n) {
// CHECK-NEXT:     float a = x;
// CHECK-NEXT:     float b = y;
// CHECK-NEXT:     for (int i = 0; i < n; i++) {
// CHECK-NEXT:         float t0 = b;
// CHECK-NEXT:         b = a;
// CHECK-NEXT:         a = t0;
// CHECK-NEXT:     }
// CHECK-NEXT:     return a;
slangir.func @swap(%x: f32 loc("x"), %y: f32 loc("y"), %n: si32 loc("n")) -> f32 {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %last = "slangir.loop"(%x, %y, %zero) ({
  ^body(%a: f32 loc("a"), %b: f32 loc("b"), %i: si32 loc("i")):
    %more = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %a : f32
    }
    %next = slangir.add %i, %one : si32
    slangir.continue %b, %a, %next : f32, f32, si32
  }) : (f32, f32, si32) -> f32
  slangir.return %last : f32
}

// A variable is reused only once its earlier value is dead.
// CHECK:      float reuse(bool c, float x) {
// CHECK-NEXT:     float v = x * x;
// CHECK-NEXT:     if (c) {
// CHECK-NEXT:         v += x;
// CHECK-NEXT:     }
// CHECK-NEXT:     float v_1 = v * v;
// CHECK-NEXT:     return v_1 * v_1 - v;
slangir.func @reuse(%c: i1 loc("c"), %x: f32 loc("x")) -> f32 {
  %0 = slangir.mul %x, %x : f32 loc("v")
  %1 = slangir.if %c -> f32 {
    %more = slangir.add %0, %x : f32
    slangir.yield %more : f32
  } else {
    slangir.yield %0 : f32
  } loc("v")
  %2 = slangir.mul %1, %1 : f32 loc("v")
  %3 = slangir.mul %2, %2 : f32
  %4 = slangir.sub %3, %1 : f32
  slangir.return %4 : f32
}

// A load is not folded past a store, and dead code is left out.
// CHECK:      float order(inout float p, float x) {
// CHECK-NEXT:     float t0 = p;
// CHECK-NEXT:     p = x;
// CHECK-NEXT:     return t0 - (p - x);
slangir.func @order(%p: !slangir.ref<f32> loc("p"), %x: f32 loc("x")) -> f32 {
  %before = slangir.load %p : !slangir.ref<f32>
  slangir.store %x, %p : !slangir.ref<f32>
  %dead = slangir.mul %x, %x : f32 loc("dead")
  %after = slangir.load %p : !slangir.ref<f32>
  %0 = slangir.sub %after, %x : f32
  %1 = slangir.sub %before, %0 : f32
  slangir.return %1 : f32
}

// What depends on the other lanes stays out of a conditional operand.
// CHECK:      float converge(bool c, float x) {
// CHECK-NEXT:     float t0 = WaveActiveSum(x);
// CHECK-NEXT:     return c ? t0 : x;
slangir.func @converge(%c: i1 loc("c"), %x: f32 loc("x")) -> f32 {
  %sum = slangir.intrinsic WaveActiveSum(%x) : (f32) -> f32
  %0 = slangir.select %c, %sum, %x : i1, f32
  slangir.return %0 : f32
}

// A parameter that one case hands on is assigned within that case.
// CHECK:      float pick(int n, float x) {
// CHECK-NEXT:     float t0;
// CHECK-NEXT:     switch (n) {
// CHECK-NEXT:     case 1:
// CHECK-NEXT:         t0 = x;
slangir.func @pick(%n: si32 loc("n"), %x: f32 loc("x")) -> f32 {
  %0 = slangir.switch %n : si32 -> f32
  case [1] {
    slangir.yield %x : f32
  }
  default {
    %negated = slangir.neg %x : f32
    slangir.yield %negated : f32
  }
  slangir.return %0 : f32
}
