// RUN: shader-opt %s --split-input-file --slangir-lower-byte-address | FileCheck %s

!Raw = !slangir.buffer<byte_address read_write ui32>

// The narrowest store decides the unit, and a wider load joins several.
// CHECK: @halves {{.*}} : !slangir.buffer<structured read_write ui16, std430>
slangir.global @halves "halves" uniform : !Raw
// CHECK: @sums {{.*}}aliased{{.*}} : !slangir.buffer<structured read_write f32, std430>
// CHECK: "sums" {{.*}}aliased{{.*}} : !slangir.buffer<structured read_write ui32, std430>
slangir.global @sums "sums" uniform : !Raw

// CHECK-LABEL: @narrow
// CHECK-COUNT-2: slangir.load %{{.*}} : !slangir.ref<ui16>
// CHECK:         slangir.bitcast %{{.*}} : ui32 to f32
// CHECK:         slangir.store %{{.*}} : !slangir.ref<ui16>
slangir.func @narrow(%at: ui32, %x: f16) -> f32 {
  %0 = slangir.global_ref @halves uniform : !slangir.ref<!Raw>
  %raw = slangir.load %0 : !slangir.ref<!Raw>
  %1 = slangir.buffer_ref %raw[%at : ui32] : !Raw -> !slangir.ref<f32>
  %wide = slangir.load %1 : !slangir.ref<f32>
  %2 = slangir.buffer_ref %raw[%at : ui32] : !Raw -> !slangir.ref<f16>
  slangir.store %x, %2 : !slangir.ref<f16>
  slangir.return %wide : f32
}

// CHECK-LABEL: @atomics
// CHECK: slangir.atomic add {{.*}} in !slangir.ref<ui32>
// CHECK: slangir.atomic add {{.*}} in !slangir.ref<f32>
slangir.func @atomics(%at: ui32, %x: f32, %n: si32) {
  %0 = slangir.global_ref @sums uniform : !slangir.ref<!Raw>
  %raw = slangir.load %0 : !slangir.ref<!Raw>
  %1 = slangir.buffer_ref %raw[%at : ui32] : !Raw -> !slangir.ref<si32>
  %2 = slangir.atomic add %1, %n : si32 in !slangir.ref<si32>
  %3 = slangir.buffer_ref %raw[%at : ui32] : !Raw -> !slangir.ref<f32>
  %4 = slangir.atomic add %3, %x : f32 in !slangir.ref<f32>
  slangir.return
}

// -----

!Raw = !slangir.buffer<byte_address read_write ui32>
module attributes {slangir.target = #slangir.target<hlsl>} {
  // CHECK: @raw {{.*}} : !slangir.buffer<byte_address read_write ui32>
  slangir.global @raw "raw" uniform : !Raw
  // CHECK: slangir.atomic and
  // CHECK: slangir.atomic or
  slangir.func @part(%at: ui32, %x: f16) {
    %0 = slangir.global_ref @raw uniform : !slangir.ref<!Raw>
    %raw = slangir.load %0 : !slangir.ref<!Raw>
    %1 = slangir.buffer_ref %raw[%at : ui32] : !Raw -> !slangir.ref<f16>
    slangir.store %x, %1 : !slangir.ref<f16>
    slangir.return
  }
}
