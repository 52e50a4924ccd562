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
  slangir.func @main(%arg0: !uint3v, %arg1: !slangir.buffer<structured read f32>) attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [#slangir.parameter<"id" in no_diff {semantic = "SV_DispatchThreadID", source_location = #loc}>, #slangir.parameter<"scales" in no_diff {plain_type, uniform}>], source_name = "main", stage = #slangir.stage<compute>, value_form} {
    %0 = slangir.constant 0 : si32
    %1 = slangir.buffer_ref %arg1[%0 : si32] : !slangir.buffer<structured read f32> -> !slangir.ref<f32>
    %2 = slangir.load %1 : !slangir.ref<f32>
    %3 = slangir.constant 3.0 : f32
    %4 = slangir.construct(%3, %2) : (f32, f32) -> !Point
    %5 = slangir.call @"diffPair(T)<Point>"(%4) : (!Point) -> !DifferentialPair1
    %6 = slangir.constant 1.0 : f32
    %7 = slangir.construct(%6) : (f32) -> !Angle
    %8 = slangir.call @"diffPair(T)<Angle>"(%7) : (!Angle) -> !DifferentialPair2
    %9 = slangir.constant 1.0 : f32
    %10:2 = slangir.call @square.bwd(%5, %8, %9) : (!DifferentialPair1, !DifferentialPair2, f32) -> (!DifferentialPair1, !DifferentialPair2)
    %11 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %12 = slangir.load %11 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %13 = slangir.buffer_ref %12 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %14 = slangir.access %13[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %15 = slangir.load %14 : !slangir.ref<f32>
    %16 = slangir.construct(%15) : (f32) -> !Square
    %17 = slangir.extract %16[0] : !Square -> f32
    %18 = slangir.constant 1 : ui32
    %19 = slangir.construct(%18, %17) : (ui32, f32) -> !IShape
    %20 = slangir.global_ref @bias specialization_constant : !slangir.ref<si32>
    %21 = slangir.load %20 : !slangir.ref<si32>
    %22 = slangir.constant 2 : si32
    %23 = slangir.compare eq %21, %22 : si32 -> i1
    %24 = slangir.if %23 -> !IShape {
      %81 = slangir.constant 2.0 : f32
      %82 = slangir.construct(%81) : (f32) -> !Disc
      %83 = slangir.extract %82[0] : !Disc -> f32
      %84 = slangir.constant 2 : ui32
      %85 = slangir.construct(%84, %83) : (ui32, f32) -> !IShape
      slangir.yield %85 : !IShape
    } else {
      slangir.yield %19 : !IShape
    }
    %25 = slangir.extract %10#0[1, 0] : !DifferentialPair1 -> f32
    %26 = slangir.extract %24[0] : !IShape -> ui32
    %27 = slangir.switch %26 : ui32 -> f32
    case [1] {
      %81 = slangir.extract %24[1] : !IShape -> f32
      %82 = slangir.construct(%81) : (f32) -> !Square
      %83 = slangir.call @Square.area(%82) : (!Square) -> f32
      slangir.yield %83 : f32
    }
    default {
      %81 = slangir.extract %24[1] : !IShape -> f32
      %82 = slangir.construct(%81) : (f32) -> !Disc
      %83 = slangir.call @Disc.area(%82) : (!Disc) -> f32
      slangir.yield %83 : f32
    }
    %28 = slangir.add %25, %27 : f32
    %29 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %30 = slangir.load %29 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %31 = slangir.buffer_ref %30 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %32 = slangir.access %31[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %33 = slangir.load %32 : !slangir.ref<f32>
    %34 = slangir.construct(%33, %2) : (f32, f32) -> !Pack
    %35 = slangir.call @"sum<float, float>"(%34) : (!Pack) -> f32
    %36 = slangir.add %28, %35 : f32
    %37 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item>>
    %38 = slangir.load %37 : !slangir.ref<!slangir.buffer<structured read !Item>>
    %39 = slangir.extract %arg0[0] : !uint3v -> ui32
    %40 = slangir.buffer_ref %38[%39 : ui32] : !slangir.buffer<structured read !Item> -> !slangir.ref<!Item>
    %41 = slangir.load %40 : !slangir.ref<!Item>
    %42 = slangir.extract %41[1, 0, 1] : !Item -> f32
    %43 = slangir.extract %41[2, 1] : !Item -> f32
    %44 = slangir.add %42, %43 : f32
    %45 = slangir.constant true : i1
    %46 = slangir.construct(%2, %45) : (f32, i1) -> !Optional
    %47 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base>>
    %48 = slangir.load %47 : !slangir.ref<!slangir.buffer<constant read !Base>>
    %49 = slangir.buffer_ref %48 : !slangir.buffer<constant read !Base> -> !slangir.ref<!Base>
    %50 = slangir.load %49 : !slangir.ref<!Base>
    %51 = slangir.call @unwrap(%46, %50) : (!Optional, !Base) -> f32
    %52 = slangir.add %44, %51 : f32
    %53 = slangir.add %36, %52 : f32
    %54 = slangir.constant 1 : si32
    %55 = slangir.call @"first<Kind>"(%54) : (si32) -> si32
    %56 = slangir.cast %55 : si32 to f32
    %57 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %58 = slangir.load %57 : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %59 = slangir.constant 0.0 : f32
    %60 = slangir.splat %59 : f32 to !float2v
    %61 = slangir.constant 0.0 : f32
    %result = slangir.texture_sample %58 coordinate %60 level %61 : (!slangir.texture<dim2d read !float4v combined>, !float2v, f32) -> !float4v
    %62 = slangir.extract %result[0] : !float4v -> f32
    %63 = slangir.add %56, %62 : f32
    %64 = slangir.add %53, %63 : f32
    %65 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %66 = slangir.load %65 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %67 = slangir.constant 0 : ui32
    %68 = slangir.constant 1 : ui32
    slangir.call @"RWByteAddressBuffer.InterlockedAdd(uint, uint)"(%66, %67, %68) : (!slangir.buffer<byte_address read_write ui32>, ui32, ui32) -> ()
    %69 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %70 = slangir.load %69 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %71 = slangir.constant 4 : ui32
    slangir.call @"RWByteAddressBuffer.InterlockedAddF32(uint, float)"(%70, %71, %64) : (!slangir.buffer<byte_address read_write ui32>, ui32, f32) -> ()
    %72 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %73 = slangir.load %72 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %74 = slangir.swizzle %arg0[0, 1] : !uint3v -> !uint2v
    %75 = slangir.texel_ref %73 coordinate %74 : (!slangir.texture<dim2d read_write !float4v>, !uint2v) -> !slangir.ref<!float4v>
    %76 = slangir.splat %64 : f32 to !float4v
    slangir.store %76, %75 : !slangir.ref<!float4v>
    %77 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %78 = slangir.load %77 : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %79 = slangir.extract %arg0[0] : !uint3v -> ui32
    %80 = slangir.buffer_ref %78[%79 : ui32] : !slangir.buffer<structured read_write f32> -> !slangir.ref<f32>
    slangir.store %64, %80 : !slangir.ref<f32>
    slangir.return
  }
  slangir.func @Angle.dzero() -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Angle.dzero", value_form} {
    %0 = slangir.constant 0.0 : f32
    slangir.return %0 : f32
  }
  slangir.func @Angle.dadd(%arg0: f32, %arg1: f32) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"a" in>, #slangir.parameter<"b" in>], source_name = "Angle.dadd", value_form} {
    %0 = slangir.add %arg0, %arg1 : f32
    slangir.return %0 : f32
  }
  slangir.func @Square.area(%arg0: !Square) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Square.area", value_form} {
    %0 = slangir.extract %arg0[0] : !Square -> f32
    %1 = slangir.extract %arg0[0] : !Square -> f32
    %2 = slangir.mul %0, %1 : f32
    slangir.return %2 : f32
  }
  slangir.func @Disc.area(%arg0: !Disc) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Disc.area", value_form} {
    %0 = slangir.constant 3.0 : f32
    %1 = slangir.extract %arg0[0] : !Disc -> f32
    %2 = slangir.mul %0, %1 : f32
    %3 = slangir.extract %arg0[0] : !Disc -> f32
    %4 = slangir.mul %2, %3 : f32
    slangir.return %4 : f32
  }
  slangir.func @square(%arg0: !Point, %arg1: !Angle) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"p" in>, #slangir.parameter<"a" in>], source_name = "square", value_form} {
    %0 = slangir.constant 2.0 : f32
    %1 = slangir.extract %arg0[0] : !Point -> f32
    %2 = slangir.mul %1, %0 : f32
    %3 = slangir.mul %2, %1 : f32
    %4 = slangir.extract %arg0[1] : !Point -> f32
    %5 = slangir.detach %4 : f32
    %6 = slangir.mul %3, %5 : f32
    %7 = slangir.extract %arg1[0] : !Angle -> f32
    %8 = slangir.detach %7 : f32
    %9 = slangir.add %6, %8 : f32
    slangir.return %9 : f32
  }
  slangir.func @unwrap(%arg0: !Optional, %arg1: !Base) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"x" in>, #slangir.parameter<"plain" in no_diff {plain_type}>], source_name = "unwrap", value_form} {
    %0 = slangir.extract %arg0[0] : !Optional -> f32
    %1 = slangir.extract %arg1[0] : !Base -> si32
    %2 = slangir.cast %1 : si32 to f32
    %3 = slangir.mul %0, %2 : f32
    slangir.return %3 : f32
  }
  slangir.func @"first<Kind>"(%arg0: si32) -> si32 attributes {parameters = [#slangir.parameter<"value" in no_diff {plain_type}>], source_name = "first", value_form} {
    slangir.return %arg0 : si32
  }
  slangir.func @"sum<float, float>"(%arg0: !Pack) -> f32 attributes {parameters = [#slangir.parameter<"values" in>], source_name = "sum", value_form} {
    %0 = slangir.constant 0.0 : f32
    %1 = slangir.constant 0 : si32
    %2 = slangir.extract %arg0[0] : !Pack -> f32
    %3 = slangir.call @float.toFloat(%2) : (f32) -> f32
    %4 = slangir.add %0, %3 : f32
    %5 = slangir.constant 1 : si32
    %6 = slangir.extract %arg0[1] : !Pack -> f32
    %7 = slangir.call @float.toFloat(%6) : (f32) -> f32
    %8 = slangir.add %4, %7 : f32
    %9 = slangir.construct(%4, %8) : (f32, f32) -> !Pack
    slangir.return %8 : f32
  }
  slangir.func @"diffPair(T)<Point>"(%arg0: !Point) -> !DifferentialPair1 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"primal" in>], source_name = "diffPair", value_form} {
    %0 = slangir.call @Point.dzero() : () -> !Point_Differential
    %1 = slangir.construct(%arg0, %0) : (!Point, !Point_Differential) -> !DifferentialPair1
    slangir.return %1 : !DifferentialPair1
  }
  slangir.func @"diffPair(T)<Angle>"(%arg0: !Angle) -> !DifferentialPair2 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"primal" in>], source_name = "diffPair", value_form} {
    %0 = slangir.call @Angle.dzero() : () -> f32
    %1 = slangir.construct(%arg0, %0) : (!Angle, f32) -> !DifferentialPair2
    slangir.return %1 : !DifferentialPair2
  }
  slangir.func @"RWByteAddressBuffer.InterlockedAdd(uint, uint)"(%arg0: !slangir.buffer<byte_address read_write ui32>, %arg1: ui32, %arg2: ui32) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"offset" in no_diff>, #slangir.parameter<"value" in no_diff>], source_name = "RWByteAddressBuffer.InterlockedAdd", value_form} {
    %0 = slangir.buffer_ref %arg0[%arg1 : ui32] : !slangir.buffer<byte_address read_write ui32> -> !slangir.ref<ui32>
    %1 = slangir.atomic add %0, %arg2 : ui32 in !slangir.ref<ui32>
    slangir.return
  }
  slangir.func @"RWByteAddressBuffer.InterlockedAddF32(uint, float)"(%arg0: !slangir.buffer<byte_address read_write ui32>, %arg1: ui32, %arg2: f32) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"offset" in no_diff>, #slangir.parameter<"value" in>], source_name = "RWByteAddressBuffer.InterlockedAddF32", value_form} {
    %0 = slangir.buffer_ref %arg0[%arg1 : ui32] : !slangir.buffer<byte_address read_write ui32> -> !slangir.ref<f32>
    %1 = slangir.atomic add %0, %arg2 : f32 in !slangir.ref<f32>
    slangir.return
  }
  slangir.func @Point.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.dzero", value_form} {
    %0 = slangir.call @Point.Differential.dzero() : () -> !Point_Differential
    slangir.return %0 : !Point_Differential
  }
  slangir.func @float.toFloat(%arg0: f32) -> f32 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in>], source_name = "float.toFloat", value_form} {
    slangir.return %arg0 : f32
  }
  slangir.func @Point.Differential.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.Differential.dzero", value_form} {
    %0 = slangir.constant zero : !Point_Differential
    %1 = slangir.constant 0.0 : f32
    %2 = slangir.insert %1, %0[0] : f32 into !Point_Differential
    slangir.return %2 : !Point_Differential
  }
  slangir.func @square.bwd(%arg0: !DifferentialPair1, %arg1: !DifferentialPair2, %arg2: f32) -> (!DifferentialPair1, !DifferentialPair2) attributes {derivative = #slangir.derivative<backward @square [true, true, true]>, differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"p" inout>, #slangir.parameter<"a" inout>, #slangir.parameter<"d_result" in>], source_name = "square_bwd", value_form} {
    %0 = slangir.extract %arg0[0] : !DifferentialPair1 -> !Point
    %1 = slangir.extract %arg1[0] : !DifferentialPair2 -> !Angle
    %2 = slangir.constant 2.0 : f32
    %3 = slangir.extract %0[0] : !Point -> f32
    %4 = slangir.mul %3, %2 : f32
    %5 = slangir.extract %0[1] : !Point -> f32
    %6 = slangir.detach %5 : f32
    %7 = slangir.constant 0 : ui32
    %8 = slangir.mul %arg2, %6 : f32
    %9 = slangir.mul %8, %3 : f32
    %10 = slangir.mul %8, %4 : f32
    %11 = slangir.mul %9, %2 : f32
    %12 = slangir.add %10, %11 : f32
    %13 = slangir.constant zero : !Point
    %14 = slangir.insert %12, %13[0] : f32 into !Point
    %15 = slangir.constant zero : !Point_Differential
    %16 = slangir.extract %14[0] : !Point -> f32
    %17 = slangir.insert %16, %15[0] : f32 into !Point_Differential
    %18 = slangir.construct(%0, %17) : (!Point, !Point_Differential) -> !DifferentialPair1
    %19 = slangir.call @Angle.dzero() : () -> f32
    %20 = slangir.construct(%1, %19) : (!Angle, f32) -> !DifferentialPair2
    slangir.return %18, %20 : !DifferentialPair1, !DifferentialPair2
  }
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

