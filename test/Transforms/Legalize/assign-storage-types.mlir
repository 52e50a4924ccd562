// RUN: shader-opt %s --slangir-attach-layout=target=wgsl --slangir-assign-storage-types \
// RUN:   | FileCheck %s

!Plain = !slangir.buffer<structured read !slangir.vector<f32, 3>, std430>
!Flags = !slangir.buffer<structured read i1, std430>
!Spread = !slangir.buffer<structured read f32, std140>
!Matrix = !slangir.matrix<f32, 2, 3>
!Matrices = !slangir.buffer<structured read !Matrix, std430>

// CHECK-DAG: "atomic cell" {value: ui32}
// CHECK-DAG: "float.std140" {value: f32 <layout<offset = 0>>, "": ui32 <layout<offset = 12>>}
// CHECK: @plain "plain" uniform : !slangir.buffer<structured read {{!float3.*|!slangir.vector<f32, 3>}}, std430>
// CHECK: @flags "flags" uniform : !slangir.buffer<structured read ui32, std430>
slangir.global @plain "plain" uniform : !Plain
slangir.global @flags "flags" uniform : !Flags
slangir.global @spread "spread" uniform : !Spread
slangir.global @matrices "matrices" uniform : !Matrices
slangir.global @total "total" workgroup : f32
// CHECK: @untouched "untouched" workgroup : i1
slangir.global @untouched "untouched" workgroup : i1

// CHECK-LABEL: func @read(
// CHECK: %[[STORED:.*]] = slangir.load
// CHECK: slangir.intrinsic transpose(
slangir.func @read(%i: ui32) -> !Matrix attributes {value_form} {
  %0 = slangir.global_ref @matrices uniform : !slangir.ref<!Matrices>
  %1 = slangir.load %0 : !slangir.ref<!Matrices>
  %2 = slangir.buffer_ref %1[%i : ui32] : !Matrices -> !slangir.ref<!Matrix>
  %3 = slangir.load %2 : !slangir.ref<!Matrix>
  slangir.return %3 : !Matrix
}

// CHECK-LABEL: func @atomicAdd.total(
// CHECK: slangir.loop
// CHECK: slangir.atomic compare_exchange
// CHECK-LABEL: func @twice(
// CHECK-COUNT-2: slangir.call @atomicAdd.total(
// CHECK: slangir.atomic exchange {{.*}} in !slangir.ref<ui32>
slangir.func @twice(%x: f32) attributes {value_form} {
  %0 = slangir.global_ref @total workgroup : !slangir.ref<f32>
  %1 = slangir.atomic add %0, %x : f32 in !slangir.ref<f32>
  %2 = slangir.atomic add %0, %1 : f32 in !slangir.ref<f32>
  %3 = slangir.atomic exchange %0, %2 : f32 in !slangir.ref<f32>
  slangir.return
}
