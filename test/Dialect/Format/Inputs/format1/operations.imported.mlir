!C = !slangir.param<"C">
!DefaultDataLayout = !slangir.struct<"DefaultDataLayout" {}>
!Disc = !slangir.struct<"Disc" {radius: f32}>
!H = !slangir.param<"H">
!L = !slangir.param<"L">
!Square = !slangir.struct<"Square" {side: f32}>
!T = !slangir.param<"T">
!W = !slangir.param<"W">
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!int2v = !slangir.vector<si32, 2>
!int3v = !slangir.vector<si32, 3>
!opened_0 = !slangir.param<"opened.0">
!opened_1 = !slangir.param<"opened.1">
!opened_2 = !slangir.param<"opened.2">
!uint2v = !slangir.vector<ui32, 2>
#C___BuiltinArithmeticType = #slangir.param<"C.__BuiltinArithmeticType">
#H___BuiltinArithmeticType = #slangir.param<"H.__BuiltinArithmeticType">
#L_IBufferDataLayout = #slangir.param<"L.IBufferDataLayout">
#N = #slangir.param<"N">
#T_IArithmeticAtomicable = #slangir.param<"T.IArithmeticAtomicable">
#T_ITexelElement = #slangir.param<"T.ITexelElement">
#T___BuiltinArithmeticType = #slangir.param<"T.__BuiltinArithmeticType">
#W___BuiltinArithmeticType = #slangir.param<"W.__BuiltinArithmeticType">
#format = #slangir.param<"format">
#loc = loc("operations.slang":27:54)
#opened_0_IShape = #slangir.param<"opened.0.IShape">
#opened_1_IShape = #slangir.param<"opened.1.IShape">
#opened_2_IShape = #slangir.param<"opened.2.IShape">
#sampleCount = #slangir.param<"sampleCount">
module attributes {slangir.hashed_strings = {"%d" = 2427263 : i32}} {
  slangir.interface @IArithmeticAtomicable []
  slangir.interface @__BuiltinArithmeticType []
  slangir.interface @ITexelElement []
  slangir.interface @IBufferDataLayout []
  slangir.interface @IShape ["area"]
  slangir.global @shapes "shapes" uniform : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>
  slangir.global @textures "textures" uniform : !slangir.array<!slangir.texture<dim2d read !float4v>, 4>
  slangir.global @nearest "nearest" uniform : !slangir.sampler<>
  slangir.global @counts "counts" uniform : !slangir.texture<dim2d read_write ui32>
  slangir.global @pointer "pointer" uniform : !slangir.pointer<device, f32>
  slangir.func @main(%arg0: si32) -> !float4v attributes {decorations = {}, parameters = [#slangir.parameter<"i" in no_diff {nointerpolation, semantic = "I", source_location = #loc}>], result_decorations = {semantic = "SV_Target"}, source_name = "main", stage = #slangir.stage<fragment>} {
    %0 = slangir.var : !slangir.ref<ui32>
    %1 = slangir.var : !slangir.ref<ui32>
    %2 = slangir.var : !slangir.ref<ui32>
    %3 = slangir.global_ref @shapes uniform : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %4 = slangir.load %3 : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %5 = slangir.specialize @StructuredBuffer.GetDimensions<!slangir.existential<#slangir.instance<@IShape>>, !DefaultDataLayout, #slangir.instance<@DefaultDataLayout.IBufferDataLayout>> : (!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    slangir.call_indirect %5(%4, %0, %1) : (!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    %6 = slangir.global_ref @textures uniform : !slangir.ref<!slangir.array<!slangir.texture<dim2d read !float4v>, 4>>
    %7 = slangir.non_uniform %arg0 : si32
    %8 = slangir.access %6[%7 : si32] : !slangir.ref<!slangir.array<!slangir.texture<dim2d read !float4v>, 4>> -> !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %9 = slangir.load %8 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %10 = slangir.var : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    slangir.store %9, %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %11 = slangir.load %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %12 = slangir.constant 0 : ui32
    %13 = slangir.specialize @"Texture2D.GetDimensions(uint, W, H, C)"<!float4v, 0, 0, #slangir.instance<@vector.ITexelElement<f32, 4, #slangir.instance<@float.__BuiltinArithmeticType>>>, ui32, ui32, ui32, #slangir.instance<@uint.__BuiltinArithmeticType>, #slangir.instance<@uint.__BuiltinArithmeticType>, #slangir.instance<@uint.__BuiltinArithmeticType>> : (!slangir.texture<dim2d read !float4v>, ui32, !slangir.ref<ui32>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    slangir.call_indirect %13(%11, %12, %0, %1, %2) : (!slangir.texture<dim2d read !float4v>, ui32, !slangir.ref<ui32>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    %14 = slangir.global_ref @counts uniform : !slangir.ref<!slangir.texture<dim2d read_write ui32>>
    %15 = slangir.load %14 : !slangir.ref<!slangir.texture<dim2d read_write ui32>>
    %16 = slangir.splat %arg0 : si32 to !int2v
    %17 = slangir.cast %16 : !int2v to !uint2v
    %18 = slangir.texel_ref %15 coordinate %17 : (!slangir.texture<dim2d read_write ui32>, !uint2v) -> !slangir.ref<ui32>
    %19 = slangir.load %0 : !slangir.ref<ui32>
    %20 = slangir.specialize @"InterlockedAdd(T, T)"<ui32, #slangir.instance<@uint.IArithmeticAtomicable>> : (!slangir.ref<ui32>, ui32) -> ()
    slangir.call_indirect %20(%18, %19) : (!slangir.ref<ui32>, ui32) -> ()
    %21 = slangir.constant 0 : ui32
    %22 = slangir.constant 1.0 : f32
    %23 = slangir.create_existential %21, %22 : f32 to !slangir.existential<#slangir.instance<@IShape>>
    %24 = slangir.var : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    slangir.store %23, %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %25 = slangir.load %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %26 = slangir.open_existential %25 [#opened_0_IShape] : !slangir.existential<#slangir.instance<@IShape>> to !opened_0
    %27 = slangir.generic_value(#slangir.apply<"same_type"<!opened_0, !Disc>>) : i1
    slangir.if %27 {
      slangir.discard
      slangir.yield
    }
    %28 = slangir.global_ref @shapes uniform : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %29 = slangir.load %28 : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %30 = slangir.buffer_ref %29[%arg0 : si32] : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>> -> !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %31 = slangir.load %30 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %32 = slangir.open_existential %31 [#opened_1_IShape] : !slangir.existential<#slangir.instance<@IShape>> to !opened_1
    %33 = slangir.lookup_witness #opened_1_IShape, "area" : (!opened_1) -> f32
    %34 = slangir.call_indirect %33(%32) : (!opened_1) -> f32
    %35 = slangir.construct(%34) : (f32) -> !Square
    %36 = slangir.make_existential %35 [#slangir.instance<@Square.IShape>] : !Square to !slangir.existential<#slangir.instance<@IShape>>
    slangir.store %36, %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %37 = slangir.constant 0 : si32
    %38 = slangir.var : !slangir.ref<si32>
    slangir.store %37, %38 : !slangir.ref<si32>
    slangir.loop {
      %85 = slangir.load %38 : !slangir.ref<si32>
      %86 = slangir.compare lt %85, %arg0 : si32 -> i1
      slangir.if %86 {
        slangir.yield
      } else {
        slangir.break
      }
      %87 = slangir.constant 2427263 : ui32
      %88 = slangir.load %38 : !slangir.ref<si32>
      %89 = slangir.construct(%88) : (si32) -> !slangir.pack<si32>
      slangir.printf "%d", %88 : si32
      %90 = slangir.constant 1 : si32
      %91 = slangir.load %38 : !slangir.ref<si32>
      %92 = slangir.add %91, %90 : si32
      slangir.store %92, %38 : !slangir.ref<si32>
      slangir.continue
    }
    %39 = slangir.load %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %40 = slangir.global_ref @nearest uniform : !slangir.ref<!slangir.sampler<>>
    %41 = slangir.load %40 : !slangir.ref<!slangir.sampler<>>
    %42 = slangir.constant 0.0 : f32
    %43 = slangir.splat %42 : f32 to !float2v
    %result = slangir.texture_gather %39 sampler %41 coordinate %43 : (!slangir.texture<dim2d read !float4v>, !slangir.sampler<>, !float2v) -> !float4v
    %44 = slangir.load %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %45 = slangir.constant 0 : si32
    %46 = slangir.splat %45 : si32 to !int3v
    %47 = slangir.specialize @"Texture2D.Load(int3)"<!float4v, 0, 0, #slangir.instance<@vector.ITexelElement<f32, 4, #slangir.instance<@float.__BuiltinArithmeticType>>>> : (!slangir.texture<dim2d read !float4v>, !int3v) -> !float4v
    %48 = slangir.call_indirect %47(%44, %46) : (!slangir.texture<dim2d read !float4v>, !int3v) -> !float4v
    %49 = slangir.add %result, %48 : !float4v
    %50 = slangir.load %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %51 = slangir.global_ref @nearest uniform : !slangir.ref<!slangir.sampler<>>
    %52 = slangir.load %51 : !slangir.ref<!slangir.sampler<>>
    %53 = slangir.constant 0.0 : f32
    %54 = slangir.splat %53 : f32 to !float2v
    %55 = slangir.texture_level %50 sampler %52 coordinate %54 : (!slangir.texture<dim2d read !float4v>, !slangir.sampler<>, !float2v) -> f32
    %56 = slangir.splat %55 : f32 to !float4v
    %57 = slangir.add %49, %56 : !float4v
    %58 = slangir.load %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %59 = slangir.open_existential %58 [#opened_2_IShape] : !slangir.existential<#slangir.instance<@IShape>> to !opened_2
    %60 = slangir.lookup_witness #opened_2_IShape, "area" : (!opened_2) -> f32
    %61 = slangir.call_indirect %60(%59) : (!opened_2) -> f32
    %62 = slangir.splat %61 : f32 to !float4v
    %63 = slangir.add %57, %62 : !float4v
    %64 = slangir.specialize @pick<2> : (si32) -> f32
    %65 = slangir.call_indirect %64(%arg0) : (si32) -> f32
    %66 = slangir.splat %65 : f32 to !float4v
    %67 = slangir.add %63, %66 : !float4v
    %68 = slangir.call @marker() : () -> f32
    %69 = slangir.splat %68 : f32 to !float4v
    %70 = slangir.add %67, %69 : !float4v
    %71 = slangir.global_ref @pointer uniform : !slangir.ref<!slangir.pointer<device, f32>>
    %72 = slangir.load %71 : !slangir.ref<!slangir.pointer<device, f32>>
    %73 = slangir.deref %72[%arg0 : si32] : !slangir.pointer<device, f32> -> !slangir.ref<f32>
    %74 = slangir.load %73 : !slangir.ref<f32>
    %75 = slangir.splat %74 : f32 to !float4v
    %76 = slangir.add %70, %75 : !float4v
    %77 = slangir.constant 0 : si32
    %78 = slangir.compare gt %arg0, %77 : si32 -> i1
    %79 = slangir.constant 1 : si32
    %80 = slangir.constant 2 : si32
    %81 = slangir.select %78, %79, %80 : i1, si32
    %82 = slangir.cast %81 : si32 to f32
    %83 = slangir.splat %82 : f32 to !float4v
    %84 = slangir.add %76, %83 : !float4v
    slangir.return %84 : !float4v
  }
  slangir.func @Square.area(%arg0: !Square) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Square.area"} {
    %0 = slangir.extract %arg0[0] : !Square -> f32
    %1 = slangir.extract %arg0[0] : !Square -> f32
    %2 = slangir.mul %0, %1 : f32
    slangir.return %2 : f32
  }
  slangir.func @Disc.area(%arg0: !Disc) -> f32 attributes {parameters = [#slangir.parameter<"this" in no_diff {plain_type}>], source_name = "Disc.area"} {
    %0 = slangir.extract %arg0[0] : !Disc -> f32
    slangir.return %0 : f32
  }
  slangir.generic @pick<#N> {
    slangir.func (%arg0: si32) -> f32 attributes {inlining = #slangir.inlining<never>, parameters = [#slangir.parameter<"i" in no_diff>], source_name = "pick"} {
      %0 = slangir.generic_value(#slangir.apply<"gt"<#slangir.apply<"cast"<#N, si32>>, 0>>) : i1
      slangir.static_assert %0, "positive"
      slangir.switch %arg0 : si32
      case [0] {
        %1 = slangir.constant 1.0 : f32
        slangir.return %1 : f32
      }
      default {
        %1 = slangir.generic_value(#N) : si32
        %2 = slangir.cast %1 : si32 to f32
        slangir.return %2 : f32
      }
      slangir.unreachable
    }
  }
  slangir.func @marker() -> f32 attributes {parameters = [], source_name = "marker"} {
    slangir.target_switch ["glsl", "default"] {
      %0 = slangir.target_code "1.0"() : () -> f32
      slangir.return %0 : f32
    }, {
      %0 = slangir.constant 1.0 : f32
      slangir.return %0 : f32
    }
    slangir.unreachable
  }
  slangir.generic @StructuredBuffer.GetDimensions<!T, !L, #L_IBufferDataLayout> {
    slangir.func (%arg0: !slangir.buffer<structured read !T>, %arg1: !slangir.ref<ui32>, %arg2: !slangir.ref<ui32>) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"count" out no_diff>, #slangir.parameter<"stride" out no_diff>], source_name = "StructuredBuffer.GetDimensions"} {
      %count, %stride = slangir.buffer_length %arg0 : !slangir.buffer<structured read !T>
      slangir.store %count, %arg1 : !slangir.ref<ui32>
      %count_0, %stride_1 = slangir.buffer_length %arg0 : !slangir.buffer<structured read !T>
      slangir.store %stride_1, %arg2 : !slangir.ref<ui32>
      slangir.return
    }
  }
  slangir.witness_table @DefaultDataLayout.IBufferDataLayout : !DefaultDataLayout is <@IBufferDataLayout> {}
  slangir.generic @"Texture2D.GetDimensions(uint, W, H, C)"<!T, #sampleCount, #format, #T_ITexelElement, !W, !H, !C, #W___BuiltinArithmeticType, #H___BuiltinArithmeticType, #C___BuiltinArithmeticType> {
    slangir.func (%arg0: !slangir.texture<dim2d read !T>, %arg1: ui32, %arg2: !slangir.ref<!W>, %arg3: !slangir.ref<!H>, %arg4: !slangir.ref<!C>) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"mipLevel" in no_diff>, #slangir.parameter<"width" out no_diff {plain_type}>, #slangir.parameter<"height" out no_diff {plain_type}>, #slangir.parameter<"numberOfLevels" out no_diff {plain_type}>], source_name = "Texture2D.GetDimensions"} {
      %0 = slangir.cast %arg1 : ui32 to si32
      %1 = slangir.texture_size %arg0 level %0 : (!slangir.texture<dim2d read !T>, si32) -> !uint2v
      %2 = slangir.var : !slangir.ref<!uint2v>
      slangir.store %1, %2 : !slangir.ref<!uint2v>
      %3 = slangir.access %2[0] : !slangir.ref<!uint2v> -> !slangir.ref<ui32>
      %4 = slangir.load %3 : !slangir.ref<ui32>
      %5 = slangir.cast %4 : ui32 to !W
      slangir.store %5, %arg2 : !slangir.ref<!W>
      %6 = slangir.access %2[1] : !slangir.ref<!uint2v> -> !slangir.ref<ui32>
      %7 = slangir.load %6 : !slangir.ref<ui32>
      %8 = slangir.cast %7 : ui32 to !H
      slangir.store %8, %arg3 : !slangir.ref<!H>
      %9 = slangir.texture_count %arg0 : (!slangir.texture<dim2d read !T>) -> ui32
      %10 = slangir.cast %9 : ui32 to !C
      slangir.store %10, %arg4 : !slangir.ref<!C>
      slangir.return
    }
  }
  slangir.generic @vector.ITexelElement<!T, #N, #T___BuiltinArithmeticType> {
    slangir.witness_table : !slangir.vector<!T, #N> is <@ITexelElement> {}
  }
  slangir.witness_table @float.__BuiltinArithmeticType : f32 is <@__BuiltinArithmeticType> {}
  slangir.witness_table @uint.__BuiltinArithmeticType : ui32 is <@__BuiltinArithmeticType> {}
  slangir.generic @"InterlockedAdd(T, T)"<!T, #T_IArithmeticAtomicable> {
    slangir.func (%arg0: !slangir.ref<!T>, %arg1: !T) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"place" ref no_diff {plain_type}>, #slangir.parameter<"value" in no_diff {plain_type}>], source_name = "InterlockedAdd"} {
      %0 = slangir.atomic add %arg0, %arg1 : !T in !slangir.ref<!T>
      slangir.return
    }
  }
  slangir.witness_table @uint.IArithmeticAtomicable : ui32 is <@IArithmeticAtomicable> {}
  slangir.witness_table @Square.IShape : !Square is <@IShape> {area = #slangir.instance<@Square.area>}
  slangir.generic @"Texture2D.Load(int3)"<!T, #sampleCount, #format, #T_ITexelElement> {
    slangir.func (%arg0: !slangir.texture<dim2d read !T>, %arg1: !int3v) -> !T attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"location" in no_diff>], source_name = "Texture2D.Load"} {
      %0 = slangir.var : !slangir.ref<!int3v>
      slangir.store %arg1, %0 : !slangir.ref<!int3v>
      %1 = slangir.load %0 : !slangir.ref<!int3v>
      %2 = slangir.swizzle %1[0, 1] : !int3v -> !int2v
      %3 = slangir.access %0[2] : !slangir.ref<!int3v> -> !slangir.ref<si32>
      %4 = slangir.load %3 : !slangir.ref<si32>
      %result = slangir.texture_load %arg0 coordinate %2 level %4 : (!slangir.texture<dim2d read !T>, !int2v, si32) -> !T
      slangir.return %result : !T
    }
  }
  slangir.witness_table @Disc.IShape : !Disc is <@IShape> {area = #slangir.instance<@Disc.area>} attributes {dynamic}
}
