!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Base = !slangir.struct<"Base" {id: si32}>
!Frame = !slangir.struct<"Frame" {time: f32 {offset = 20 : i64}} {cbuffer}>
!GlobalParams = !slangir.struct<"GlobalParams" {bias: si32 {constant_id = 7 : i64}}>
!Point = !slangir.struct<"Point" {x: f32 {derivative_member = "x"}, weight: f32}>
!Point_Differential = !slangir.struct<"Point.Differential" {x: f32 {derivative_member = "x"}}>
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!int2v = !slangir.vector<si32, 2>
!uint2v = !slangir.vector<ui32, 2>
!uint3v = !slangir.vector<ui32, 3>
#loc = loc("compute.slang":46:17)
!Item = !slangir.struct<"Item" {base: !Base {base}, frame: !slangir.matrix<f32, 2, 2> {row_major}, values: !slangir.array<f32, 2>}>
!DifferentialPair = !slangir.struct<"DifferentialPair"<!Angle> {p: !Angle {derivative_member = "p"}, d: f32 {derivative_member = "d"}}>
!DifferentialPair1 = !slangir.struct<"DifferentialPair"<!Point> {p: !Point {derivative_member = "p"}, d: !Point_Differential {derivative_member = "d"}}>
module attributes {slangir.layout = {target = "hlsl"}} {
  slangir.global @entryPointParams.scales "entryPointParams.scales" uniform {decorations = {column_major, register_class = "t", register_index = 1 : i64, register_space = 0 : i64}} : !slangir.buffer<structured read f32, scalar>
  slangir.global @Frame "Frame" uniform {decorations = {column_major, register_class = "b", register_index = 1 : i64, register_space = 0 : i64}} : !slangir.buffer<constant read !Frame, d3d_constant>
  slangir.global @globalParams "globalParams" uniform {decorations = {column_major, register_class = "b", register_index = 0 : i64, register_space = 0 : i64}} : !slangir.buffer<constant read !GlobalParams, d3d_constant>
  slangir.global @items "items" uniform {decorations = {column_major, register_class = "t", register_index = 0 : i64, register_space = 0 : i64}} : !slangir.buffer<structured read !Item, scalar>
  slangir.global @pushed "pushed" uniform {decorations = {column_major, register_class = "b", register_index = 2 : i64, register_space = 0 : i64}} : !slangir.buffer<constant read !Base, d3d_constant>
  slangir.global @lookup "lookup" uniform {decorations = {register_class = "t", register_index = 4 : i64, register_space = 0 : i64}} : !slangir.texture<dim2d read !float4v>
  slangir.global @lookup.sampler "lookup.sampler" uniform {decorations = {register_class = "s", register_index = 5 : i64, register_space = 0 : i64}} : !slangir.sampler<>
  slangir.global @bytes "bytes" uniform {decorations = {column_major, register_class = "u", register_index = 0 : i64, register_space = 0 : i64}} : !slangir.buffer<byte_address read_write ui32, scalar>
  slangir.global @image "image" uniform {decorations = {image_format = "rgba8", normalized = "unorm", register_class = "u", register_index = 1 : i64, register_space = 0 : i64}} : !slangir.texture<dim2d read_write !float4v>
  slangir.global @results "results" uniform {decorations = {coherent, column_major, register_class = "u", register_index = 2 : i64, register_space = 1 : i64}} : !slangir.buffer<structured read_write f32, scalar>
  slangir.func @main(%arg0: !uint3v) attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [#slangir.parameter<"id" in no_diff {semantic = "SV_DispatchThreadID", source_location = #loc}>], source_name = "main", stage = #slangir.stage<compute>} {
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
    %12 = slangir.constant 4 : ui32
    %13 = slangir.constant 2 : ui32
    %14 = slangir.constant 2.0 : f32
    %15 = slangir.global_ref @entryPointParams.scales uniform : !slangir.ref<!slangir.buffer<structured read f32, scalar>>
    %16 = slangir.load %15 : !slangir.ref<!slangir.buffer<structured read f32, scalar>>
    %17 = slangir.buffer_ref %16[%2 : si32] : !slangir.buffer<structured read f32, scalar> -> !slangir.ref<f32>
    %18 = slangir.load %17 : !slangir.ref<f32>
    %19 = slangir.construct(%3, %18) : (f32, f32) -> !Point
    %20 = slangir.construct(%19, %4) : (!Point, !Point_Differential) -> !DifferentialPair1
    slangir.store %20, %1 : !slangir.ref<!DifferentialPair1>
    slangir.store %7, %0 : !slangir.ref<!DifferentialPair>
    slangir.call @square.bwd(%1, %0, %6) : (!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair>, f32) -> ()
    %21 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame, d3d_constant>>
    %22 = slangir.load %21 : !slangir.ref<!slangir.buffer<constant read !Frame, d3d_constant>>
    %23 = slangir.buffer_ref %22 : !slangir.buffer<constant read !Frame, d3d_constant> -> !slangir.ref<!Frame>
    %24 = slangir.access %23[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %25 = slangir.load %24 : !slangir.ref<f32>
    %26 = slangir.global_ref @globalParams uniform : !slangir.ref<!slangir.buffer<constant read !GlobalParams, d3d_constant>>
    %27 = slangir.load %26 : !slangir.ref<!slangir.buffer<constant read !GlobalParams, d3d_constant>>
    %28 = slangir.buffer_ref %27 : !slangir.buffer<constant read !GlobalParams, d3d_constant> -> !slangir.ref<!GlobalParams>
    %29 = slangir.access %28[0] : !slangir.ref<!GlobalParams> -> !slangir.ref<si32>
    %30 = slangir.load %29 : !slangir.ref<si32>
    %31 = slangir.compare eq %30, %9 : si32 -> i1
    %32 = slangir.select %31, %13, %8 : i1, ui32
    %33 = slangir.select %31, %14, %25 : i1, f32
    %34 = slangir.access %1[1, 0] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<f32>
    %35 = slangir.load %34 : !slangir.ref<f32>
    %36 = slangir.switch %32 : ui32 -> f32
    case [1] {
      %82 = slangir.mul %33, %33 : f32
      slangir.yield %82 : f32
    }
    default {
      %82 = slangir.mul %33, %3 : f32
      %83 = slangir.mul %82, %33 : f32
      slangir.yield %83 : f32
    }
    %37 = slangir.add %35, %36 : f32
    %38 = slangir.add %25, %18 : f32
    %39 = slangir.add %37, %38 : f32
    %40 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item, scalar>>
    %41 = slangir.load %40 : !slangir.ref<!slangir.buffer<structured read !Item, scalar>>
    %42 = slangir.extract %arg0[0] : !uint3v -> ui32
    %43 = slangir.buffer_ref %41[%42 : ui32] : !slangir.buffer<structured read !Item, scalar> -> !slangir.ref<!Item>
    %44 = slangir.access %43[1] : !slangir.ref<!Item> -> !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %45 = slangir.load %44 : !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %46 = slangir.extract %45[0, 1] : !slangir.matrix<f32, 2, 2> -> f32
    %47 = slangir.access %43[2, 1] : !slangir.ref<!Item> -> !slangir.ref<f32>
    %48 = slangir.load %47 : !slangir.ref<f32>
    %49 = slangir.add %46, %48 : f32
    %50 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base, d3d_constant>>
    %51 = slangir.load %50 : !slangir.ref<!slangir.buffer<constant read !Base, d3d_constant>>
    %52 = slangir.buffer_ref %51 : !slangir.buffer<constant read !Base, d3d_constant> -> !slangir.ref<!Base>
    %53 = slangir.access %52[0] : !slangir.ref<!Base> -> !slangir.ref<si32>
    %54 = slangir.load %53 : !slangir.ref<si32>
    %55 = slangir.cast %54 : si32 to f32
    %56 = slangir.mul %18, %55 : f32
    %57 = slangir.add %49, %56 : f32
    %58 = slangir.add %39, %57 : f32
    %59 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %60 = slangir.load %59 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %61 = slangir.global_ref @lookup.sampler uniform : !slangir.ref<!slangir.sampler<>>
    %62 = slangir.load %61 : !slangir.ref<!slangir.sampler<>>
    %result = slangir.texture_sample %60 sampler %62 coordinate %10 level %5 : (!slangir.texture<dim2d read !float4v>, !slangir.sampler<>, !float2v, f32) -> !float4v
    %63 = slangir.extract %result[0] : !float4v -> f32
    %64 = slangir.add %63, %6 : f32
    %65 = slangir.add %58, %64 : f32
    %66 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32, scalar>>
    %67 = slangir.load %66 : !slangir.ref<!slangir.buffer<byte_address read_write ui32, scalar>>
    %68 = slangir.buffer_ref %67[%11 : ui32] : !slangir.buffer<byte_address read_write ui32, scalar> -> !slangir.ref<ui32>
    %69 = slangir.atomic add %68, %8 : ui32 in !slangir.ref<ui32>
    %70 = slangir.buffer_ref %67[%12 : ui32] : !slangir.buffer<byte_address read_write ui32, scalar> -> !slangir.ref<f32>
    %71 = slangir.buffer_ref %67[%12 : ui32] : !slangir.buffer<byte_address read_write ui32, scalar> -> !slangir.ref<ui32>
    %72 = slangir.load %71 : !slangir.ref<ui32>
    %73 = slangir.loop (%arg1 = %72 : ui32) -> f32 {
      %82 = slangir.bitcast %arg1 : ui32 to f32
      %83 = slangir.add %82, %65 : f32
      %84 = slangir.bitcast %83 : f32 to ui32
      %85 = slangir.atomic compare_exchange %71, %arg1, %84 : ui32, ui32 in !slangir.ref<ui32>
      %86 = slangir.compare eq %85, %arg1 : ui32 -> i1
      slangir.if %86 {
        slangir.break %82 : f32
      }
      slangir.continue %85 : ui32
    }
    %74 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %75 = slangir.load %74 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %76 = slangir.swizzle %arg0[0, 1] : !uint3v -> !uint2v
    %77 = slangir.splat %65 : f32 to !float4v
    %78 = slangir.cast %76 : !uint2v to !int2v
    slangir.texture_store %75 coordinate %78 value %77 : (!slangir.texture<dim2d read_write !float4v>, !int2v, !float4v) -> ()
    %79 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32, scalar>>
    %80 = slangir.load %79 : !slangir.ref<!slangir.buffer<structured read_write f32, scalar>>
    %81 = slangir.buffer_ref %80[%42 : ui32] : !slangir.buffer<structured read_write f32, scalar> -> !slangir.ref<f32>
    slangir.store %65, %81 : !slangir.ref<f32>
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

