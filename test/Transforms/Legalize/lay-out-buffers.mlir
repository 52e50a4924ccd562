// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-lay-out-buffers | FileCheck %s

!Counts = !slangir.matrix<si32, 2, 3>
!Item = !slangir.struct<"Item" {live: i1, counts: !Counts,
                                frame: !slangir.matrix<f32, 3, 3> <layout<majorness = row>>,
                                weights: !slangir.array<f32, 100>}>
!Items = !slangir.buffer<structured read_write !Item, std430>

// CHECK:      "int2x3_ColumnMajor" {columns: !slangir.array<!int2v, 3> <layout<offset = 0, array_strides = [8]>>
// CHECK:      live: ui32 <layout<offset = 0>>
// CHECK-SAME: counts: !{{.*}} <layout<offset = 8>>
// CHECK-SAME: frame: !slangir.matrix<f32, 3, 3> <layout<offset = 32, majorness = row, matrix_stride = 16>>
// CHECK-SAME: <explicit_layout>
// CHECK:      @items {{.*}}array_strides = [480]
slangir.global @items "items" uniform {decorations = #slangir.decorations<layout<majorness = column>>} : !Items

// An integer matrix is stored by columns, and a long array is copied by a loop.
// CHECK: slangir.access %{{.*}}[1, 0, 2, 0]
// CHECK: slangir.cast %{{.*}} : i1 to ui32
// CHECK: slangir.loop
slangir.func @main(%i: ui32, %item: !Item) -> si32 {
  %0 = slangir.global_ref @items uniform : !slangir.ref<!Items>
  %items = slangir.load %0 : !slangir.ref<!Items>
  %1 = slangir.buffer_ref %items[%i : ui32] : !Items -> !slangir.ref<!Item>
  %2 = slangir.access %1[1, 0, 2] : !slangir.ref<!Item> -> !slangir.ref<si32>
  %count = slangir.load %2 : !slangir.ref<si32>
  slangir.store %item, %1 : !slangir.ref<!Item>
  slangir.return %count : si32
}

// -----

// GLSL keeps all but the matrix whose majorness differs from the buffer's.
!Item = !slangir.struct<"Item" {live: i1, frame: !slangir.matrix<f32, 2, 4> <layout<majorness = row>>}>
// CHECK: live: i1, frame: !slangir.array<!float4v, 2>
module attributes {slangir.target = #slangir.target<glsl>} {
  slangir.global @items "items" uniform {decorations = #slangir.decorations<layout<majorness = column>>}
    : !slangir.buffer<structured read !Item, std430>
}

// -----

module attributes {slangir.target = #slangir.target<glsl>} {
  // expected-error @+1 {{GLSL cannot lay out 'items' as C does}}
  slangir.global @items "items" uniform : !slangir.buffer<structured read f32, c>
}

// -----

!Item = !slangir.struct<"Item" {x: f32 <layout<offset = 16>>}>
module attributes {slangir.target = #slangir.target<glsl>} {
  // expected-error @+1 {{GLSL cannot place 'x' at an offset}}
  slangir.global @items "items" uniform : !slangir.buffer<structured read !Item, std430>
}
