// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-lower-bitcasts | FileCheck %s

!Packed = !slangir.struct<"Packed" {low: ui16, high: ui16, x: f32}>

// CHECK-LABEL: @split
// CHECK: slangir.bitcast %{{.*}} : f64 to !uint2v
// CHECK: slangir.cast %{{.*}} : ui32 to ui16
// CHECK: slangir.shr
// CHECK: slangir.bitcast %{{.*}} : ui32 to f32
// CHECK: slangir.construct
slangir.func @split(%x: f64) -> !Packed {
  %0 = slangir.bitcast %x : f64 to !Packed
  slangir.return %0 : !Packed
}

// CHECK-LABEL: @padded
// CHECK: %[[ZERO:.*]] = slangir.constant 0 : ui32
// CHECK: slangir.construct(%{{.*}}, %[[ZERO]])
slangir.func @padded(%x: f32) -> !slangir.vector<ui32, 2> {
  %0 = slangir.bitcast %x : f32 to !slangir.vector<ui32, 2>
  slangir.return %0 : !slangir.vector<ui32, 2>
}

// CHECK-LABEL: @native
// CHECK-NEXT: slangir.bitcast %{{.*}} : !float3v to !int3v
slangir.func @native(%x: !slangir.vector<f32, 3>) -> !slangir.vector<si32, 3> {
  %0 = slangir.bitcast %x : !slangir.vector<f32, 3> to !slangir.vector<si32, 3>
  slangir.return %0 : !slangir.vector<si32, 3>
}

// -----

slangir.func @resource(%sampler: !slangir.sampler<>) {
  // expected-error @+1 {{a resource has no bytes to reinterpret}}
  %0 = slangir.bitcast %sampler : !slangir.sampler<> to ui32
  slangir.return
}
