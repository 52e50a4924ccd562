// A loop with a proven bound tapes every iteration if that fits, and otherwise
// one window of them, with a snapshot for each other window.

// RUN: shader-opt %s --slangir-checkpoint | FileCheck %s --check-prefix=WHOLE
// RUN: shader-opt %s --slangir-checkpoint=tape-budget=100 | FileCheck %s --check-prefix=WINDOWS

// WHOLE:      %[[PRIMAL:.*]] = slangir.loop ({{.*}} : ui32, %[[Y:.*]] = %arg0 : f32, {{.*}} : ui32, %[[TAPE:.*]] = {{.*}} : !slangir.array<f32, 100>)
// WHOLE:        slangir.insert %[[Y]], %[[TAPE]][
// WHOLE:      %[[COUNT:.*]] = slangir.constant 100 : ui32
// WHOLE-NEXT: slangir.loop (%{{.*}} = %[[COUNT]] : ui32,
// WHOLE:        %[[SAVED:.*]] = slangir.extract %[[PRIMAL]][
// WHOLE-NEXT:   slangir.intrinsic cos(%[[SAVED]])
// WHOLE-NOT:  slangir.loop

// The loop over windows replays one from its snapshot, and then reverses it.
// WINDOWS:     slangir.loop ({{.*}} : !slangir.array<f32, 10>, {{.*}} : !slangir.array<f32, 9>)
// WINDOWS:     slangir.loop
// WINDOWS:       slangir.extract {{.*}} : !slangir.array<f32, 9> -> f32
// WINDOWS:       slangir.loop
// WINDOWS:         slangir.intrinsic sin
// WINDOWS:       slangir.loop
// WINDOWS:         slangir.extract {{.*}} : !slangir.array<f32, 10> -> f32
// WINDOWS-NEXT:    slangir.intrinsic cos
slangir.func @bounded(%x: f32, %d: f32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  %count = slangir.constant 100 : ui32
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
