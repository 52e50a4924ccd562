// RUN: shader-opt %s --slangir-simplify | FileCheck %s

slangir.func @effect(f32)

// CHECK-LABEL: func @knownBranch(
// CHECK-NEXT: return %arg0
slangir.func @knownBranch(%a: f32, %b: f32) -> f32 {
  %two = slangir.constant 2 : si32
  %r = slangir.switch %two : si32 -> f32
  case [1, 2] {
    slangir.return %a : f32
  }
  default {
    slangir.yield %b : f32
  }
  slangir.call @effect(%r) : (f32) -> ()
  slangir.return %r : f32
}

// The arm that goes on moves out, and its condition is then known.
// CHECK-LABEL: func @guard(
// CHECK-NEXT: slangir.if %arg0 {
// CHECK-NEXT: yield
// CHECK-NEXT: else
// CHECK-NEXT: return %arg1
// CHECK-NEXT: }
// CHECK-NEXT: %[[N:[^ ,:)]+]] = slangir.neg
// CHECK-NEXT: call @effect(%[[N]])
slangir.func @guard(%c: i1, %a: f32) -> f32 {
  %r = slangir.if %c -> f32 {
    %n = slangir.neg %a : f32
    slangir.yield %n : f32
  } else {
    slangir.return %a : f32
  }
  slangir.if %c {
    slangir.call @effect(%r) : (f32) -> ()
    slangir.yield
  }
  slangir.return %r : f32
}

// The root stays in its branch, where its derivative is finite.
// CHECK-LABEL: func @selects(
// CHECK-NEXT: %[[LESS:[^ ,:)]+]] = slangir.compare
// CHECK-NEXT: slangir.and %arg0, %[[LESS]]
// CHECK-NEXT: slangir.if %arg0
// CHECK-NEXT: sqrt
slangir.func @selects(%c: i1, %a: f32, %b: f32) -> (i1, f32) {
  %no = slangir.constant false : i1
  %both = slangir.if %c -> i1 {
    %less = slangir.compare lt %a, %b : f32 -> i1
    slangir.yield %less : i1
  } else {
    slangir.yield %no : i1
  }
  %root = slangir.if %c -> f32 {
    %s = slangir.intrinsic sqrt(%a) : (f32) -> f32
    slangir.yield %s : f32
  } else {
    slangir.yield %b : f32
  }
  slangir.return %both, %root : i1, f32
}

// The root stays too, since this loop may not run at all.
// CHECK-LABEL: func @carried(
// CHECK: slangir.loop (%{{[^ ,:)]+}} = %{{[^ ,:)]+}} : si32) {
// CHECK: sqrt(%arg1)
// CHECK-NOT: slangir.mul
// CHECK: return %arg1
slangir.func @carried(%n: si32, %a: f32) -> f32 {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %r:3 = slangir.loop (%i = %zero : si32, %same = %a : f32, %dead = %a : f32) -> (si32, f32, f32) {
    %more = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %i, %same, %dead : si32, f32, f32
    }
    %root = slangir.intrinsic sqrt(%same) : (f32) -> f32
    slangir.call @effect(%root) : (f32) -> ()
    %grown = slangir.mul %dead, %dead : f32
    %next = slangir.add %i, %one : si32
    slangir.continue %next, %same, %grown : si32, f32, f32
  }
  slangir.return %r#1 : f32
}

// CHECK-LABEL: func @hoists(
// CHECK: sqrt(%arg0)
// CHECK-NEXT: slangir.loop
slangir.func @hoists(%a: f32) {
  %zero = slangir.constant 0 : si32
  %one = slangir.constant 1 : si32
  %n = slangir.constant 100 : si32
  slangir.loop (%i = %zero : si32) {
    %more = slangir.compare lt %i, %n : si32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %root = slangir.intrinsic sqrt(%a) : (f32) -> f32
    slangir.call @effect(%root) : (f32) -> ()
    %next = slangir.add %i, %one : si32
    slangir.continue %next : si32
  }
  slangir.return
}

// CHECK-LABEL: func @deadLoop(
// CHECK-NEXT: return
slangir.func @deadLoop(%c: i1) {
  slangir.loop {
    slangir.if %c {
      slangir.break
    }
    slangir.continue
  }
  slangir.return
}

slangir.global @ready "ready" workgroup : i1

// CHECK-LABEL: func @waits(
// CHECK: slangir.loop
// CHECK-NEXT: slangir.load
slangir.func @waits() {
  slangir.loop {
    %flag = slangir.global_ref @ready workgroup : !slangir.ref<i1>
    %ready = slangir.load %flag : !slangir.ref<i1>
    slangir.if %ready {
      slangir.break
    }
    slangir.continue
  }
  slangir.return
}

// CHECK-LABEL: func @runsOnce(
// CHECK-NEXT: %[[R:[^ ,:)]+]] = slangir.if %arg0 -> f32
// CHECK-NOT: slangir.break
// CHECK: return %[[R]]
slangir.func @runsOnce(%c: i1, %a: f32) -> f32 {
  %r = slangir.loop -> f32 {
    slangir.if %c {
      slangir.break %a : f32
    }
    %root = slangir.intrinsic sqrt(%a) : (f32) -> f32
    slangir.break %root : f32
  }
  slangir.return %r : f32
}
