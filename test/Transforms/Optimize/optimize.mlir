// RUN: shader-opt %s --slangir-optimize | FileCheck %s
// RUN: shader-opt %s --slangir-optimize=required-only | FileCheck %s --check-prefix=REQUIRED

!A = !slangir.array<f32, 2>
!Buffer = !slangir.buffer<structured read f32>

// CHECK-NOT: func @unused
slangir.func @unused() {
  slangir.return
}

// REQUIRED: func @magnitude
slangir.func @magnitude(%x: f32, %c: i1) -> f32 {
  slangir.if %c {
    slangir.return %x : f32
  }
  %n = slangir.neg %x : f32
  slangir.return %n : f32
}

// REQUIRED-NOT: func @first
slangir.func @first(%b: !Buffer) -> f32 attributes {inlining = #slangir.inlining<never>} {
  %zero = slangir.constant 0 : ui32
  %ref = slangir.buffer_ref %b[%zero : ui32] : !Buffer -> !slangir.ref<f32>
  %x = slangir.load %ref : !slangir.ref<f32>
  slangir.return %x : f32
}

// CHECK-LABEL: func @inlines(
// CHECK: %[[X:[^ ,:)]+]] = slangir.load
// CHECK-NEXT: %[[N:[^ ,:)]+]] = slangir.neg %[[X]]
// CHECK-NEXT: %[[R:[^ ,:)]+]] = slangir.select %arg1, %[[X]], %[[N]]
// CHECK-NEXT: return %[[R]]
slangir.func @inlines(%b: !Buffer, %c: i1) -> f32 attributes {exported} {
  %x = slangir.call @first(%b) : (!Buffer) -> f32
  %y = slangir.call @magnitude(%x, %c) : (f32, i1) -> f32
  %z = slangir.detach %y : f32
  slangir.return %z : f32
}

// REQUIRED-LABEL: func @shortLoop
// REQUIRED: slangir.loop
// CHECK-LABEL: func @shortLoop(
// CHECK-NEXT: extract %arg0[0]
// CHECK-NEXT: slangir.add
// CHECK-NEXT: extract %arg0[1]
// CHECK-NEXT: %[[R:[^ ,:)]+]] = slangir.add
// CHECK-NEXT: return %[[R]]
slangir.func @shortLoop(%a: !A, %x: f32) -> f32 attributes {exported} {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %two = slangir.constant 2 : si32
  %r = slangir.loop (%i = %zero : si32, %sum = %x : f32) -> f32 {
    %done = slangir.compare ge %i, %two : si32 -> i1
    slangir.if %done {
      slangir.break %sum : f32
    }
    %item = slangir.extract %a[%i : si32] : !A -> f32
    %more = slangir.add %sum, %item : f32
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %more : si32, f32
  }
  slangir.return %r : f32
}

slangir.func @squares(%x: f32, %n: ui32, %c: i1) -> f32 {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  %r = slangir.loop (%i = %n : ui32, %y = %x : f32) -> f32 attributes {unrolling = #slangir.unrolling<force>} {
    %done = slangir.compare eq %i, %zero : ui32 -> i1
    slangir.if %done {
      slangir.break %y : f32
    }
    %next = slangir.shr %i, %one : ui32
    slangir.if %c {
      slangir.continue %next, %y : ui32, f32
    }
    %square = slangir.mul %y, %y : f32
    slangir.continue %next, %square : ui32, f32
  }
  slangir.return %r : f32
}

// REQUIRED-LABEL: func @forced
// REQUIRED-NOT: slangir.loop
// Only the caller's argument tells how often the loop runs.
// CHECK-LABEL: func @forced(
// CHECK-NOT: slangir.loop
// CHECK: slangir.mul
// CHECK: slangir.mul
// CHECK-NOT: slangir.mul
slangir.func @forced(%x: f32, %c: i1) -> f32 attributes {exported} {
  %three = slangir.constant 3 : ui32
  %r = slangir.call @squares(%x, %three, %c) : (f32, ui32, i1) -> f32
  slangir.return %r : f32
}

// CHECK-LABEL: func @sinks(
// CHECK-NEXT: slangir.if %arg1 {
// CHECK-NEXT: %[[ROOT:.*]] = slangir.intrinsic sqrt
// CHECK-NEXT: printf "%f", %arg0
// CHECK-NEXT: printf "%f", %[[ROOT]]
// CHECK-NOT: slangir.if
slangir.func @sinks(%x: f32, %c: i1) attributes {exported} {
  %root = slangir.intrinsic sqrt(%x) : (f32) -> f32
  slangir.if %c {
    slangir.printf "%f", %x : f32
    slangir.yield
  }
  slangir.if %c {
    slangir.printf "%f", %root : f32
    slangir.yield
  }
  slangir.return
}
