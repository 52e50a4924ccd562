!Disc = !slangir.struct<"Disc" {radius: f32}>
!Pack = !slangir.struct<"Pack"<si32> {_0: si32 {derivative_member = "_0"}} {pack}>
!Square = !slangir.struct<"Square" {side: f32}>
!float2v = !slangir.vector<f32, 2>
!float4v = !slangir.vector<f32, 4>
!int2v = !slangir.vector<si32, 2>
!int3v = !slangir.vector<si32, 3>
!uint2v = !slangir.vector<ui32, 2>
#loc = loc("operations.slang":27:54)
module attributes {slangir.hashed_strings = {"%d" = 2427263 : i32}} {
  slangir.interface @IShape ["area"]
  slangir.global @shapes "shapes" uniform : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>
  slangir.global @textures "textures" uniform : !slangir.array<!slangir.texture<dim2d read !float4v>, 4>
  slangir.global @nearest "nearest" uniform : !slangir.sampler<>
  slangir.global @counts "counts" uniform : !slangir.texture<dim2d read_write ui32>
  slangir.global @pointer "pointer" uniform : !slangir.pointer<device, f32>
  slangir.func @main(%arg0: si32) -> !float4v attributes {decorations = {}, parameters = [#slangir.parameter<"i" in no_diff {nointerpolation, semantic = "I", source_location = #loc}>], result_decorations = {semantic = "SV_Target"}, source_name = "main", stage = #slangir.stage<fragment>} {
    %0 = slangir.var : !slangir.ref<f32>
    %1 = slangir.var : !slangir.ref<f32>
    %2 = slangir.var : !slangir.ref<i1>
    %3 = slangir.var : !slangir.ref<ui32>
    %4 = slangir.var : !slangir.ref<ui32>
    %5 = slangir.var : !slangir.ref<ui32>
    %6 = slangir.global_ref @shapes uniform : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %7 = slangir.load %6 : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    slangir.call @"StructuredBuffer.GetDimensions<IShape, DefaultDataLayout>"(%7, %3, %4) : (!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    %8 = slangir.global_ref @textures uniform : !slangir.ref<!slangir.array<!slangir.texture<dim2d read !float4v>, 4>>
    %9 = slangir.non_uniform %arg0 : si32
    %10 = slangir.access %8[%9 : si32] : !slangir.ref<!slangir.array<!slangir.texture<dim2d read !float4v>, 4>> -> !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %11 = slangir.load %10 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %12 = slangir.var : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    slangir.store %11, %12 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %13 = slangir.load %12 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %14 = slangir.constant 0 : ui32
    slangir.call @"Texture2D.GetDimensions(uint, W, H, C)<float4, 0, 0, uint, uint, uint>"(%13, %14, %3, %4, %5) : (!slangir.texture<dim2d read !float4v>, ui32, !slangir.ref<ui32>, !slangir.ref<ui32>, !slangir.ref<ui32>) -> ()
    %15 = slangir.global_ref @counts uniform : !slangir.ref<!slangir.texture<dim2d read_write ui32>>
    %16 = slangir.load %15 : !slangir.ref<!slangir.texture<dim2d read_write ui32>>
    %17 = slangir.splat %arg0 : si32 to !int2v
    %18 = slangir.cast %17 : !int2v to !uint2v
    %19 = slangir.texel_ref %16 coordinate %18 : (!slangir.texture<dim2d read_write ui32>, !uint2v) -> !slangir.ref<ui32>
    %20 = slangir.load %3 : !slangir.ref<ui32>
    slangir.call @"InterlockedAdd(T, T)<uint>"(%19, %20) : (!slangir.ref<ui32>, ui32) -> ()
    %21 = slangir.constant 0 : ui32
    %22 = slangir.constant 1.0 : f32
    %23 = slangir.create_existential %21, %22 : f32 to !slangir.existential<#slangir.instance<@IShape>>
    %24 = slangir.var : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    slangir.store %23, %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %25 = slangir.load %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %26 = slangir.case_tag %25 : !slangir.existential<#slangir.instance<@IShape>>
    slangir.switch %26 : ui32
    case [1] {
      %81 = slangir.constant true : i1
      slangir.store %81, %2 : !slangir.ref<i1>
      slangir.yield
    }
    default {
      %81 = slangir.constant false : i1
      slangir.store %81, %2 : !slangir.ref<i1>
      slangir.yield
    }
    %27 = slangir.load %2 : !slangir.ref<i1>
    slangir.if %27 {
      slangir.discard
      slangir.yield
    }
    %28 = slangir.global_ref @shapes uniform : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %29 = slangir.load %28 : !slangir.ref<!slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>>
    %30 = slangir.buffer_ref %29[%arg0 : si32] : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>> -> !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %31 = slangir.load %30 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %32 = slangir.case_tag %31 : !slangir.existential<#slangir.instance<@IShape>>
    slangir.switch %32 : ui32
    case [1] {
      %81 = slangir.case_value 1, %31 : !slangir.existential<#slangir.instance<@IShape>> to !Disc
      %82 = slangir.call @Disc.area(%81) : (!Disc) -> f32
      slangir.store %82, %1 : !slangir.ref<f32>
      slangir.yield
    }
    default {
      %81 = slangir.case_value 2, %31 : !slangir.existential<#slangir.instance<@IShape>> to !Square
      %82 = slangir.call @Square.area(%81) : (!Square) -> f32
      slangir.store %82, %1 : !slangir.ref<f32>
      slangir.yield
    }
    %33 = slangir.load %1 : !slangir.ref<f32>
    %34 = slangir.construct(%33) : (f32) -> !Square
    %35 = slangir.make_case 2, %34 : !Square to !slangir.existential<#slangir.instance<@IShape>>
    slangir.store %35, %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %36 = slangir.constant 0 : si32
    %37 = slangir.var : !slangir.ref<si32>
    slangir.store %36, %37 : !slangir.ref<si32>
    slangir.loop {
      %81 = slangir.load %37 : !slangir.ref<si32>
      %82 = slangir.compare lt %81, %arg0 : si32 -> i1
      slangir.if %82 {
        slangir.yield
      } else {
        slangir.break
      }
      %83 = slangir.constant 2427263 : ui32
      %84 = slangir.load %37 : !slangir.ref<si32>
      %85 = slangir.construct(%84) : (si32) -> !Pack
      slangir.printf "%d", %84 : si32
      %86 = slangir.constant 1 : si32
      %87 = slangir.load %37 : !slangir.ref<si32>
      %88 = slangir.add %87, %86 : si32
      slangir.store %88, %37 : !slangir.ref<si32>
      slangir.continue
    }
    %38 = slangir.load %12 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %39 = slangir.global_ref @nearest uniform : !slangir.ref<!slangir.sampler<>>
    %40 = slangir.load %39 : !slangir.ref<!slangir.sampler<>>
    %41 = slangir.constant 0.0 : f32
    %42 = slangir.splat %41 : f32 to !float2v
    %result = slangir.texture_gather %38 sampler %40 coordinate %42 : (!slangir.texture<dim2d read !float4v>, !slangir.sampler<>, !float2v) -> !float4v
    %43 = slangir.load %12 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %44 = slangir.constant 0 : si32
    %45 = slangir.splat %44 : si32 to !int3v
    %46 = slangir.call @"Texture2D.Load(int3)<float4, 0, 0>"(%43, %45) : (!slangir.texture<dim2d read !float4v>, !int3v) -> !float4v
    %47 = slangir.add %result, %46 : !float4v
    %48 = slangir.load %12 : !slangir.ref<!slangir.texture<dim2d read !float4v>>
    %49 = slangir.global_ref @nearest uniform : !slangir.ref<!slangir.sampler<>>
    %50 = slangir.load %49 : !slangir.ref<!slangir.sampler<>>
    %51 = slangir.constant 0.0 : f32
    %52 = slangir.splat %51 : f32 to !float2v
    %53 = slangir.texture_level %48 sampler %50 coordinate %52 : (!slangir.texture<dim2d read !float4v>, !slangir.sampler<>, !float2v) -> f32
    %54 = slangir.splat %53 : f32 to !float4v
    %55 = slangir.add %47, %54 : !float4v
    %56 = slangir.load %24 : !slangir.ref<!slangir.existential<#slangir.instance<@IShape>>>
    %57 = slangir.case_tag %56 : !slangir.existential<#slangir.instance<@IShape>>
    slangir.switch %57 : ui32
    case [1] {
      %81 = slangir.case_value 1, %56 : !slangir.existential<#slangir.instance<@IShape>> to !Disc
      %82 = slangir.call @Disc.area(%81) : (!Disc) -> f32
      slangir.store %82, %0 : !slangir.ref<f32>
      slangir.yield
    }
    default {
      %81 = slangir.case_value 2, %56 : !slangir.existential<#slangir.instance<@IShape>> to !Square
      %82 = slangir.call @Square.area(%81) : (!Square) -> f32
      slangir.store %82, %0 : !slangir.ref<f32>
      slangir.yield
    }
    %58 = slangir.load %0 : !slangir.ref<f32>
    %59 = slangir.splat %58 : f32 to !float4v
    %60 = slangir.add %55, %59 : !float4v
    %61 = slangir.call @"pick<2>"(%arg0) : (si32) -> f32
    %62 = slangir.splat %61 : f32 to !float4v
    %63 = slangir.add %60, %62 : !float4v
    %64 = slangir.call @marker() : () -> f32
    %65 = slangir.splat %64 : f32 to !float4v
    %66 = slangir.add %63, %65 : !float4v
    %67 = slangir.global_ref @pointer uniform : !slangir.ref<!slangir.pointer<device, f32>>
    %68 = slangir.load %67 : !slangir.ref<!slangir.pointer<device, f32>>
    %69 = slangir.deref %68[%arg0 : si32] : !slangir.pointer<device, f32> -> !slangir.ref<f32>
    %70 = slangir.load %69 : !slangir.ref<f32>
    %71 = slangir.splat %70 : f32 to !float4v
    %72 = slangir.add %66, %71 : !float4v
    %73 = slangir.constant 0 : si32
    %74 = slangir.compare gt %arg0, %73 : si32 -> i1
    %75 = slangir.constant 1 : si32
    %76 = slangir.constant 2 : si32
    %77 = slangir.select %74, %75, %76 : i1, si32
    %78 = slangir.cast %77 : si32 to f32
    %79 = slangir.splat %78 : f32 to !float4v
    %80 = slangir.add %72, %79 : !float4v
    slangir.return %80 : !float4v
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
  slangir.func @"pick<2>"(%arg0: si32) -> f32 attributes {inlining = #slangir.inlining<never>, parameters = [#slangir.parameter<"i" in no_diff>], source_name = "pick"} {
    %0 = slangir.constant true : i1
    slangir.switch %arg0 : si32
    case [0] {
      %1 = slangir.constant 1.0 : f32
      slangir.return %1 : f32
    }
    default {
      %1 = slangir.constant 2 : si32
      %2 = slangir.cast %1 : si32 to f32
      slangir.return %2 : f32
    }
    slangir.unreachable
  }
  slangir.func @marker() -> f32 attributes {parameters = [], source_name = "marker"} {
    %0 = slangir.constant 1.0 : f32
    slangir.return %0 : f32
  }
  slangir.func @"StructuredBuffer.GetDimensions<IShape, DefaultDataLayout>"(%arg0: !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>, %arg1: !slangir.ref<ui32>, %arg2: !slangir.ref<ui32>) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"count" out no_diff>, #slangir.parameter<"stride" out no_diff>], source_name = "StructuredBuffer.GetDimensions"} {
    %count, %stride = slangir.buffer_length %arg0 : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>
    slangir.store %count, %arg1 : !slangir.ref<ui32>
    %count_0, %stride_1 = slangir.buffer_length %arg0 : !slangir.buffer<structured read !slangir.existential<#slangir.instance<@IShape>>>
    slangir.store %stride_1, %arg2 : !slangir.ref<ui32>
    slangir.return
  }
  slangir.func @"Texture2D.GetDimensions(uint, W, H, C)<float4, 0, 0, uint, uint, uint>"(%arg0: !slangir.texture<dim2d read !float4v>, %arg1: ui32, %arg2: !slangir.ref<ui32>, %arg3: !slangir.ref<ui32>, %arg4: !slangir.ref<ui32>) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"mipLevel" in no_diff>, #slangir.parameter<"width" out no_diff {plain_type}>, #slangir.parameter<"height" out no_diff {plain_type}>, #slangir.parameter<"numberOfLevels" out no_diff {plain_type}>], source_name = "Texture2D.GetDimensions"} {
    %0 = slangir.cast %arg1 : ui32 to si32
    %1 = slangir.texture_size %arg0 level %0 : (!slangir.texture<dim2d read !float4v>, si32) -> !uint2v
    %2 = slangir.var : !slangir.ref<!uint2v>
    slangir.store %1, %2 : !slangir.ref<!uint2v>
    %3 = slangir.access %2[0] : !slangir.ref<!uint2v> -> !slangir.ref<ui32>
    %4 = slangir.load %3 : !slangir.ref<ui32>
    slangir.store %4, %arg2 : !slangir.ref<ui32>
    %5 = slangir.access %2[1] : !slangir.ref<!uint2v> -> !slangir.ref<ui32>
    %6 = slangir.load %5 : !slangir.ref<ui32>
    slangir.store %6, %arg3 : !slangir.ref<ui32>
    %7 = slangir.texture_count %arg0 : (!slangir.texture<dim2d read !float4v>) -> ui32
    slangir.store %7, %arg4 : !slangir.ref<ui32>
    slangir.return
  }
  slangir.func @"InterlockedAdd(T, T)<uint>"(%arg0: !slangir.ref<ui32>, %arg1: ui32) attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"place" ref no_diff {plain_type}>, #slangir.parameter<"value" in no_diff {plain_type}>], source_name = "InterlockedAdd"} {
    %0 = slangir.atomic add %arg0, %arg1 : ui32 in !slangir.ref<ui32>
    slangir.return
  }
  slangir.func @"Texture2D.Load(int3)<float4, 0, 0>"(%arg0: !slangir.texture<dim2d read !float4v>, %arg1: !int3v) -> !float4v attributes {inlining = #slangir.inlining<always>, parameters = [#slangir.parameter<"this" in no_diff {plain_type}>, #slangir.parameter<"location" in no_diff>], source_name = "Texture2D.Load"} {
    %0 = slangir.var : !slangir.ref<!int3v>
    slangir.store %arg1, %0 : !slangir.ref<!int3v>
    %1 = slangir.load %0 : !slangir.ref<!int3v>
    %2 = slangir.swizzle %1[0, 1] : !int3v -> !int2v
    %3 = slangir.access %0[2] : !slangir.ref<!int3v> -> !slangir.ref<si32>
    %4 = slangir.load %3 : !slangir.ref<si32>
    %result = slangir.texture_load %arg0 coordinate %2 level %4 : (!slangir.texture<dim2d read !float4v>, !int2v, si32) -> !float4v
    slangir.return %result : !float4v
  }
  slangir.existential_case !slangir.existential<#slangir.instance<@IShape>> holds !Disc {dynamic}
  slangir.existential_case !slangir.existential<#slangir.instance<@IShape>> holds !Square
}

