// RUN: shader-opt %s --split-input-file --slangir-bind-parameters | FileCheck %s

!Buffer = !slangir.buffer<structured read_write f32>
!Layer = !slangir.struct<"Layer" {values: !slangir.array<!Buffer, 3>, gain: f32}>
!Scene = !slangir.struct<"Scene" {layers: !slangir.array<!Layer, 2>}>
!Block = !slangir.buffer<parameter_block read !Scene>

slangir.global @unused "unused" uniform : !Buffer
slangir.global @scene "scene" uniform : !Block
slangir.global @bias "bias" uniform : f32
slangir.global @count "count" specialization_constant {initializer = #slangir.instance<@four>} : si32

// CHECK-NOT: @unused
// CHECK-DAG: @count "count" specialization_constant {decorations = #slangir.decorations<binding<constant_id = 0>>, value = 4 : si32}
// CHECK-DAG: "scene" uniform {decorations = #slangir.decorations<binding<index = 0, set = 1>, layout<majorness = column>>} : !slangir.buffer<constant read !Scene, std140>
// CHECK-DAG: "scene.layers.values" uniform {decorations = #slangir.decorations<binding<index = 1, set = 1>, layout<majorness = column>>} : !slangir.array<!slangir.buffer<structured read_write f32, std430>, 6>
// CHECK-DAG: "globalParams" uniform {decorations = #slangir.decorations<binding<index = 0, set = 0>, layout<majorness = column>>}
// CHECK-DAG: "entryPointParams" uniform {decorations = #slangir.decorations<binding<push_constant>, layout<majorness = column>>}
slangir.func @four() -> si32 {
  %0 = slangir.constant 4 : si32
  slangir.return %0 : si32
}

// CHECK: slangir.func @main()
// CHECK:   %[[ROW:.*]] = slangir.mul
// CHECK:   %[[INDEX:.*]] = slangir.add %[[ROW]]
// CHECK:   slangir.access %{{.*}}[%[[INDEX]] : ui32]
slangir.func @main(%i: ui32) attributes {value_form, stage = #slangir.stage<compute>,
    parameters = [#slangir.parameter<"i" in <uniform>>]} {
  %0 = slangir.global_ref @scene uniform : !slangir.ref<!Block>
  %block = slangir.load %0 : !slangir.ref<!Block>
  %1 = slangir.buffer_ref %block : !Block -> !slangir.ref<!Scene>
  %scene = slangir.load %1 : !slangir.ref<!Scene>
  %buffer = slangir.extract %scene[0, %i : ui32, 0, 2] : !Scene -> !Buffer
  %gain = slangir.extract %scene[0, 1, 1] : !Scene -> f32
  %2 = slangir.global_ref @bias uniform : !slangir.ref<f32>
  %bias = slangir.load %2 : !slangir.ref<f32>
  %sum = slangir.add %gain, %bias : f32
  %3 = slangir.buffer_ref %buffer[%i : ui32] : !Buffer -> !slangir.ref<f32>
  slangir.store %sum, %3 : !slangir.ref<f32>
  slangir.return
}

// -----

// Each element of an array takes a register, and a specialization constant is
// an ordinary uniform.
!Buffer = !slangir.buffer<structured read f32>
!Pair = !slangir.struct<"Pair" {first: !Buffer, second: !Buffer}>
module attributes {slangir.target = #slangir.target<hlsl>} {
  slangir.global @pairs "pairs" uniform : !slangir.array<!Pair, 4>
  slangir.global @size "size" specialization_constant {value = 8 : si32} : si32

  // CHECK: "pairs.second" uniform {decorations = #slangir.decorations<binding<register_class = t, register_index = 4, register_space = 0>, layout<majorness = column>>}
  // CHECK: "globalParams" uniform {decorations = #slangir.decorations<binding<register_class = b
  slangir.func @main() attributes {value_form, stage = #slangir.stage<compute>} {
    %0 = slangir.global_ref @pairs uniform : !slangir.ref<!slangir.array<!Pair, 4>>
    %1 = slangir.access %0[3, 1] : !slangir.ref<!slangir.array<!Pair, 4>> -> !slangir.ref<!Buffer>
    %buffer = slangir.load %1 : !slangir.ref<!Buffer>
    %count, %stride = slangir.buffer_length %buffer : !Buffer
    %2 = slangir.global_ref @size specialization_constant : !slangir.ref<si32>
    %size = slangir.load %2 : !slangir.ref<si32>
    slangir.return
  }
}
