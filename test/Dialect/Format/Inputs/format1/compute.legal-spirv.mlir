!Base = !slangir.struct<"Base" {id: si32 {offset = 0 : i64}} {explicit_layout}>
!Frame = !slangir.struct<"Frame" {time: f32 {offset = 20 : i64}} {cbuffer, explicit_layout}>
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!int2v = !slangir.vector<si32, 2>
!uint2v = !slangir.vector<ui32, 2>
!uint3v = !slangir.vector<ui32, 3>
!Item = !slangir.struct<"Item" {base: !Base {offset = 0 : i64}, frame: !slangir.matrix<f32, 2, 2> {matrix_stride = 8 : i64, offset = 8 : i64, row_major}, values: !slangir.array<f32, 2> {array_strides = array<i64: 4>, offset = 24 : i64}} {explicit_layout}>
module attributes {slangir.layout = {target = "spirv"}} {
  slangir.global @bias "bias" specialization_constant {decorations = {constant_id = 7 : i64}, value = 2 : si32} : si32
  slangir.global @gl_GlobalInvocationID "gl_GlobalInvocationID" input {decorations = {builtin = "GlobalInvocationId"}} : !uint3v
  slangir.global @entryPointParams.scales "entryPointParams.scales" uniform {decorations = {array_strides = array<i64: 4>, binding = 5 : i64, column_major, set = 0 : i64}} : !slangir.buffer<structured read f32, std430>
  slangir.global @Frame "Frame" uniform {decorations = {binding = 3 : i64, column_major, set = 0 : i64}} : !slangir.buffer<constant read !Frame, std140>
  slangir.global @items "items" uniform {decorations = {array_strides = array<i64: 32>, binding = 0 : i64, column_major, set = 0 : i64}} : !slangir.buffer<structured read !Item, std430>
  slangir.global @pushed "pushed" uniform {decorations = {column_major, push_constant}} : !slangir.buffer<constant read !Base, std430>
  slangir.global @lookup "lookup" uniform {decorations = {binding = 4 : i64, set = 0 : i64}} : !slangir.texture<dim2d read !float4v combined>
  slangir.global @bytes "bytes" uniform {decorations = {aliased, array_strides = array<i64: 4>, binding = 1 : i64, byte_address, column_major, set = 0 : i64}} : !slangir.buffer<structured read_write ui32, std430>
  slangir.global @bytes_0 "bytes" uniform {decorations = {aliased, array_strides = array<i64: 4>, binding = 1 : i64, byte_address, column_major, set = 0 : i64}} : !slangir.buffer<structured read_write f32, std430>
  slangir.global @image "image" uniform {decorations = {binding = 2 : i64, image_format = "rgba8", normalized = "unorm", set = 0 : i64}} : !slangir.texture<dim2d read_write !float4v>
  slangir.global @results "results" uniform {decorations = {array_strides = array<i64: 4>, binding = 3 : i64, coherent, column_major, set = 1 : i64}} : !slangir.buffer<structured read_write f32, std430>
  slangir.func @main() attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [], source_name = "main", stage = #slangir.stage<compute>} {
    %0 = slangir.constant 0 : si32
    %1 = slangir.constant 3.0 : f32
    %2 = slangir.constant 0.0 : f32
    %3 = slangir.constant 1.0 : f32
    %4 = slangir.constant 2.0 : f32
    %5 = slangir.constant 6.0 : f32
    %6 = slangir.constant 0 : ui32
    %7 = slangir.constant 1 : ui32
    %8 = slangir.constant 2 : si32
    %9 = slangir.constant zero : !float2v
    %10 = slangir.constant 2 : ui32
    %11 = slangir.global_ref @entryPointParams.scales uniform : !slangir.ref<!slangir.buffer<structured read f32, std430>>
    %12 = slangir.load %11 : !slangir.ref<!slangir.buffer<structured read f32, std430>>
    %13 = slangir.global_ref @gl_GlobalInvocationID input : !slangir.ref<!uint3v>
    %14 = slangir.load %13 : !slangir.ref<!uint3v>
    %15 = slangir.buffer_ref %12[%0 : si32] : !slangir.buffer<structured read f32, std430> -> !slangir.ref<f32>
    %16 = slangir.load %15 : !slangir.ref<f32>
    %17 = slangir.mul %16, %1 : f32
    %18 = slangir.mul %16, %5 : f32
    %19 = slangir.mul %17, %4 : f32
    %20 = slangir.add %18, %19 : f32
    %21 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame, std140>>
    %22 = slangir.load %21 : !slangir.ref<!slangir.buffer<constant read !Frame, std140>>
    %23 = slangir.buffer_ref %22 : !slangir.buffer<constant read !Frame, std140> -> !slangir.ref<!Frame>
    %24 = slangir.access %23[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %25 = slangir.load %24 : !slangir.ref<f32>
    %26 = slangir.global_ref @bias specialization_constant : !slangir.ref<si32>
    %27 = slangir.load %26 : !slangir.ref<si32>
    %28 = slangir.compare eq %27, %8 : si32 -> i1
    %29 = slangir.select %28, %10, %7 : i1, ui32
    %30 = slangir.select %28, %4, %25 : i1, f32
    %31 = slangir.switch %29 : ui32 -> f32
    case [1] {
      %75 = slangir.mul %30, %30 : f32
      slangir.yield %75 : f32
    }
    default {
      %75 = slangir.mul %30, %1 : f32
      %76 = slangir.mul %75, %30 : f32
      slangir.yield %76 : f32
    }
    %32 = slangir.add %20, %31 : f32
    %33 = slangir.add %25, %16 : f32
    %34 = slangir.add %32, %33 : f32
    %35 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item, std430>>
    %36 = slangir.load %35 : !slangir.ref<!slangir.buffer<structured read !Item, std430>>
    %37 = slangir.extract %14[0] : !uint3v -> ui32
    %38 = slangir.buffer_ref %36[%37 : ui32] : !slangir.buffer<structured read !Item, std430> -> !slangir.ref<!Item>
    %39 = slangir.access %38[1] : !slangir.ref<!Item> -> !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %40 = slangir.load %39 : !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %41 = slangir.extract %40[0, 1] : !slangir.matrix<f32, 2, 2> -> f32
    %42 = slangir.access %38[2, 1] : !slangir.ref<!Item> -> !slangir.ref<f32>
    %43 = slangir.load %42 : !slangir.ref<f32>
    %44 = slangir.add %41, %43 : f32
    %45 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base, std430>>
    %46 = slangir.load %45 : !slangir.ref<!slangir.buffer<constant read !Base, std430>>
    %47 = slangir.buffer_ref %46 : !slangir.buffer<constant read !Base, std430> -> !slangir.ref<!Base>
    %48 = slangir.access %47[0] : !slangir.ref<!Base> -> !slangir.ref<si32>
    %49 = slangir.load %48 : !slangir.ref<si32>
    %50 = slangir.cast %49 : si32 to f32
    %51 = slangir.mul %16, %50 : f32
    %52 = slangir.add %44, %51 : f32
    %53 = slangir.add %34, %52 : f32
    %54 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %55 = slangir.load %54 : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %result = slangir.texture_sample %55 coordinate %9 level %2 : (!slangir.texture<dim2d read !float4v combined>, !float2v, f32) -> !float4v
    %56 = slangir.extract %result[0] : !float4v -> f32
    %57 = slangir.add %56, %3 : f32
    %58 = slangir.add %53, %57 : f32
    %59 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<structured read_write ui32, std430>>
    %60 = slangir.load %59 : !slangir.ref<!slangir.buffer<structured read_write ui32, std430>>
    %61 = slangir.buffer_ref %60[%6 : ui32] : !slangir.buffer<structured read_write ui32, std430> -> !slangir.ref<ui32>
    %62 = slangir.atomic add %61, %7 : ui32 in !slangir.ref<ui32>
    %63 = slangir.global_ref @bytes_0 uniform : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %64 = slangir.load %63 : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %65 = slangir.buffer_ref %64[%7 : ui32] : !slangir.buffer<structured read_write f32, std430> -> !slangir.ref<f32>
    %66 = slangir.atomic add %65, %58 : f32 in !slangir.ref<f32>
    %67 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %68 = slangir.load %67 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %69 = slangir.swizzle %14[0, 1] : !uint3v -> !uint2v
    %70 = slangir.splat %58 : f32 to !float4v
    %71 = slangir.cast %69 : !uint2v to !int2v
    slangir.texture_store %68 coordinate %71 value %70 : (!slangir.texture<dim2d read_write !float4v>, !int2v, !float4v) -> ()
    %72 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %73 = slangir.load %72 : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %74 = slangir.buffer_ref %73[%37 : ui32] : !slangir.buffer<structured read_write f32, std430> -> !slangir.ref<f32>
    slangir.store %58, %74 : !slangir.ref<f32>
    slangir.return
  }
}

