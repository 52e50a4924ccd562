!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Base = !slangir.struct<"Base" {id: si32}>
!DifferentialPair = !slangir.struct<"DifferentialPair"<f32> {p: f32 {derivative_member = "p"}, d: f32 {derivative_member = "d"}}>
!Disc = !slangir.struct<"Disc" {radius: f32}>
!Frame = !slangir.struct<"Frame" {time: f32 {offset = 20 : i64}} {cbuffer}>
!IShape = !slangir.struct<"IShape" {tag: ui32, slot0: f32} {tagged_union}>
!Optional = !slangir.struct<"Optional"<f32> {value: f32 {derivative_member = "value"}, hasValue: i1 {guard}}>
!Pack = !slangir.struct<"Pack"<f32, f32> {_0: f32 {derivative_member = "_0"}, _1: f32 {derivative_member = "_1"}} {pack}>
!Point = !slangir.struct<"Point" {x: f32 {derivative_member = "x"}, weight: f32}>
!Point_Differential = !slangir.struct<"Point.Differential" {x: f32 {derivative_member = "x"}}>
!Square = !slangir.struct<"Square" {side: f32}>
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!uint2v = !slangir.vector<ui32, 2>
!uint3v = !slangir.vector<ui32, 3>
#loc = loc("compute.slang":46:17)
!Item = !slangir.struct<"Item" {base: !Base {base}, frame: !slangir.matrix<f32, 2, 2> {row_major}, values: !slangir.array<f32, 2>}>
!DifferentialPair1 = !slangir.struct<"DifferentialPair"<!Point> {p: !Point {derivative_member = "p"}, d: !Point_Differential {derivative_member = "d"}}>
!DifferentialPair2 = !slangir.struct<"DifferentialPair"<!Angle> {p: !Angle {derivative_member = "p"}, d: f32 {derivative_member = "d"}}>
!DifferentialPair3 = !slangir.struct<"DifferentialPair"<!Point_Differential> {p: !Point_Differential {derivative_member = "p"}, d: !Point_Differential {derivative_member = "d"}}>
module {
  slangir.global @results "results" uniform {decorations = {binding = 3 : i64, coherent, register_class = "u", register_index = 2 : i64, register_space = 1 : i64, set = 1 : i64, user_attributes = [["Range", 0, 1.500000e+00, "m"]]}} : !slangir.buffer<structured read_write f32>
  slangir.global @items "items" uniform : !slangir.buffer<structured read !Item>
  slangir.global @bytes "bytes" uniform : !slangir.buffer<byte_address read_write ui32>
  slangir.global @image "image" uniform {decorations = {image_format = "rgba8", normalized = "unorm"}} : !slangir.texture<dim2d read_write !float4v>
  slangir.global @lookup "lookup" uniform {decorations = {register_class = "t", register_index = 4 : i64, sampler_index = 5 : i64}} : !slangir.texture<dim2d read !float4v combined>
  slangir.global @Frame "Frame" uniform : !slangir.buffer<constant read !Frame>
  slangir.global @pushed "pushed" uniform {decorations = {push_constant}} : !slangir.buffer<constant read !Base>
  slangir.global @bias "bias" specialization_constant {decorations = {constant_id = 7 : i64}, value = 2 : si32} : si32
  slangir.func @main(%arg0: !uint3v, %arg1: !slangir.buffer<structured read f32>) attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [#slangir.parameter<"id" in no_diff {semantic = "SV_DispatchThreadID", source_location = #loc}>, #slangir.parameter<"scales" in no_diff {plain_type, uniform}>], source_name = "main", stage = #slangir.stage<compute>} {
    %0 = slangir.var : !slangir.ref<f32>
    %1 = slangir.var : !slangir.ref<!uint3v>
    slangir.store %arg0, %1 : !slangir.ref<!uint3v>
    %2 = slangir.constant 0 : si32
    %3 = slangir.buffer_ref %arg1[%2 : si32] : !slangir.buffer<structured read f32> -> !slangir.ref<f32>
    %4 = slangir.load %3 : !slangir.ref<f32>
    %5 = slangir.var : !slangir.ref<f32>
    slangir.store %4, %5 : !slangir.ref<f32>
    %6 = slangir.constant 3.0 : f32
    %7 = slangir.load %5 : !slangir.ref<f32>
    %8 = slangir.construct(%6, %7) : (f32, f32) -> !Point
    %9 = slangir.call @"diffPair(T)<Point>"(%8) : (!Point) -> !DifferentialPair1
    %10 = slangir.var : !slangir.ref<!DifferentialPair1>
    slangir.store %9, %10 : !slangir.ref<!DifferentialPair1>
    %11 = slangir.constant 1.0 : f32
    %12 = slangir.construct(%11) : (f32) -> !Angle
    %13 = slangir.call @"diffPair(T)<Angle>"(%12) : (!Angle) -> !DifferentialPair2
    %14 = slangir.var : !slangir.ref<!DifferentialPair2>
    slangir.store %13, %14 : !slangir.ref<!DifferentialPair2>
    %15 = slangir.constant 1.0 : f32
    slangir.call @square.bwd(%10, %14, %15) : (!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair2>, f32) -> ()
    %16 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %17 = slangir.load %16 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %18 = slangir.buffer_ref %17 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %19 = slangir.access %18[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %20 = slangir.load %19 : !slangir.ref<f32>
    %21 = slangir.construct(%20) : (f32) -> !Square
    %22 = slangir.var : !slangir.ref<!IShape>
    %23 = slangir.extract %21[0] : !Square -> f32
    %24 = slangir.constant 1 : ui32
    %25 = slangir.construct(%24, %23) : (ui32, f32) -> !IShape
    slangir.store %25, %22 : !slangir.ref<!IShape>
    %26 = slangir.global_ref @bias specialization_constant : !slangir.ref<si32>
    %27 = slangir.load %26 : !slangir.ref<si32>
    %28 = slangir.constant 2 : si32
    %29 = slangir.compare eq %27, %28 : si32 -> i1
    slangir.if %29 {
      %106 = slangir.constant 2.0 : f32
      %107 = slangir.construct(%106) : (f32) -> !Disc
      %108 = slangir.extract %107[0] : !Disc -> f32
      %109 = slangir.constant 2 : ui32
      %110 = slangir.construct(%109, %108) : (ui32, f32) -> !IShape
      slangir.store %110, %22 : !slangir.ref<!IShape>
      slangir.yield
    }
    %30 = slangir.access %10[1] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<!Point_Differential>
    %31 = slangir.access %30[0] : !slangir.ref<!Point_Differential> -> !slangir.ref<f32>
    %32 = slangir.load %31 : !slangir.ref<f32>
    %33 = slangir.load %22 : !slangir.ref<!IShape>
    %34 = slangir.extract %33[0] : !IShape -> ui32
    slangir.switch %34 : ui32
    case [1] {
      %106 = slangir.extract %33[1] : !IShape -> f32
      %107 = slangir.construct(%106) : (f32) -> !Square
      %108 = slangir.call @Square.area(%107) : (!Square) -> f32
      slangir.store %108, %0 : !slangir.ref<f32>
      slangir.yield
    }
    default {
      %106 = slangir.extract %33[1] : !IShape -> f32
      %107 = slangir.construct(%106) : (f32) -> !Disc
      %108 = slangir.call @Disc.area(%107) : (!Disc) -> f32
      slangir.store %108, %0 : !slangir.ref<f32>
      slangir.yield
    }
    %35 = slangir.load %0 : !slangir.ref<f32>
    %36 = slangir.add %32, %35 : f32
    %37 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %38 = slangir.load %37 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %39 = slangir.buffer_ref %38 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %40 = slangir.access %39[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %41 = slangir.load %40 : !slangir.ref<f32>
    %42 = slangir.load %5 : !slangir.ref<f32>
    %43 = slangir.construct(%41, %42) : (f32, f32) -> !Pack
    %44 = slangir.call @"sum<float, float>"(%43) : (!Pack) -> f32
    %45 = slangir.add %36, %44 : f32
    %46 = slangir.var : !slangir.ref<f32>
    slangir.store %45, %46 : !slangir.ref<f32>
    %47 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item>>
    %48 = slangir.load %47 : !slangir.ref<!slangir.buffer<structured read !Item>>
    %49 = slangir.access %1[0] : !slangir.ref<!uint3v> -> !slangir.ref<ui32>
    %50 = slangir.load %49 : !slangir.ref<ui32>
    %51 = slangir.buffer_ref %48[%50 : ui32] : !slangir.buffer<structured read !Item> -> !slangir.ref<!Item>
    %52 = slangir.load %51 : !slangir.ref<!Item>
    %53 = slangir.var : !slangir.ref<!Item>
    slangir.store %52, %53 : !slangir.ref<!Item>
    %54 = slangir.access %53[1] : !slangir.ref<!Item> -> !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %55 = slangir.access %54[0] : !slangir.ref<!slangir.matrix<f32, 2, 2>> -> !slangir.ref<!float2v>
    %56 = slangir.access %55[1] : !slangir.ref<!float2v> -> !slangir.ref<f32>
    %57 = slangir.load %56 : !slangir.ref<f32>
    %58 = slangir.access %53[2] : !slangir.ref<!Item> -> !slangir.ref<!slangir.array<f32, 2>>
    %59 = slangir.access %58[1] : !slangir.ref<!slangir.array<f32, 2>> -> !slangir.ref<f32>
    %60 = slangir.load %59 : !slangir.ref<f32>
    %61 = slangir.add %57, %60 : f32
    %62 = slangir.load %5 : !slangir.ref<f32>
    %63 = slangir.constant true : i1
    %64 = slangir.construct(%62, %63) : (f32, i1) -> !Optional
    %65 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base>>
    %66 = slangir.load %65 : !slangir.ref<!slangir.buffer<constant read !Base>>
    %67 = slangir.buffer_ref %66 : !slangir.buffer<constant read !Base> -> !slangir.ref<!Base>
    %68 = slangir.load %67 : !slangir.ref<!Base>
    %69 = slangir.call @unwrap(%64, %68) : (!Optional, !Base) -> f32
    %70 = slangir.add %61, %69 : f32
    %71 = slangir.load %46 : !slangir.ref<f32>
    %72 = slangir.add %71, %70 : f32
    slangir.store %72, %46 : !slangir.ref<f32>
    %73 = slangir.constant 1 : si32
    %74 = slangir.call @"first<Kind>"(%73) : (si32) -> si32
    %75 = slangir.cast %74 : si32 to f32
    %76 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %77 = slangir.load %76 : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %78 = slangir.constant 0.0 : f32
    %79 = slangir.splat %78 : f32 to !float2v
    %80 = slangir.constant 0.0 : f32
    %result = slangir.texture_sample %77 coordinate %79 level %80 : (!slangir.texture<dim2d read !float4v combined>, !float2v, f32) -> !float4v
    %81 = slangir.extract %result[0] : !float4v -> f32
    %82 = slangir.add %75, %81 : f32
    %83 = slangir.load %46 : !slangir.ref<f32>
    %84 = slangir.add %83, %82 : f32
    slangir.store %84, %46 : !slangir.ref<f32>
    %85 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %86 = slangir.load %85 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %87 = slangir.constant 0 : ui32
    %88 = slangir.constant 1 : ui32
    slangir.call @"RWByteAddressBuffer.InterlockedAdd(uint, uint)"(%86, %87, %88) : (!slangir.buffer<byte_address read_write ui32>, ui32, ui32) -> ()
    %89 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %90 = slangir.load %89 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %91 = slangir.constant 4 : ui32
    %92 = slangir.load %46 : !slangir.ref<f32>
    slangir.call @"RWByteAddressBuffer.InterlockedAddF32(uint, float)"(%90, %91, %92) : (!slangir.buffer<byte_address read_write ui32>, ui32, f32) -> ()
    %93 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %94 = slangir.load %93 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %95 = slangir.load %1 : !slangir.ref<!uint3v>
    %96 = slangir.swizzle %95[0, 1] : !uint3v -> !uint2v
    %97 = slangir.texel_ref %94 coordinate %96 : (!slangir.texture<dim2d read_write !float4v>, !uint2v) -> !slangir.ref<!float4v>
    %98 = slangir.load %46 : !slangir.ref<f32>
    %99 = slangir.splat %98 : f32 to !float4v
    slangir.store %99, %97 : !slangir.ref<!float4v>
    %100 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %101 = slangir.load %100 : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %102 = slangir.access %1[0] : !slangir.ref<!uint3v> -> !slangir.ref<ui32>
    %103 = slangir.load %102 : !slangir.ref<ui32>
    %104 = slangir.buffer_ref %101[%103 : ui32] : !slangir.buffer<structured read_write f32> -> !slangir.ref<f32>
    %105 = slangir.load %46 : !slangir.ref<f32>
    slangir.store %105, %104 : !slangir.ref<f32>
    slangir.return
  }
  slangir.func @Angle.dzero() -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Angle.dzero"} {
    %0 = slangir.constant 0.0 : f32
    slangir.return %0 : f32
  }
  slangir.func @Angle.dadd(%arg0: f32, %arg1: f32) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"a" in>, #slangir.parameter<"b" in>], source_name = "Angle.dadd"} {
    %0 = slangir.add %arg0, %arg1 : f32
    slangir.return %0 : f32
  }
  slangir.func @Square.area(%arg0: !Square) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Square.area"} {
    %0 = slangir.extract %arg0[0] : !Square -> f32
    %1 = slangir.extract %arg0[0] : !Square -> f32
    %2 = slangir.mul %0, %1 : f32
    slangir.return %2 : f32
  }
  slangir.func @Disc.area(%arg0: !Disc) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Disc.area"} {
    %0 = slangir.constant 3.0 : f32
    %1 = slangir.extract %arg0[0] : !Disc -> f32
    %2 = slangir.mul %0, %1 : f32
    %3 = slangir.extract %arg0[0] : !Disc -> f32
    %4 = slangir.mul %2, %3 : f32
    slangir.return %4 : f32
  }
  slangir.func @square(%arg0: !Point, %arg1: !Angle) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"p" in>, #slangir.parameter<"a" in>], source_name = "square"} {
    %0 = slangir.var : !slangir.ref<!Point>
    slangir.store %arg0, %0 : !slangir.ref<!Point>
    %1 = slangir.var : !slangir.ref<!Angle>
    slangir.store %arg1, %1 : !slangir.ref<!Angle>
    %2 = slangir.access %0[0] : !slangir.ref<!Point> -> !slangir.ref<f32>
    %3 = slangir.load %2 : !slangir.ref<f32>
    %4 = slangir.call @twice.differentiable(%3) : (f32) -> f32
    %5 = slangir.access %0[0] : !slangir.ref<!Point> -> !slangir.ref<f32>
    %6 = slangir.load %5 : !slangir.ref<f32>
    %7 = slangir.mul %4, %6 : f32
    %8 = slangir.access %0[1] : !slangir.ref<!Point> -> !slangir.ref<f32>
    %9 = slangir.load %8 : !slangir.ref<f32>
    %10 = slangir.mul %7, %9 : f32
    %11 = slangir.access %1[0] : !slangir.ref<!Angle> -> !slangir.ref<f32>
    %12 = slangir.load %11 : !slangir.ref<f32>
    %13 = slangir.add %10, %12 : f32
    slangir.return %13 : f32
  }
  slangir.func @unwrap(%arg0: !Optional, %arg1: !Base) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"x" in>, #slangir.parameter<"plain" in no_diff {plain_type}>], source_name = "unwrap"} {
    %0 = slangir.var : !slangir.ref<!Optional>
    slangir.store %arg0, %0 : !slangir.ref<!Optional>
    %1 = slangir.var : !slangir.ref<!Base>
    slangir.store %arg1, %1 : !slangir.ref<!Base>
    %2 = slangir.access %0[0] : !slangir.ref<!Optional> -> !slangir.ref<f32>
    %3 = slangir.load %2 : !slangir.ref<f32>
    %4 = slangir.access %1[0] : !slangir.ref<!Base> -> !slangir.ref<si32>
    %5 = slangir.load %4 : !slangir.ref<si32>
    %6 = slangir.cast %5 : si32 to f32
    %7 = slangir.mul %3, %6 : f32
    slangir.return %7 : f32
  }
  slangir.func @"first<Kind>"(%arg0: si32) -> si32 attributes {parameters = [#slangir.parameter<"value" in no_diff {plain_type}>], source_name = "first"} {
    slangir.return %arg0 : si32
  }
  slangir.func @"sum<float, float>"(%arg0: !Pack) -> f32 attributes {parameters = [#slangir.parameter<"values" in>], source_name = "sum"} {
    %0 = slangir.var : !slangir.ref<!Pack>
    slangir.store %arg0, %0 : !slangir.ref<!Pack>
    %1 = slangir.constant 0.0 : f32
    %2 = slangir.var : !slangir.ref<f32>
    slangir.store %1, %2 : !slangir.ref<f32>
    %3 = slangir.constant 0 : si32
    %4 = slangir.access %0[0] : !slangir.ref<!Pack> -> !slangir.ref<f32>
    %5 = slangir.load %4 : !slangir.ref<f32>
    %6 = slangir.call @float.toFloat(%5) : (f32) -> f32
    %7 = slangir.load %2 : !slangir.ref<f32>
    %8 = slangir.add %7, %6 : f32
    slangir.store %8, %2 : !slangir.ref<f32>
    %9 = slangir.constant 1 : si32
    %10 = slangir.access %0[1] : !slangir.ref<!Pack> -> !slangir.ref<f32>
    %11 = slangir.load %10 : !slangir.ref<f32>
    %12 = slangir.call @float.toFloat(%11) : (f32) -> f32
    %13 = slangir.load %2 : !slangir.ref<f32>
    %14 = slangir.add %13, %12 : f32
    slangir.store %14, %2 : !slangir.ref<f32>
    %15 = slangir.construct(%8, %14) : (f32, f32) -> !Pack
    %16 = slangir.load %2 : !slangir.ref<f32>
    slangir.return %16 : f32
  }
  slangir.func @"diffPair(T)<Point>"(%arg0: !Point) -> !DifferentialPair1 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"primal" in>], source_name = "diffPair"} {
    %0 = slangir.call @Point.dzero() : () -> !Point_Differential
    %1 = slangir.construct(%arg0, %0) : (!Point, !Point_Differential) -> !DifferentialPair1
    slangir.return %1 : !DifferentialPair1
  }
  slangir.func @"diffPair(T)<Angle>"(%arg0: !Angle) -> !DifferentialPair2 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"primal" in>], source_name = "diffPair"} {
    %0 = slangir.call @Angle.dzero() : () -> f32
    %1 = slangir.construct(%arg0, %0) : (!Angle, f32) -> !DifferentialPair2
    slangir.return %1 : !DifferentialPair2
  }
  slangir.func @"RWByteAddressBuffer.InterlockedAdd(uint, uint)"(%arg0: !slangir.buffer<byte_address read_write ui32>, %arg1: ui32, %arg2: ui32) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"offset" in no_diff>, #slangir.parameter<"value" in no_diff>], source_name = "RWByteAddressBuffer.InterlockedAdd"} {
    %0 = slangir.buffer_ref %arg0[%arg1 : ui32] : !slangir.buffer<byte_address read_write ui32> -> !slangir.ref<ui32>
    %1 = slangir.atomic add %0, %arg2 : ui32 in !slangir.ref<ui32>
    slangir.return
  }
  slangir.func @"RWByteAddressBuffer.InterlockedAddF32(uint, float)"(%arg0: !slangir.buffer<byte_address read_write ui32>, %arg1: ui32, %arg2: f32) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"offset" in no_diff>, #slangir.parameter<"value" in>], source_name = "RWByteAddressBuffer.InterlockedAddF32"} {
    %0 = slangir.buffer_ref %arg0[%arg1 : ui32] : !slangir.buffer<byte_address read_write ui32> -> !slangir.ref<f32>
    %1 = slangir.atomic add %0, %arg2 : f32 in !slangir.ref<f32>
    slangir.return
  }
  slangir.func @twice.differentiable(%arg0: f32) -> f32 attributes {decorations = {implied_derivative}, differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"x" in>], source_name = "twice"} {
    %0 = slangir.constant 2.0 : f32
    %1 = slangir.mul %0, %arg0 : f32
    slangir.return %1 : f32
  }
  slangir.func @Point.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.dzero"} {
    %0 = slangir.call @Point.Differential.dzero() : () -> !Point_Differential
    slangir.return %0 : !Point_Differential
  }
  slangir.func @float.toFloat(%arg0: f32) -> f32 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in>], source_name = "float.toFloat"} {
    slangir.return %arg0 : f32
  }
  slangir.func @Point.Differential.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.Differential.dzero"} {
    %0 = slangir.constant zero : !Point_Differential
    %1 = slangir.var : !slangir.ref<!Point_Differential>
    slangir.store %0, %1 : !slangir.ref<!Point_Differential>
    %2 = slangir.access %1[0] : !slangir.ref<!Point_Differential> -> !slangir.ref<f32>
    %3 = slangir.constant 0.0 : f32
    slangir.store %3, %2 : !slangir.ref<f32>
    %4 = slangir.load %1 : !slangir.ref<!Point_Differential>
    slangir.return %4 : !Point_Differential
  }
  slangir.func @square.bwd(!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair2>, f32) attributes {derivative = #slangir.derivative<backward @square [true, true, true]>, differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"p" inout>, #slangir.parameter<"a" inout>, #slangir.parameter<"d_result" in>], source_name = "square_bwd"}
  slangir.differentiable_type !DifferentialPair2 to !DifferentialPair
  slangir.differentiable_type !DifferentialPair1 to !DifferentialPair3
  slangir.differentiable_type !Angle to f32 {add = @Angle.dadd, zero = @Angle.dzero}
  slangir.differentiable_type !Point to !Point_Differential
  slangir.differentiable_type !Optional to !Optional
  slangir.differentiable_type !Point_Differential to !Point_Differential
  slangir.differentiable_type !DifferentialPair to !DifferentialPair
  slangir.differentiable_type !DifferentialPair3 to !DifferentialPair3
  slangir.differentiable_type !Pack to !Pack
}

