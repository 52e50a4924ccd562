// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-lower-pointers | FileCheck %s

!Node = !slangir.struct<"Node" {weight: f64, done: i1}>
!Pointer = !slangir.pointer<device, !slangir.struct<"Node" {}>>

// CHECK-LABEL: @field
// CHECK: slangir.bitcast %{{.*}} to ui64
// CHECK: slangir.constant 16 : ui64
// CHECK: slangir.constant 8 : ui64
// CHECK: slangir.deref %{{[0-9]+}} : !slangir.pointer<device, ui32> -> !slangir.ref<ui32>
// CHECK: slangir.cast %{{.*}} : ui32 to i1
slangir.func @field(%nodes: !Pointer, %i: si32) -> i1 {
  %0 = slangir.deref %nodes[%i : si32] : !Pointer -> !slangir.ref<!Node>
  %1 = slangir.access %0[1] : !slangir.ref<!Node> -> !slangir.ref<i1>
  %done = slangir.load %1 : !slangir.ref<i1>
  slangir.return %done : i1
}

// -----

!Array = !slangir.array<f32, 8>
!Pointer = !slangir.pointer<device, f32>

// CHECK-LABEL: @local
// CHECK:     %[[INDEX:.*]] = slangir.add
// CHECK:     slangir.access %{{.*}}[%[[INDEX]] : si32]
// CHECK-NOT: slangir.deref
slangir.func @local(%i: si32) -> f32 {
  %array = slangir.var : !slangir.ref<!Array>
  %0 = slangir.access %array[2] : !slangir.ref<!Array> -> !slangir.ref<f32>
  %pointer = slangir.address_of %0 : !slangir.ref<f32> -> !Pointer
  %1 = slangir.deref %pointer[%i : si32] : !Pointer -> !slangir.ref<f32>
  %x = slangir.load %1 : !slangir.ref<f32>
  slangir.return %x : f32
}

// -----

!Pointer = !slangir.pointer<device, f32>
slangir.func @escapes() -> !Pointer {
  %x = slangir.var : !slangir.ref<f32>
  // expected-error @+1 {{only device memory has addresses}}
  %pointer = slangir.address_of %x : !slangir.ref<f32> -> !Pointer
  slangir.return %pointer : !Pointer
}

// -----

!Pointer = !slangir.pointer<device, f32>
module attributes {slangir.target = #slangir.target<hlsl>} {
  slangir.func @hlsl(%pointer: !Pointer) -> f32 {
    // expected-error @+1 {{HLSL has no pointers}}
    %0 = slangir.deref %pointer : !Pointer -> !slangir.ref<f32>
    %x = slangir.load %0 : !slangir.ref<f32>
    slangir.return %x : f32
  }
}

// -----

!Array = !slangir.array<f32>
!Pointer = !slangir.pointer<device, !Array>
slangir.func @unsized(%pointer: !Pointer) -> !Array {
  %0 = slangir.deref %pointer : !Pointer -> !slangir.ref<!Array>
  // expected-error @+1 {{an unsized array cannot be copied}}
  %all = slangir.load %0 : !slangir.ref<!Array>
  slangir.return %all : !Array
}
