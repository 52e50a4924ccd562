// RUN: shader-opt %s --split-input-file --verify-diagnostics \
// RUN:   --slangir-lay-out-buffers | FileCheck %s

!Counts = !slangir.matrix<si32, 2, 3>
!Item = !slangir.struct<"Item" {live: i1, counts: !Counts,
                                frame: !slangir.matrix<f32, 3, 3> {row_major},
                                weights: !slangir.array<f32, 100>}>
!Items = !slangir.buffer<structured read_write !Item, std430>

// CHECK:      "int2x3_ColumnMajor" {columns: !slangir.array<!int2v, 3> {array_strides = array<i64: 8>
// CHECK:      live: ui32 {offset = 0 : i64}
// CHECK-SAME: counts: !{{.*}} {offset = 8 : i64}
// CHECK-SAME: frame: !slangir.matrix<f32, 3, 3> {matrix_stride = 16 : i64, offset = 32 : i64, row_major}
// CHECK-SAME: {explicit_layout}
// CHECK:      @items {{.*}}array_strides = array<i64: 480>
slangir.global @items "items" uniform {decorations = {column_major}} : !Items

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
!Item = !slangir.struct<"Item" {live: i1, frame: !slangir.matrix<f32, 2, 4> {row_major}}>
// CHECK: live: i1, frame: !slangir.array<!float4v, 2>
module attributes {slangir.target = #slangir.target<glsl>} {
  slangir.global @items "items" uniform {decorations = {column_major}}
    : !slangir.buffer<structured read !Item, std430>
}

// -----

module attributes {slangir.target = #slangir.target<glsl>} {
  // expected-error @+1 {{GLSL cannot lay out 'items' as C does}}
  slangir.global @items "items" uniform : !slangir.buffer<structured read f32, c>
}

// -----

!Item = !slangir.struct<"Item" {x: f32 {offset = 16}}>
module attributes {slangir.target = #slangir.target<glsl>} {
  // expected-error @+1 {{GLSL cannot place 'x' at an offset}}
  slangir.global @items "items" uniform : !slangir.buffer<structured read !Item, std430>
}
