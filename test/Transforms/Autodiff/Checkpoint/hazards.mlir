// A read of a writable buffer runs again only if the buffer cannot have changed.

// RUN: shader-opt %s --slangir-checkpoint | FileCheck %s

!Buffer = !slangir.buffer<structured read_write f32>
slangir.global @input "input" uniform : !Buffer
slangir.global @output "output" uniform : !Buffer

// The last store waits until the reversed loop has read the buffer again.
// CHECK-LABEL: @storeAtEnd
// CHECK-NOT:   !slangir.array
// CHECK-NOT:   slangir.store
// CHECK:       slangir.loop ({{.*}} = %arg1 : f32)
// CHECK:         slangir.load {{.*}} : !slangir.ref<f32>
// CHECK:       slangir.store
slangir.func @storeAtEnd(%x: f32, %d: f32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  %count = slangir.constant 8 : ui32
  slangir.loop (%i = %zero : ui32, %y = %x : f32) {
    %more = slangir.compare lt %i, %count : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %in_place = slangir.global_ref @input uniform : !slangir.ref<!Buffer>
    %in_buffer = slangir.load %in_place : !slangir.ref<!Buffer>
    %in = slangir.buffer_ref %in_buffer[%i : ui32] : !Buffer -> !slangir.ref<f32>
    %gain = slangir.load %in : !slangir.ref<f32>
    %next_y = slangir.mul %y, %gain : f32
    %next = slangir.add %i, %one : ui32
    slangir.save 0, %gain : f32
    slangir.continue %next, %next_y : ui32, f32
  }
  %out_place = slangir.global_ref @output uniform : !slangir.ref<!Buffer>
  %out_buffer = slangir.load %out_place : !slangir.ref<!Buffer>
  %out = slangir.buffer_ref %out_buffer[%zero : ui32] : !Buffer -> !slangir.ref<f32>
  slangir.store %x, %out : !slangir.ref<f32>
  slangir.reverse_sweep
  %result:2 = slangir.loop (%left = %zero : ui32, %g = %d : f32) -> (ui32, f32) {
    %more = slangir.compare gt %left, %zero : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %left, %g : ui32, f32
    }
    %slope = slangir.restore 0 : f32
    %next = slangir.sub %left, %one : ui32
    %next_g = slangir.mul %g, %slope : f32
    slangir.continue %next, %next_g : ui32, f32
  }
  slangir.return %result#1 : f32
}

// Here a result needs the store where it is. The two buffers may be one, so the
// loop tapes what it read.
// CHECK-LABEL: @storeInBetween
// CHECK:       slangir.loop ({{.*}} : !slangir.array<f32, 8>)
// CHECK:       slangir.atomic exchange
// CHECK:       slangir.loop
// CHECK-NOT:     slangir.load
// CHECK:         slangir.extract {{.*}} : !slangir.array<f32, 8> -> f32
slangir.func @storeInBetween(%x: f32, %d: f32) -> f32 attributes {value_form} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  %count = slangir.constant 8 : ui32
  slangir.loop (%i = %zero : ui32, %y = %x : f32) {
    %more = slangir.compare lt %i, %count : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %in_place = slangir.global_ref @input uniform : !slangir.ref<!Buffer>
    %in_buffer = slangir.load %in_place : !slangir.ref<!Buffer>
    %in = slangir.buffer_ref %in_buffer[%i : ui32] : !Buffer -> !slangir.ref<f32>
    %gain = slangir.load %in : !slangir.ref<f32>
    %next_y = slangir.mul %y, %gain : f32
    %next = slangir.add %i, %one : ui32
    slangir.save 0, %gain : f32
    slangir.continue %next, %next_y : ui32, f32
  }
  %out_place = slangir.global_ref @output uniform : !slangir.ref<!Buffer>
  %out_buffer = slangir.load %out_place : !slangir.ref<!Buffer>
  %out = slangir.buffer_ref %out_buffer[%zero : ui32] : !Buffer -> !slangir.ref<f32>
  %seed = slangir.atomic exchange %out, %x : f32 in !slangir.ref<f32>
  slangir.reverse_sweep
  %result:2 = slangir.loop (%left = %zero : ui32, %g = %seed : f32) -> (ui32, f32) {
    %more = slangir.compare gt %left, %zero : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break %left, %g : ui32, f32
    }
    %slope = slangir.restore 0 : f32
    %next = slangir.sub %left, %one : ui32
    %next_g = slangir.mul %g, %slope : f32
    slangir.continue %next, %next_g : ui32, f32
  }
  slangir.return %result#1 : f32
}
