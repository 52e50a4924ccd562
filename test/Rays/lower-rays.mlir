// RUN: shader-opt %s --slangir-lower-rays | FileCheck %s
// RUN: shader-opt %s --slangir-lower-rays=prefers-nv | FileCheck %s --check-prefix=NV

module attributes {slangir.target = #slangir.target<spirv>} {

// Payloads of one type share a global.
// CHECK:      slangir.global {{.*}}callable_data
// CHECK-NOT:  slangir.global
// CHECK:      @calls
// CHECK:      slangir.store
// CHECK-NEXT: slangir.ray call(
// CHECK-NEXT: slangir.load
slangir.func @calls(%index: ui32, %data: f32) -> f32 {
  %0 = slangir.ray call(%index, %data) : (ui32, f32) -> f32
  %1 = slangir.ray call(%index, %0) : (ui32, f32) -> f32
  slangir.return %1 : f32
}

// CHECK: %[[HIT:.*]] = slangir.var
// CHECK: slangir.ray record_nop(%[[HIT]])
// CHECK: slangir.ray is_miss(%[[HIT]])
// NV:    slangir.var {{.*}}ray_object<hit_nv>
// NV:    slangir.ray reorder_by_hint_nv(
slangir.func @asks(%hint: ui32) -> i1 {
  %hit = slangir.ray record_nop() : () -> !slangir.ray_object<hit>
  slangir.ray reorder_by_hint(%hint, %hint) : (ui32, ui32) -> ()
  %0 = slangir.ray is_miss(%hit) : (!slangir.ray_object<hit>) -> i1
  slangir.return %0 : i1
}

}
