// RUN: shader-opt %s --slangir-reduce-atomics | FileCheck %s

!Buffer = !slangir.buffer<structured read_write f32>
!F = !slangir.ref<f32>
slangir.global @sums "sums" uniform : !Buffer

// CHECK-LABEL: func @neighbours(
// CHECK: %[[SHARED:[^ ,:)]+]] = slangir.intrinsic WaveActiveAllEqual(%arg0)
// CHECK: %[[SUMS:[^ ,:)]+]]:3 = slangir.if %[[SHARED]]
// CHECK-NEXT: %[[BOTH:[^ ,:)]+]] = slangir.construct(%arg1, %arg2)
// CHECK-NEXT: WaveActiveSum(%[[BOTH]])
// CHECK: WaveIsFirstLane
// CHECK-NOT: WaveActiveAllEqual
// CHECK: add %{{[^ ,:)]+}}, %[[SUMS]]#0
// CHECK: add %{{[^ ,:)]+}}, %[[SUMS]]#1
slangir.func @neighbours(%i: ui32, %x: f32, %y: f32) attributes {stage = #slangir.stage<compute>} {
  %one = slangir.constant 1 : ui32
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %sums = slangir.load %global : !slangir.ref<!Buffer>
  %first = slangir.buffer_ref %sums[%i : ui32] : !Buffer -> !F
  %0 = slangir.atomic add %first, %x : f32 in !F
  %j = slangir.add %i, %one : ui32
  %second = slangir.buffer_ref %sums[%j : ui32] : !Buffer -> !F
  %1 = slangir.atomic add %second, %y : f32 in !F
  slangir.return
}

// CHECK-LABEL: func @onePlace(
// CHECK-NOT: WaveActiveAllEqual
// CHECK: %[[SUM:[^ ,:)]+]] = slangir.intrinsic WaveActiveSum(%arg0)
// CHECK: add %{{[^ ,:)]+}}, %[[SUM]]
slangir.func @onePlace(%x: f32) attributes {stage = #slangir.stage<compute>} {
  %one = slangir.constant 1 : ui32
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %sums = slangir.load %global : !slangir.ref<!Buffer>
  %place = slangir.buffer_ref %sums[%one : ui32] : !Buffer -> !F
  %0 = slangir.atomic add %place, %x : f32 in !F
  slangir.return
}

// CHECK-LABEL: func @readsBack(
// CHECK-NOT: Wave
slangir.func @readsBack(%i: ui32, %x: f32) -> f32 attributes {stage = #slangir.stage<compute>} {
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %sums = slangir.load %global : !slangir.ref<!Buffer>
  %place = slangir.buffer_ref %sums[%i : ui32] : !Buffer -> !F
  %0 = slangir.atomic add %place, %x : f32 in !F
  %sum = slangir.load %place : !F
  slangir.return %sum : f32
}

// CHECK-LABEL: func @fragment(
// CHECK-NOT: Wave
slangir.func @fragment(%i: ui32, %x: f32) attributes {stage = #slangir.stage<fragment>} {
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %sums = slangir.load %global : !slangir.ref<!Buffer>
  %place = slangir.buffer_ref %sums[%i : ui32] : !Buffer -> !F
  %0 = slangir.atomic add %place, %x : f32 in !F
  slangir.return
}

// CHECK-LABEL: func @countdown(
// CHECK: %[[HIGHEST:.*]] = slangir.intrinsic WaveActiveMax(%arg0)
// CHECK: slangir.loop (%[[I:.*]] = %arg0 : ui32, %[[FRONT:.*]] = %[[HIGHEST]] : ui32)
// CHECK: %[[TURN:.*]] = slangir.compare {{ *}}ge %[[I]], %[[FRONT]]
// CHECK-NEXT: slangir.if %[[TURN]]
// CHECK: WaveActiveAllEqual
slangir.func @countdown(%n: ui32, %x: f32) attributes {stage = #slangir.stage<compute>} {
  %zero = slangir.constant 0 : ui32
  %one = slangir.constant 1 : ui32
  %global = slangir.global_ref @sums uniform : !slangir.ref<!Buffer>
  %sums = slangir.load %global : !slangir.ref<!Buffer>
  slangir.loop (%i = %n : ui32) {
    %more = slangir.compare gt %i, %zero : ui32 -> i1
    slangir.if %more {
      slangir.yield
    } else {
      slangir.break
    }
    %next = slangir.sub %i, %one : ui32
    %place = slangir.buffer_ref %sums[%next : ui32] : !Buffer -> !F
    %0 = slangir.atomic add %place, %x : f32 in !F
    slangir.continue %next : ui32
  }
  slangir.return
}
