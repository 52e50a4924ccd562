// RUN: shader-opt %s --slangir-checkpoint | FileCheck %s

// Without a bound, the slots of the snapshots follow a binary counter.
// CHECK-LABEL: @unbounded
// CHECK:       slangir.loop ({{.*}} : !slangir.array<f32, 256>, {{.*}} : !slangir.array<f32, 16>)
// CHECK:         slangir.intrinsic firstbitlow
// CHECK:       slangir.loop
// CHECK:         slangir.loop
// CHECK:           slangir.intrinsic sin
// CHECK:         slangir.loop
// CHECK:           slangir.intrinsic cos
slangir.func @unbounded(%x: f32, %d: f32, %count: ui32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  slangir.loop (%i = %zero : ui32, %y = %x : f32) {
    %more = slangir.compare lt %i, %count : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %next_y = slangir.intrinsic sin(%y) : (f32) -> f32
    %next = slangir.add %i, %one : ui32
    slangir.save 0, %y : f32
    slangir.continue %next, %next_y : ui32, f32
  }
  slangir.reverse_sweep
  %result:2 = slangir.loop (%left = %zero : ui32, %g = %d : f32) -> (ui32, f32) {
    %more = slangir.compare gt %left, %zero : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %left, %g : ui32, f32
    }
    %saved = slangir.restore 0 : f32
    %next = slangir.sub %left, %one : ui32
    %slope = slangir.intrinsic cos(%saved) : (f32) -> f32
    %next_g = slangir.mul %g, %slope : f32
    slangir.continue %next, %next_g : ui32, f32
  }
  slangir.return %result#1 : f32
}

// Iterations that commute are replayed first to last, with no tape.
// CHECK-LABEL: @inOrder
// CHECK-NOT:   !slangir.array
// CHECK:       slangir.loop ({{.*}} : ui32, %{{.*}} = %arg1 : f32, %[[Y:.*]] = %arg0 : f32)
// CHECK:         slangir.intrinsic sin(%[[Y]])
// CHECK:         slangir.intrinsic cos(%[[Y]])
slangir.func @inOrder(%x: f32, %d: f32, %count: ui32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  slangir.loop (%i = %zero : ui32, %y = %x : f32) {
    %more = slangir.compare lt %i, %count : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %next_y = slangir.intrinsic sin(%y) : (f32) -> f32
    %next = slangir.add %i, %one : ui32
    slangir.save 0, %y : f32
    slangir.continue %next, %next_y : ui32, f32
  }
  slangir.reverse_sweep
  %result:2 = slangir.loop (%left = %zero : ui32, %g = %d : f32) -> (ui32, f32) {
    %more = slangir.compare gt %left, %zero : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %left, %g : ui32, f32
    }
    %saved = slangir.restore 0 {any_order} : f32
    %next = slangir.sub %left, %one : ui32
    %slope = slangir.intrinsic cos(%saved) : (f32) -> f32
    %next_g = slangir.mul %g, %slope : f32
    slangir.continue %next, %next_g : ui32, f32
  }
  slangir.return %result#1 : f32
}
