!Angle = !slangir.struct<"Angle" {radians: f32} {opaque_derivative}>
!Base = !slangir.struct<"Base" {id: si32}>
!Disc = !slangir.struct<"Disc" {radius: f32}>
!Frame = !slangir.struct<"Frame" {time: f32 {offset = 20 : i64}} {cbuffer}>
!Kind = !slangir.struct<"Kind" {value: si32} {enum}>
!Optional = !slangir.struct<"Optional"<f32> {value: f32 {derivative_member = "value"}, hasValue: i1 {guard}}>
!Point = !slangir.struct<"Point" {x: f32 {derivative_member = "x"}, weight: f32}>
!Point_Differential = !slangir.struct<"Point.Differential" {x: f32 {derivative_member = "x"}}>
!Square = !slangir.struct<"Square" {side: f32}>
!T = !slangir.param<"T">
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!opened_0 = !slangir.param<"opened.0">
!uint2v = !slangir.vector<ui32, 2>
!uint3v = !slangir.vector<ui32, 3>
#T_IDifferentiable = #slangir.param<"T.IDifferentiable">
#T_IFloat = #slangir.param<"T.IFloat">
#each = #slangir.param<"each">
#loc = loc("compute.slang":46:17)
#opened_0_IShape = #slangir.param<"opened.0.IShape">
!Item = !slangir.struct<"Item" {base: !Base {base}, frame: !slangir.matrix<f32, 2, 2> {row_major}, values: !slangir.array<f32, 2>}>
!DifferentialPair = !slangir.struct<"DifferentialPair"<!Angle> {p: !Angle {derivative_member = "p"}, d: f32 {derivative_member = "d"}}>
!DifferentialPair1 = !slangir.struct<"DifferentialPair"<!Point> {p: !Point {derivative_member = "p"}, d: !Point_Differential {derivative_member = "d"}}>
!DifferentialPair2 = !slangir.struct<"DifferentialPair"<!T> {p: !T {derivative_member = "p"}, d: !slangir.assoc<#T_IDifferentiable, "Differential"> {derivative_member = "d"}}>
!Optional1 = !slangir.struct<"Optional"<!T> {value: !T {derivative_member = "value"}, hasValue: i1 {guard}}>
!DifferentialPair3 = !slangir.struct<"DifferentialPair"<!slangir.assoc<#T_IDifferentiable, "Differential">> {p: !slangir.assoc<#T_IDifferentiable, "Differential"> {derivative_member = "p"}, d: !slangir.assoc<#T_IDifferentiable, "Differential"> {derivative_member = "d"}}>
!Optional2 = !slangir.struct<"Optional"<!slangir.assoc<#T_IDifferentiable, "Differential">> {value: !slangir.assoc<#T_IDifferentiable, "Differential"> {derivative_member = "value"}, hasValue: i1 {guard}}>
module {
  slangir.interface @IDifferentiable ["Differential", "dzero", "Differential.IDifferentiable"] {differentiable}
  slangir.interface @IFloat ["toFloat"] {differentiable}
  slangir.interface @IShape ["area"]
  slangir.global @results "results" uniform {decorations = {binding = 3 : i64, coherent, register_class = "u", register_index = 2 : i64, register_space = 1 : i64, set = 1 : i64, user_attributes = [["Range", 0, 1.500000e+00, "m"]]}} : !slangir.buffer<structured read_write f32>
  slangir.global @items "items" uniform : !slangir.buffer<structured read !Item>
  slangir.global @bytes "bytes" uniform : !slangir.buffer<byte_address read_write ui32>
  slangir.global @image "image" uniform {decorations = {image_format = "rgba8", normalized = "unorm"}} : !slangir.texture<dim2d read_write !float4v>
  slangir.global @lookup "lookup" uniform {decorations = {register_class = "t", register_index = 4 : i64, sampler_index = 5 : i64}} : !slangir.texture<dim2d read !float4v combined>
  slangir.global @Frame "Frame" uniform : !slangir.buffer<constant read !Frame>
  slangir.global @pushed "pushed" uniform {decorations = {push_constant}} : !slangir.buffer<constant read !Base>
  slangir.global @bias "bias" specialization_constant {decorations = {constant_id = 7 : i64}, value = 2 : si32} : si32
  slangir.func @main(%arg0: !uint3v, %arg1: !slangir.buffer<structured read f32>) attributes {decorations = {derivative_group = "quad", numthreads = [2, 2, 1], user_attributes = [["Tag", 4]], wave_size = 32 : i64}, parameters = [#slangir.parameter<"id" in no_diff {semantic = "SV_DispatchThreadID", source_location = #loc}>, #slangir.parameter<"scales" in no_diff {plain_type, uniform}>], source_name = "main", stage = #slangir.stage<compute>} {
    slangir.differentiable_type_annotation !DifferentialPair, #slangir.instance<@DifferentialPair.IDifferentiable<!Angle, #slangir.instance<@Angle.IDifferentiable>>>
    slangir.differentiable_type_annotation !DifferentialPair1, #slangir.instance<@DifferentialPair.IDifferentiable<!Point, #slangir.instance<@Point.IDifferentiable>>>
    slangir.differentiable_type_annotation !Angle, #slangir.instance<@Angle.IDifferentiable>
    slangir.differentiable_type_annotation !Point, #slangir.instance<@Point.IDifferentiable>
    %0 = slangir.var : !slangir.ref<!uint3v>
    slangir.store %arg0, %0 : !slangir.ref<!uint3v>
    %1 = slangir.constant 0 : si32
    %2 = slangir.buffer_ref %arg1[%1 : si32] : !slangir.buffer<structured read f32> -> !slangir.ref<f32>
    %3 = slangir.load %2 : !slangir.ref<f32>
    %4 = slangir.var : !slangir.ref<f32>
    slangir.store %3, %4 : !slangir.ref<f32>
    %5 = slangir.constant 3.0 : f32
    %6 = slangir.load %4 : !slangir.ref<f32>
    %7 = slangir.construct(%5, %6) : (f32, f32) -> !Point
    %8 = slangir.specialize @"diffPair(T)"<!Point, #slangir.instance<@Point.IDifferentiable>> : (!Point) -> !DifferentialPair1
    %9 = slangir.call_indirect %8(%7) : (!Point) -> !DifferentialPair1
    %10 = slangir.var : !slangir.ref<!DifferentialPair1>
    slangir.store %9, %10 : !slangir.ref<!DifferentialPair1>
    %11 = slangir.constant 1.0 : f32
    %12 = slangir.construct(%11) : (f32) -> !Angle
    %13 = slangir.specialize @"diffPair(T)"<!Angle, #slangir.instance<@Angle.IDifferentiable>> : (!Angle) -> !DifferentialPair
    %14 = slangir.call_indirect %13(%12) : (!Angle) -> !DifferentialPair
    %15 = slangir.var : !slangir.ref<!DifferentialPair>
    slangir.store %14, %15 : !slangir.ref<!DifferentialPair>
    %16 = slangir.constant 1.0 : f32
    %17 = slangir.specialize @square : (!Point, !Angle) -> f32
    %18 = slangir.backward_differentiate %17 [true, true, true] : ((!Point, !Angle) -> f32) to (!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair>, f32) -> ()
    slangir.call_indirect %18(%10, %15, %16) : (!slangir.ref<!DifferentialPair1>, !slangir.ref<!DifferentialPair>, f32) -> ()
    %19 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %20 = slangir.load %19 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %21 = slangir.buffer_ref %20 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %22 = slangir.access %21[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %23 = slangir.load %22 : !slangir.ref<f32>
    %24 = slangir.construct(%23) : (f32) -> !Square
    %25 = slangir.make_existential %24 [#slangir.instance<@Square.IShape>] : !Square to !slangir.existential<#slangir.instance<@IShape>>
    %26 = slangir.var : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    slangir.store %25, %26 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %27 = slangir.global_ref @bias specialization_constant : !slangir.ref<si32>
    %28 = slangir.load %27 : !slangir.ref<si32>
    %29 = slangir.constant 2 : si32
    %30 = slangir.compare eq %28, %29 : si32 -> i1
    slangir.if %30 {
      %110 = slangir.constant 2.0 : f32
      %111 = slangir.construct(%110) : (f32) -> !Disc
      %112 = slangir.make_existential %111 [#slangir.instance<@Disc.IShape>] : !Disc to !slangir.existential<#slangir.instance<@IShape>>
      slangir.store %112, %26 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
      slangir.yield
    }
    %31 = slangir.access %10[1] : !slangir.ref<!DifferentialPair1> -> !slangir.ref<!Point_Differential>
    %32 = slangir.access %31[0] : !slangir.ref<!Point_Differential> -> !slangir.ref<f32>
    %33 = slangir.load %32 : !slangir.ref<f32>
    %34 = slangir.load %26 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %35 = slangir.open_existential %34 [#opened_0_IShape] : !slangir.existential<#slangir.instance<@IShape>> to !opened_0
    %36 = slangir.lookup_witness #opened_0_IShape, "area" : (!opened_0) -> f32
    %37 = slangir.call_indirect %36(%35) : (!opened_0) -> f32
    %38 = slangir.add %33, %37 : f32
    %39 = slangir.global_ref @Frame uniform : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %40 = slangir.load %39 : !slangir.ref<!slangir.buffer<constant read !Frame>>
    %41 = slangir.buffer_ref %40 : !slangir.buffer<constant read !Frame> -> !slangir.ref<!Frame>
    %42 = slangir.access %41[0] : !slangir.ref<!Frame> -> !slangir.ref<f32>
    %43 = slangir.load %42 : !slangir.ref<f32>
    %44 = slangir.load %4 : !slangir.ref<f32>
    %45 = slangir.construct(%43, %44) : (f32, f32) -> !slangir.pack<f32, f32>
    %46 = slangir.specialize @sum<!slangir.pack<f32, f32>, [#slangir.instance<@float.IFloat>, #slangir.instance<@float.IFloat>]> : (!slangir.pack<f32, f32>) -> f32
    %47 = slangir.call_indirect %46(%45) : (!slangir.pack<f32, f32>) -> f32
    %48 = slangir.add %38, %47 : f32
    %49 = slangir.var : !slangir.ref<f32>
    slangir.store %48, %49 : !slangir.ref<f32>
    %50 = slangir.global_ref @items uniform : !slangir.ref<!slangir.buffer<structured read !Item>>
    %51 = slangir.load %50 : !slangir.ref<!slangir.buffer<structured read !Item>>
    %52 = slangir.access %0[0] : !slangir.ref<!uint3v> -> !slangir.ref<ui32>
    %53 = slangir.load %52 : !slangir.ref<ui32>
    %54 = slangir.buffer_ref %51[%53 : ui32] : !slangir.buffer<structured read !Item> -> !slangir.ref<!Item>
    %55 = slangir.load %54 : !slangir.ref<!Item>
    %56 = slangir.var : !slangir.ref<!Item>
    slangir.store %55, %56 : !slangir.ref<!Item>
    %57 = slangir.access %56[1] : !slangir.ref<!Item> -> !slangir.ref<!slangir.matrix<f32, 2, 2>>
    %58 = slangir.access %57[0] : !slangir.ref<!slangir.matrix<f32, 2, 2>> -> !slangir.ref<!float2v>
    %59 = slangir.access %58[1] : !slangir.ref<!float2v> -> !slangir.ref<f32>
    %60 = slangir.load %59 : !slangir.ref<f32>
    %61 = slangir.access %56[2] : !slangir.ref<!Item> -> !slangir.ref<!slangir.array<f32, 2>>
    %62 = slangir.access %61[1] : !slangir.ref<!slangir.array<f32, 2>> -> !slangir.ref<f32>
    %63 = slangir.load %62 : !slangir.ref<f32>
    %64 = slangir.add %60, %63 : f32
    %65 = slangir.load %4 : !slangir.ref<f32>
    %66 = slangir.constant true : i1
    %67 = slangir.construct(%65, %66) : (f32, i1) -> !Optional
    %68 = slangir.global_ref @pushed uniform : !slangir.ref<!slangir.buffer<constant read !Base>>
    %69 = slangir.load %68 : !slangir.ref<!slangir.buffer<constant read !Base>>
    %70 = slangir.buffer_ref %69 : !slangir.buffer<constant read !Base> -> !slangir.ref<!Base>
    %71 = slangir.load %70 : !slangir.ref<!Base>
    %72 = slangir.call @unwrap(%67, %71) : (!Optional, !Base) -> f32
    %73 = slangir.add %64, %72 : f32
    %74 = slangir.load %49 : !slangir.ref<f32>
    %75 = slangir.add %74, %73 : f32
    slangir.store %75, %49 : !slangir.ref<f32>
    %76 = slangir.constant 1 : si32
    %77 = slangir.specialize @first<!Kind> : (si32) -> si32
    %78 = slangir.call_indirect %77(%76) : (si32) -> si32
    %79 = slangir.cast %78 : si32 to f32
    %80 = slangir.global_ref @lookup uniform : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %81 = slangir.load %80 : !slangir.ref<!slangir.texture<dim2d read !float4v combined>>
    %82 = slangir.constant 0.0 : f32
    %83 = slangir.splat %82 : f32 to !float2v
    %84 = slangir.constant 0.0 : f32
    %result = slangir.texture_sample %81 coordinate %83 level %84 : (!slangir.texture<dim2d read !float4v combined>, !float2v, f32) -> !float4v
    %85 = slangir.extract %result[0] : !float4v -> f32
    %86 = slangir.add %79, %85 : f32
    %87 = slangir.load %49 : !slangir.ref<f32>
    %88 = slangir.add %87, %86 : f32
    slangir.store %88, %49 : !slangir.ref<f32>
    %89 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %90 = slangir.load %89 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %91 = slangir.constant 0 : ui32
    %92 = slangir.constant 1 : ui32
    slangir.call @"RWByteAddressBuffer.InterlockedAdd(uint, uint)"(%90, %91, %92) : (!slangir.buffer<byte_address read_write ui32>, ui32, ui32) -> ()
    %93 = slangir.global_ref @bytes uniform : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %94 = slangir.load %93 : !slangir.ref<!slangir.buffer<byte_address read_write ui32>>
    %95 = slangir.constant 4 : ui32
    %96 = slangir.load %49 : !slangir.ref<f32>
    slangir.call @"RWByteAddressBuffer.InterlockedAddF32(uint, float)"(%94, %95, %96) : (!slangir.buffer<byte_address read_write ui32>, ui32, f32) -> ()
    %97 = slangir.global_ref @image uniform : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %98 = slangir.load %97 : !slangir.ref<!slangir.texture<dim2d read_write !float4v>>
    %99 = slangir.load %0 : !slangir.ref<!uint3v>
    %100 = slangir.swizzle %99[0, 1] : !uint3v -> !uint2v
    %101 = slangir.texel_ref %98 coordinate %100 : (!slangir.texture<dim2d read_write !float4v>, !uint2v) -> !slangir.ref<!float4v>
    %102 = slangir.load %49 : !slangir.ref<f32>
    %103 = slangir.splat %102 : f32 to !float4v
    slangir.store %103, %101 : !slangir.ref<!float4v>
    %104 = slangir.global_ref @results uniform : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %105 = slangir.load %104 : !slangir.ref<!slangir.buffer<structured read_write f32>>
    %106 = slangir.access %0[0] : !slangir.ref<!uint3v> -> !slangir.ref<ui32>
    %107 = slangir.load %106 : !slangir.ref<ui32>
    %108 = slangir.buffer_ref %105[%107 : ui32] : !slangir.buffer<structured read_write f32> -> !slangir.ref<f32>
    %109 = slangir.load %49 : !slangir.ref<f32>
    slangir.store %109, %108 : !slangir.ref<f32>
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
  slangir.func @twice(%arg0: f32) -> f32 attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"x" in>], source_name = "twice"} {
    %0 = slangir.constant 2.0 : f32
    %1 = slangir.mul %0, %arg0 : f32
    slangir.return %1 : f32
  }
  slangir.func @square(%arg0: !Point, %arg1: !Angle) -> f32 attributes {differentiability = #slangir.differentiability<both>, parameters = [#slangir.parameter<"p" in>, #slangir.parameter<"a" in>], source_name = "square"} {
    slangir.differentiable_type_annotation !Angle, #slangir.instance<@Angle.IDifferentiable>
    slangir.differentiable_type_annotation !Point, #slangir.instance<@Point.IDifferentiable>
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
    slangir.differentiable_type_annotation !Optional, #slangir.instance<@Optional.IDifferentiable<f32, #slangir.instance<@float.IDifferentiable>>>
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
  slangir.generic @first<!T> {
    slangir.func (%arg0: !T) -> !T attributes {parameters = [#slangir.parameter<"value" in no_diff {plain_type}>], source_name = "first"} {
      slangir.return %arg0 : !T
    }
  }
  slangir.generic @sum<!T, #T_IFloat> {
    slangir.func (%arg0: !T) -> f32 attributes {parameters = [#slangir.parameter<"values" in>], source_name = "sum"} {
      %0 = slangir.var : !slangir.ref<!T>
      slangir.store %arg0, %0 : !slangir.ref<!T>
      %1 = slangir.constant 0.0 : f32
      %2 = slangir.var : !slangir.ref<f32>
      slangir.store %1, %2 : !slangir.ref<f32>
      %3 = slangir.expand "each" in (#slangir.apply<"count"<!T>>) -> !slangir.computed<#slangir.apply<"expand"<"each", #slangir.apply<"count"<!T>>, f32>>> {
        %5 = slangir.generic_value(#each) : si32
        %6 = slangir.access %0[%5 : si32] : !slangir.ref<!T> -> !slangir.ref<!slangir.computed<#slangir.apply<"each"<!T, #each>>>>
        %7 = slangir.load %6 : !slangir.ref<!slangir.computed<#slangir.apply<"each"<!T, #each>>>>
        %8 = slangir.lookup_witness #slangir.apply<"each"<#T_IFloat, #each>>, "toFloat" : (!slangir.computed<#slangir.apply<"each"<!T, #each>>>) -> f32
        %9 = slangir.call_indirect %8(%7) : (!slangir.computed<#slangir.apply<"each"<!T, #each>>>) -> f32
        %10 = slangir.load %2 : !slangir.ref<f32>
        %11 = slangir.add %10, %9 : f32
        slangir.store %11, %2 : !slangir.ref<f32>
        slangir.yield %11 : f32
      }
      %4 = slangir.load %2 : !slangir.ref<f32>
      slangir.return %4 : f32
    }
  }
  slangir.generic @"diffPair(T)"<!T, #T_IDifferentiable> {
    slangir.func (%arg0: !T) -> !DifferentialPair2 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"primal" in>], source_name = "diffPair"} {
      slangir.differentiable_type_annotation !slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">
      slangir.differentiable_type_annotation !DifferentialPair2, #slangir.instance<@DifferentialPair.IDifferentiable<!T, #T_IDifferentiable>>
      slangir.differentiable_type_annotation !T, #T_IDifferentiable
      %0 = slangir.lookup_witness #T_IDifferentiable, "dzero" : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %1 = slangir.call_indirect %0() : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %2 = slangir.construct(%arg0, %1) : (!T, !slangir.assoc<#T_IDifferentiable, "Differential">) -> !DifferentialPair2
      slangir.return %2 : !DifferentialPair2
    }
  }
  slangir.witness_table @Point.IDifferentiable : !Point is <@IDifferentiable> {Differential = !Point_Differential, Differential.IDifferentiable = #slangir.instance<@Point.Differential.IDifferentiable>, dzero = #slangir.instance<@Point.dzero>} attributes {fieldwise}
  slangir.witness_table @Angle.IDifferentiable : !Angle is <@IDifferentiable> {Differential = f32, Differential.IDifferentiable = #slangir.instance<@float.IDifferentiable>, dadd = #slangir.instance<@Angle.dadd>, dzero = #slangir.instance<@Angle.dzero>}
  slangir.generic @DifferentialPair.IDifferentiable<!T, #T_IDifferentiable> {
    slangir.witness_table : !DifferentialPair2 is <@IDifferentiable> {Differential = !DifferentialPair3, Differential.IDifferentiable = #slangir.instance<@DifferentialPair.IDifferentiable<!slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">>>, dzero = #slangir.instance<@DifferentialPair.dzero<!T, #T_IDifferentiable>>, field.d = #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">, field.p = #T_IDifferentiable} attributes {fieldwise}
  }
  slangir.witness_table @Square.IShape : !Square is <@IShape> {area = #slangir.instance<@Square.area>}
  slangir.witness_table @Disc.IShape : !Disc is <@IShape> {area = #slangir.instance<@Disc.area>}
  slangir.witness_table @float.IFloat : f32 is <@IFloat> {toFloat = #slangir.instance<@float.toFloat>}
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
  slangir.generic @Optional.IDifferentiable<!T, #T_IDifferentiable> {
    slangir.witness_table : !Optional1 is <@IDifferentiable> {Differential = !Optional2, Differential.IDifferentiable = #slangir.instance<@Optional.IDifferentiable<!slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">>>, dzero = #slangir.instance<@Optional.dzero<!T, #T_IDifferentiable>>, field.value = #T_IDifferentiable} attributes {fieldwise}
  }
  slangir.witness_table @float.IDifferentiable : f32 is <@IDifferentiable> {Differential = f32, Differential.IDifferentiable = #slangir.instance<@float.IDifferentiable>, dzero = #slangir.instance<@float.dzero>} attributes {fieldwise}
  slangir.func @Point.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.dzero"} {
    slangir.differentiable_type_annotation !Point_Differential, #slangir.instance<@Point.Differential.IDifferentiable>
    %0 = slangir.call @Point.Differential.dzero() : () -> !Point_Differential
    slangir.return %0 : !Point_Differential
  }
  slangir.witness_table @Point.Differential.IDifferentiable : !Point_Differential is <@IDifferentiable> {Differential = !Point_Differential, Differential.IDifferentiable = #slangir.instance<@Point.Differential.IDifferentiable>, dzero = #slangir.instance<@Point.Differential.dzero>} attributes {fieldwise}
  slangir.generic @DifferentialPair.dzero<!T, #T_IDifferentiable> {
    slangir.func () -> !DifferentialPair3 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [], source_name = "DifferentialPair.dzero"} {
      slangir.differentiable_type_annotation !DifferentialPair3, #slangir.instance<@DifferentialPair.IDifferentiable<!slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">>>
      slangir.differentiable_type_annotation !slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">
      %0 = slangir.lookup_witness #T_IDifferentiable, "dzero" : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %1 = slangir.call_indirect %0() : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %2 = slangir.lookup_witness #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">, "dzero" : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %3 = slangir.call_indirect %2() : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %4 = slangir.construct(%1, %3) : (!slangir.assoc<#T_IDifferentiable, "Differential">, !slangir.assoc<#T_IDifferentiable, "Differential">) -> !DifferentialPair3
      slangir.return %4 : !DifferentialPair3
    }
  }
  slangir.func @float.toFloat(%arg0: f32) -> f32 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in>], source_name = "float.toFloat"} {
    slangir.return %arg0 : f32
  }
  slangir.generic @Optional.dzero<!T, #T_IDifferentiable> {
    slangir.func () -> !Optional2 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [], source_name = "Optional.dzero"} {
      slangir.differentiable_type_annotation !slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">
      slangir.differentiable_type_annotation !Optional2, #slangir.instance<@Optional.IDifferentiable<!slangir.assoc<#T_IDifferentiable, "Differential">, #slangir.lookup<#T_IDifferentiable, "Differential.IDifferentiable">>>
      %0 = slangir.lookup_witness #T_IDifferentiable, "dzero" : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %1 = slangir.call_indirect %0() : () -> !slangir.assoc<#T_IDifferentiable, "Differential">
      %2 = slangir.constant false : i1
      %3 = slangir.construct(%1, %2) : (!slangir.assoc<#T_IDifferentiable, "Differential">, i1) -> !Optional2
      slangir.return %3 : !Optional2
    }
  }
  slangir.func @float.dzero() -> f32 attributes {differentiability = #slangir.differentiability<both>, inlining = #slangir.inlining<always>, parameters = [], source_name = "float.dzero"} {
    %0 = slangir.constant 0.0 : f32
    slangir.return %0 : f32
  }
  slangir.func @Point.Differential.dzero() -> !Point_Differential attributes {differentiability = #slangir.differentiability<both>, parameters = [], source_name = "Point.Differential.dzero"} {
    slangir.differentiable_type_annotation !Point_Differential, #slangir.instance<@Point.Differential.IDifferentiable>
    %0 = slangir.constant zero : !Point_Differential
    %1 = slangir.var : !slangir.ref<!Point_Differential>
    slangir.store %0, %1 : !slangir.ref<!Point_Differential>
    %2 = slangir.access %1[0] : !slangir.ref<!Point_Differential> -> !slangir.ref<f32>
    %3 = slangir.constant 0.0 : f32
    slangir.store %3, %2 : !slangir.ref<f32>
    %4 = slangir.load %1 : !slangir.ref<!Point_Differential>
    slangir.return %4 : !Point_Differential
  }
}
