// Legal HLSL IR of format 1 may hold intrinsics that HLSL lacks.
// RUN: shader-opt %s --convert-slangir-to-emitc | shader-translate --mlir-to-hlsl > %t.hlsl
// RUN: %glslang -D -S comp -e main %t.hlsl
// RUN: shader-run %t.glslang.spv data=-2,2,0.5 -expect data=-1.443635,1.316958,0.549306

!Data = !slangir.buffer<structured read_write f32, scalar>
module attributes {slangir.layout = {target = "hlsl"}} {
  slangir.global @data "data" uniform {decorations = {column_major, register_class = "u", register_index = 0 : i64, register_space = 0 : i64}} : !Data
  slangir.func @main() attributes {decorations = {numthreads = [1, 1, 1]}, parameters = [], source_name = "main", stage = #slangir.stage<compute>} {
    %global = slangir.global_ref @data uniform : !slangir.ref<!Data>
    %data = slangir.load %global : !slangir.ref<!Data>
    %i0 = slangir.constant 0 : si32
    %p0 = slangir.buffer_ref %data[%i0 : si32] : !Data -> !slangir.ref<f32>
    %x0 = slangir.load %p0 : !slangir.ref<f32>
    %y0 = slangir.intrinsic asinh(%x0) : (f32) -> f32
    slangir.store %y0, %p0 : !slangir.ref<f32>
    %i1 = slangir.constant 1 : si32
    %p1 = slangir.buffer_ref %data[%i1 : si32] : !Data -> !slangir.ref<f32>
    %x1 = slangir.load %p1 : !slangir.ref<f32>
    %y1 = slangir.intrinsic acosh(%x1) : (f32) -> f32
    slangir.store %y1, %p1 : !slangir.ref<f32>
    %i2 = slangir.constant 2 : si32
    %p2 = slangir.buffer_ref %data[%i2 : si32] : !Data -> !slangir.ref<f32>
    %x2 = slangir.load %p2 : !slangir.ref<f32>
    %y2 = slangir.intrinsic atanh(%x2) : (f32) -> f32
    slangir.store %y2, %p2 : !slangir.ref<f32>
    slangir.return
  }
}
