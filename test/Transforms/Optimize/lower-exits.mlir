// RUN: shader-opt %s --slangir-lower-exits | FileCheck %s

// CHECK-LABEL: func @outerBreak(
// CHECK: %[[TRUE:[^ ,:)]+]] = slangir.constant true
// CHECK: %[[INNER:[^ ,:)]+]]:2 = slangir.loop -> (i1, f32)
// CHECK: %[[Y:[^ ,:)]+]] = slangir.neg
// CHECK-NEXT: break %[[TRUE]], %[[Y]]
// CHECK: slangir.if %[[INNER]]#0
// CHECK-NEXT: break %[[INNER]]#1
slangir.func @outerBreak(%c: i1, %d: i1, %x: f32) -> f32 {
  %r = slangir.loop -> f32 {
    slangir.loop {
      slangir.if %c {
        %y = slangir.neg %x : f32
        slangir.break {depth = 1 : i32} %y : f32
      }
      slangir.if %d {
        slangir.break
      }
      slangir.continue
    }
    slangir.continue
  }
  slangir.return %r : f32
}

// CHECK-LABEL: func @breakInSwitch(
// CHECK: slangir.loop (%[[I:[^ ,:)]+]] = %arg0
// CHECK-NEXT: %[[S:[^ ,:)]+]]:2 = slangir.switch
// CHECK-NOT: break
// CHECK: continue %arg0
// CHECK-NOT: break
// CHECK: slangir.if %[[S]]#0
// CHECK-NEXT: break %[[I]]
// CHECK: continue %[[S]]#1
slangir.func @breakInSwitch(%n: si32) -> si32 {
  %r = slangir.loop (%i = %n : si32) -> si32 {
    %next = slangir.switch %i : si32 -> si32
    case [0] {
      slangir.break %i : si32
    }
    case [1] {
      slangir.continue %n : si32
    }
    default {
      %less = slangir.neg %i : si32
      slangir.yield %less : si32
    }
    slangir.continue %next : si32
  }
  slangir.return %r : si32
}
