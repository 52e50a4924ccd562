!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Base = !slangir.struct<"Base" {id: si32}>
!Frame = !slangir.struct<"Frame" {time: f32 {offset = 20 : i64}} {cbuffer}>
!Point = !slangir.struct<"Point" {x: f32 {derivative_member = "x"}, weight: f32}>
!Point_Differential = !slangir.struct<"Point.Differential" {x: f32 {derivative_member = "x"}}>
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!int2v = !slangir.vector<si32, 2>
!uint2v = !slangir.vector<ui32, 2>
!uint3v = !slangir.vector<ui32, 3>
!DifferentialPair = !slangir.struct<"DifferentialPair"<!Angle> {p: !Angle {derivative_member = "p"}, d: f32 {derivative_member = "d"}}>
!DifferentialPair1 = !slangir.struct<"DifferentialPair"<!Point> {p: !Point {derivative_member = "p"}, d: !Point_Differential {derivative_member = "d"}}>
!Item = !slangir.struct<"Item" {base: !Base {base}, frame: !slangir.array<!float2v, 2> {row_major}, values: !slangir.array<f32, 2>}>
module attributes {slangir.layout = {target = "glsl"}} {
  slangir.global @bias "bias" specialization_constant {decorations = {constant_id = 7 : i64}, value = 2 : si32} : si32
  slangir.global @gl_GlobalInvocationID "gl_GlobalInvocationID" input {decorations = {builtin = "GlobalInvocationId"}} : !uint3v
  slangir.global @entryPointParams.scales "entryPointParams.scales" uniform {decorations = {binding = 5 : i64, column_major, set = 0 : i64}} : !slangir.buffer<structured read f32, std430>
  slangir.global @Frame "Frame" uniform {decorations = {binding = 3 : i64, column_major, set = 0 : i64}} : !slangir.buffer<constant read !Frame, std140>
  slangir.global @items "items" uniform {decorations = {binding = 0 : i64, column_major, set = 0 : i64}} : !slangir.buffer<structured read !Item, std430>
  slangir.global @pushed "pushed" uniform {decorations = {column_major, push_constant}} : !slangir.buffer<constant read !Base, std430>
  slangir.global @lookup "lookup" uniform {decorations = {binding = 4 : i64, set = 0 : i64}} : !slangir.texture<dim2d read !float4v combined>
  slangir.global @bytes "bytes" uniform {decorations = {aliased, binding = 1 : i64, byte_address, column_major, set = 0 : i64}} : !slangir.buffer<structured read_write ui32, std430>
  slangir.global @bytes_0 "bytes" uniform {decorations = {aliased, binding = 1 : i64, byte_address, column_major, set = 0 : i64}} : !slangir.buffer<structured read_write f32, std430>
  slangir.global @image "image" uniform {decorations = {binding = 2 : i64, image_format = "rgba8", normalized = "unorm", set = 0 : i64}} : !slangir.texture<dim2d read_write !float4v>
  slangir.global @results "results" uniform {decorations = {binding = 3 : i64, coherent, column_major, set = 1 : i64}} : !slangir.buffer<structured read_write f32, std430>
  slangir.func @main() attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [], source_name = "main", stage = #slangir.stage<compute>} {
    %0 = slangir.var : !slangir.ref<!DifferentialPair>
    %1 = slangir.var : !slangir.ref<!DifferentialPair1>
    %2 = slangir.constant 0 : si32
    %3 = slangir.constant 3.0 : f32
    %4 = slangir.constant zero : !Point_Differential
    %5 = slangir.constant 0.0 : f32
    %6 = slangir.constant 1.0 : f32
    %7 = slangir.constant [[1.0], 0.0] : !DifferentialPair
    %8 = slangir.constant 1 : ui32
    %9 = slangir.constant 2 : si32
    %10 = slangir.constant zero : !float2v
    %11 = slangir.constant 0 : ui32
    %12 = slangir.constant 2 : ui32
    %13 = slangir.constant 2.0 : f32
    %14 = slangir.global_ref @entryPointParams.scales uniform : !slangir.ref<!slangir.buffer<structured read f32, std430>>
    %15 = slangir.load %14 : !slangir.ref<!slangir.buffer<structured read f32, std430>>
    %16 = slangir.global_ref @gl_GlobalInvocationID input : !slangir.ref<!uint3v>
    %17 = slangir.load %16 : !slangir.ref<!uint3v>
    %18 = slangir.buffer_ref %15[%2 : si32] : !slangir.buffer<structured read f32, std430> -> !slangir.ref<f32>
    %19 = slangir.load %18 : !slangir.ref<f32>
    %20 = slangir.construct(%3, %19) : (f32, f32) -> !Point
    %21 = slangir.construct(%20, %4) : (!Point, !Point_Differential) -> !DifferentialPair1
    slangir.store %21, %1 : !slangir.ref<!DifferentialPair1>
    slangir.store %7, %0 : !slangir.ref<!DifferentialPair>
    slangir.call @square.bwd(%1, %0, %6) : (!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair>, f32) -> ()
    %22 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame, std140>>
    %23 = slangir.load %22 : !slangir.ref<!slangir.buffer<constant read !Frame, std140>>
    %24 = slangir.buffer_ref %23 : !slangir.buffer<constant read !Frame, std140> -> !slangir.ref<!Frame>
    %25 = slangir.access %24[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %26 = slangir.load %25 : !slangir.ref<f32>
    %27 = slangir.global_ref @bias specialization_constant : !slangir.ref<si32>
    %28 = slangir.load %27 : !slangir.ref<si32>
    %29 = slangir.compare eq %28, %9 : si32 -> i1
    %30 = slangir.select %29, %12, %8 : i1, ui32
    %31 = slangir.select %29, %13, %26 : i1, f32
    %32 = slangir.access %1[1, 0] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<f32>
    %33 = slangir.load %32 : !slangir.ref<f32>
    %34 = slangir.switch %30 : ui32 -> f32
    case [1] {
      %78 = slangir.mul %31, %31 : f32
      slangir.yield %78 : f32
    }
    default {
      %78 = slangir.mul %31, %3 : f32
      %79 = slangir.mul %78, %31 : f32
      slangir.yield %79 : f32
    }
    %35 = slangir.add %33, %34 : f32
    %36 = slangir.add %26, %19 : f32
    %37 = slangir.add %35, %36 : f32
    %38 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item, std430>>
    %39 = slangir.load %38 : !slangir.ref<!slangir.buffer<structured read !Item, std430>>
    %40 = slangir.extract %17[0] : !uint3v -> ui32
    %41 = slangir.buffer_ref %39[%40 : ui32] : !slangir.buffer<structured read !Item, std430> -> !slangir.ref<!Item>
    %42 = slangir.access %41[1, 0] : !slangir.ref<!Item> -> !slangir.ref<!float2v>
    %43 = slangir.load %42 : !slangir.ref<!float2v>
    %44 = slangir.extract %43[1] : !float2v -> f32
    %45 = slangir.access %41[2, 1] : !slangir.ref<!Item> -> !slangir.ref<f32>
    %46 = slangir.load %45 : !slangir.ref<f32>
    %47 = slangir.add %44, %46 : f32
    %48 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base, std430>>
    %49 = slangir.load %48 : !slangir.ref<!slangir.buffer<constant read !Base, std430>>
    %50 = slangir.buffer_ref %49 : !slangir.buffer<constant read !Base, std430> -> !slangir.ref<!Base>
    %51 = slangir.access %50[0] : !slangir.ref<!Base> -> !slangir.ref<si32>
    %52 = slangir.load %51 : !slangir.ref<si32>
    %53 = slangir.cast %52 : si32 to f32
    %54 = slangir.mul %19, %53 : f32
    %55 = slangir.add %47, %54 : f32
    %56 = slangir.add %37, %55 : f32
    %57 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %58 = slangir.load %57 : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %result = slangir.texture_sample %58 coordinate %10 level %5 : (!slangir.texture<dim2d read !float4v combined>, !float2v, f32) -> !float4v
    %59 = slangir.extract %result[0] : !float4v -> f32
    %60 = slangir.add %59, %6 : f32
    %61 = slangir.add %56, %60 : f32
    %62 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<structured read_write ui32, std430>>
    %63 = slangir.load %62 : !slangir.ref<!slangir.buffer<structured read_write ui32, std430>>
    %64 = slangir.buffer_ref %63[%11 : ui32] : !slangir.buffer<structured read_write ui32, std430> -> !slangir.ref<ui32>
    %65 = slangir.atomic add %64, %8 : ui32 in !slangir.ref<ui32>
    %66 = slangir.global_ref @bytes_0 uniform : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %67 = slangir.load %66 : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %68 = slangir.buffer_ref %67[%8 : ui32] : !slangir.buffer<structured read_write f32, std430> -> !slangir.ref<f32>
    %69 = slangir.atomic add %68, %61 : f32 in !slangir.ref<f32>
    %70 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %71 = slangir.load %70 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %72 = slangir.swizzle %17[0, 1] : !uint3v -> !uint2v
    %73 = slangir.splat %61 : f32 to !float4v
    %74 = slangir.cast %72 : !uint2v to !int2v
    slangir.texture_store %71 coordinate %74 value %73 : (!slangir.texture<dim2d read_write !float4v>, !int2v, !float4v) -> ()
    %75 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %76 = slangir.load %75 : !slangir.ref<!slangir.buffer<structured read_write f32, std430>>
    %77 = slangir.buffer_ref %76[%40 : ui32] : !slangir.buffer<structured read_write f32, std430> -> !slangir.ref<f32>
    slangir.store %61, %77 : !slangir.ref<f32>
    slangir.return
  }
  slangir.func @square.bwd(%arg0: !slangir.ref<!DifferentialPair1>, %arg1: !slangir.ref<!DifferentialPair>, %arg2: f32) attributes {parameters = [#slangir.parameter<"p" inout>, #slangir.parameter<"a" inout>, #slangir.parameter<"d_result" in>], source_name = "square_bwd"} {
    %0 = slangir.constant 2.0 : f32
    %1 = slangir.constant 0.0 : f32
    %2 = slangir.access %arg0[0] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<!Point>
    %3 = slangir.load %2 : !slangir.ref<!Point>
    %4 = slangir.access %arg1[0] : !slangir.ref<!DifferentialPair> -> !slangir.ref<!Angle>
    %5 = slangir.load %4 : !slangir.ref<!Angle>
    %6 = slangir.access %arg0[0, 0] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<f32>
    %7 = slangir.load %6 : !slangir.ref<f32>
    %8 = slangir.mul %7, %0 : f32
    %9 = slangir.access %arg0[0, 1] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<f32>
    %10 = slangir.load %9 : !slangir.ref<f32>
    %11 = slangir.mul %arg2, %10 : f32
    %12 = slangir.mul %11, %7 : f32
    %13 = slangir.mul %11, %8 : f32
    %14 = slangir.mul %12, %0 : f32
    %15 = slangir.add %13, %14 : f32
    %16 = slangir.construct(%15) : (f32) -> !Point_Differential
    %17 = slangir.construct(%3, %16) : (!Point, !Point_Differential) -> !DifferentialPair1
    %18 = slangir.construct(%5, %1) : (!Angle, f32) -> !DifferentialPair
    slangir.store %17, %arg0 : !slangir.ref<!DifferentialPair1>
    slangir.store %18, %arg1 : !slangir.ref<!DifferentialPair>
    slangir.return
  }
}

