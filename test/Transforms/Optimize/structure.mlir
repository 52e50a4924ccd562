// RUN: shader-opt %s --slangir-structure | FileCheck %s

slangir.func @effect(f32)

// CHECK-LABEL: func @earlyBreak(
// CHECK: slangir.loop (%[[I:[^ ,:)]+]] = %{{[^ ,:)]+}} : si32, %[[T:[^ ,:)]+]] = %arg0 : f32, %[[RUNNING:[^ ,:)]+]] = %{{[^ ,:)]+}} : i1)
// CHECK-NEXT: %[[MORE:[^ ,:)]+]] = slangir.compare {{ *}}lt %[[I]]
// CHECK-NEXT: slangir.and %[[RUNNING]], %[[MORE]]
// CHECK: break %[[T]]
// CHECK: %[[U:[^ ,:)]+]] = slangir.mul
// CHECK-NEXT: %[[DONE:[^ ,:)]+]] = slangir.compare
// CHECK-NEXT: %[[ON:[^ ,:)]+]] = slangir.not %[[DONE]]
// CHECK-NEXT: %[[NEXT:[^ ,:)]+]] = slangir.add %[[I]]
// CHECK-NEXT: continue %[[NEXT]], %[[U]], %[[ON]]
slangir.func @earlyBreak(%x: f32, %limit: f32) -> f32 {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %n = slangir.constant 48 : si32
  %r = slangir.loop (%i = %zero : si32, %t = %x : f32) -> f32 {
    %more = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %t : f32
    }
    %u = slangir.mul %t, %t : f32
    %done = slangir.compare lt %u, %limit : f32 -> i1
    slangir.if %done {
      slangir.break %u : f32
    }
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %u : si32, f32
  }
  slangir.return %r : f32
}

// The test at the top reads no float.
// CHECK-LABEL: func @floatTest(
// CHECK: slangir.loop (%[[T:[^ ,:)]+]] = %arg0 : f32, %[[RUNNING:[^ ,:)]+]] = %{{[^ ,:)]+}} : i1)
// CHECK-NEXT: slangir.if %[[RUNNING]]
// CHECK: break %[[T]]
// CHECK-NOT: break
// CHECK: return
slangir.func @floatTest(%x: f32, %limit: f32) -> f32 {
  %r = slangir.loop (%t = %x : f32) -> f32 {
    %more = slangir.compare gt %t, %limit : f32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %t : f32
    }
    %u = slangir.intrinsic sqrt(%t) : (f32) -> f32
    slangir.continue %u : f32
  }
  slangir.return %r : f32
}

// CHECK-LABEL: func @returnInLoop(
// CHECK: %[[STEP:[^ ,:)]+]] = slangir.constant -1
// CHECK: %[[R:[^ ,:)]+]]:3 = slangir.loop (%[[I:[^ ,:)]+]] = %arg1
// CHECK-NOT: return
// CHECK: %[[NEXT:[^ ,:)]+]] = slangir.add %[[I]], %[[STEP]]
// CHECK-NEXT: continue %[[NEXT]]
// CHECK: slangir.if %[[R]]#1 -> f32
// CHECK-NEXT: yield %[[R]]#2
// CHECK-NEXT: else
// CHECK-NEXT: exp(%[[R]]#0)
slangir.func @returnInLoop(%x: f32, %n: si32) -> f32 {
  %one = slangir.constant 1 : si32
  %r = slangir.loop (%i = %n : si32, %t = %x : f32) -> f32 {
    %done = slangir.compare lt %i, %one : si32 -> i1
    slangir.if %done {
      slangir.break %t : f32
    }
    %small = slangir.compare lt %t, %x : f32 -> i1
    slangir.if %small {
      %s = slangir.intrinsic sin(%t) : (f32) -> f32
      slangir.return %s : f32
    }
    %u = slangir.intrinsic sqrt(%t) : (f32) -> f32
    %next = slangir.sub %i, %one : si32
    slangir.continue %next, %u : si32, f32
  }
  %e = slangir.intrinsic exp(%r) : (f32) -> f32
  slangir.return %e : f32
}

// CHECK-LABEL: func @twoWaysOn(
// CHECK: %[[RETURNED:[^ ,:)]+]] = slangir.if %arg0 -> i1
// CHECK-NOT: return
// CHECK: slangir.if %[[RETURNED]] {
// CHECK-NEXT: yield
// CHECK-NEXT: else
// CHECK-NEXT: call @effect
slangir.func @twoWaysOn(%a: i1, %b: i1, %x: f32) {
  slangir.if %a {
    slangir.if %b {
      slangir.return
    }
    slangir.call @effect(%x) : (f32) -> ()
    slangir.yield
  }
  slangir.call @effect(%x) : (f32) -> ()
  slangir.return
}

// The half of the test that bounds the loop stays at its top.
// CHECK-LABEL: func @mixedTest(
// CHECK: slangir.loop (%[[I:.*]] = %arg1 : si32, %{{.*}} = %arg0 : f32, %[[RUNNING:.*]] = %{{.*}} : i1)
// CHECK-NEXT: %[[MORE:.*]] = slangir.compare {{ *}}lt %[[I]]
// CHECK-NEXT: slangir.and %[[RUNNING]], %[[MORE]]
slangir.func @mixedTest(%x: f32, %first: si32, %n: si32) -> f32 {
  %one = slangir.constant 1 : si32
  %r = slangir.loop (%i = %first : si32, %t = %x : f32) -> f32 {
    %u = slangir.intrinsic sqrt(%t) : (f32) -> f32
    %more = slangir.compare lt %i, %n : si32 -> i1
    %large = slangir.compare gt %u, %x : f32 -> i1
    %both = slangir.and %more, %large : i1
    slangir.if %both {
      slangir.yield
    } else {
      slangir.break %t : f32
    }
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %u : si32, f32
  }
  slangir.return %r : f32
}
