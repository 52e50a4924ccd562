!float2v = !slangir.vector<f32, 2>
!float3v = !slangir.vector<f32, 3>
!float4v = !slangir.vector<f32, 4>
#loc = loc("graphics.slang":4:10)
#loc1 = loc("graphics.slang":5:43)
#loc2 = loc("graphics.slang":6:53)
#loc3 = loc("graphics.slang":7:44)
#loc4 = loc("graphics.slang":8:45)
#loc5 = loc("graphics.slang":18:43)
#loc6 = loc("graphics.slang":18:69)
#loc7 = loc("graphics.slang":11:47)
#loc8 = loc("graphics.slang":12:47)
#loc9 = loc("graphics.slang":13:9)
#loc10 = loc("graphics.slang":23:41)
!Targets = !slangir.struct<"Targets" {color: !float4v {index = 0 : i64, location = 0 : i64, semantic = "SV_Target0", source_location = #loc7}, blend: !float4v {index = 1 : i64, location = 0 : i64, semantic = "SV_Target1", source_location = #loc8}, depth: f32 {semantic = "SV_DepthLessEqual", source_location = #loc9}}>
!Varyings = !slangir.struct<"Varyings" {position: !float4v {semantic = "SV_Position", source_location = #loc}, id: si32 {location = 0 : i64, nointerpolation, semantic = "ID", source_location = #loc1}, uv: !float2v {centroid, location = 1 : i64, noperspective, semantic = "TEXCOORD1", source_location = #loc2}, fog: f32 {location = 2 : i64, precise, sample, semantic = "FOG", source_location = #loc3}, corner: f32 {location = 3 : i64, nointerpolation, semantic = "CORNER", source_location = #loc4}}>
"builtin.module"() ({
  "slangir.global"() <{decorations = {input_attachment_index = 2 : i64}, source_name = "previous", space = #slangir<address_space uniform>, sym_name = "previous", type = !slangir.texture<subpass read !float4v>}> : () -> ()
  "slangir.func"() <{decorations = {}, function_type = (!float4v, ui32) -> !Varyings, parameters = [#slangir.parameter<"position" in {semantic = "POSITION", source_location = #loc5}>, #slangir.parameter<"id" in no_diff {semantic = "SV_VertexID", source_location = #loc6}>], source_name = "vertex", stage = #slangir.stage<vertex>, sym_name = "vertex"}> ({
  ^bb0(%arg2: !float4v, %arg3: ui32):
    %34 = "slangir.var"() : () -> !slangir.ref<!float4v>
    "slangir.store"(%arg2, %34) : (!float4v, !slangir.ref<!float4v>) -> ()
    %35 = "slangir.load"(%34) : (!slangir.ref<!float4v>) -> !float4v
    %36 = "slangir.cast"(%arg3) : (ui32) -> si32
    %37 = "slangir.load"(%34) : (!slangir.ref<!float4v>) -> !float4v
    %38 = "slangir.swizzle"(%37) <{components = array<i64: 0, 1>}> : (!float4v) -> !float2v
    %39 = "slangir.access"(%34) <{staticPath = array<i64: 2>}> : (!slangir.ref<!float4v>) -> !slangir.ref<f32>
    %40 = "slangir.load"(%39) : (!slangir.ref<f32>) -> f32
    %41 = "slangir.access"(%34) <{staticPath = array<i64: 3>}> : (!slangir.ref<!float4v>) -> !slangir.ref<f32>
    %42 = "slangir.load"(%41) : (!slangir.ref<f32>) -> f32
    %43 = "slangir.construct"(%35, %36, %38, %40, %42) : (!float4v, si32, !float2v, f32, f32) -> !Varyings
    "slangir.return"(%43) : (!Varyings) -> ()
  }) : () -> ()
  "slangir.func"() <{decorations = {earlydepthstencil, maximally_reconverges, quad_derivatives, require_full_quads}, function_type = (!Varyings, !float3v) -> !Targets, parameters = [#slangir.parameter<"input" in no_diff {plain_type}>, #slangir.parameter<"weights" in {semantic = "SV_Barycentrics", source_location = #loc10}>], source_name = "fragment", stage = #slangir.stage<fragment>, sym_name = "fragment"}> ({
  ^bb0(%arg0: !Varyings, %arg1: !float3v):
    %0 = "slangir.var"() : () -> !slangir.ref<!Varyings>
    "slangir.store"(%arg0, %0) : (!Varyings, !slangir.ref<!Varyings>) -> ()
    %1 = "slangir.var"() : () -> !slangir.ref<!float3v>
    "slangir.store"(%arg1, %1) : (!float3v, !slangir.ref<!float3v>) -> ()
    %2 = "slangir.access"(%0) <{staticPath = array<i64: 2>}> : (!slangir.ref<!Varyings>) -> !slangir.ref<!float2v>
    %3 = "slangir.load"(%2) : (!slangir.ref<!float2v>) -> !float2v
    %4 = "slangir.access"(%0) <{staticPath = array<i64: 3>}> : (!slangir.ref<!Varyings>) -> !slangir.ref<f32>
    %5 = "slangir.load"(%4) : (!slangir.ref<f32>) -> f32
    %6 = "slangir.access"(%0) <{staticPath = array<i64: 1>}> : (!slangir.ref<!Varyings>) -> !slangir.ref<si32>
    %7 = "slangir.load"(%6) : (!slangir.ref<si32>) -> si32
    %8 = "slangir.cast"(%7) : (si32) -> f32
    %9 = "slangir.extract"(%3) <{staticPath = array<i64: 0>}> : (!float2v) -> f32
    %10 = "slangir.extract"(%3) <{staticPath = array<i64: 1>}> : (!float2v) -> f32
    %11 = "slangir.construct"(%9, %10, %5, %8) : (f32, f32, f32, f32) -> !float4v
    %12 = "slangir.access"(%1) <{staticPath = array<i64: 0>}> : (!slangir.ref<!float3v>) -> !slangir.ref<f32>
    %13 = "slangir.load"(%12) : (!slangir.ref<f32>) -> f32
    %14 = "slangir.splat"(%13) : (f32) -> !float4v
    %15 = "slangir.add"(%11, %14) : (!float4v, !float4v) -> !float4v
    %16 = "slangir.var"() : () -> !slangir.ref<!float4v>
    "slangir.store"(%15, %16) : (!float4v, !slangir.ref<!float4v>) -> ()
    %17 = "slangir.access"(%16) <{staticPath = array<i64: 0>}> : (!slangir.ref<!float4v>) -> !slangir.ref<f32>
    %18 = "slangir.access"(%0) <{staticPath = array<i64: 4>}> : (!slangir.ref<!Varyings>) -> !slangir.ref<f32>
    %19 = "slangir.load"(%18) : (!slangir.ref<f32>) -> f32
    %20 = "slangir.constant"() <{value = 1 : ui32}> : () -> ui32
    %21 = "slangir.intrinsic"(%19, %20) <{intrinsic = #slangir.intrinsic<GetAttributeAtVertex>}> : (f32, ui32) -> f32
    %22 = "slangir.load"(%17) : (!slangir.ref<f32>) -> f32
    %23 = "slangir.add"(%22, %21) : (f32, f32) -> f32
    "slangir.store"(%23, %17) : (f32, !slangir.ref<f32>) -> ()
    "slangir.target_switch"() <{targets = ["hlsl", "default"]}> ({
      "slangir.yield"() : () -> ()
    }, {
      %29 = "slangir.global_ref"() <{global = @previous, space = #slangir<address_space uniform>}> : () -> !slangir.ref<!slangir.texture<subpass read !float4v>>
      %30 = "slangir.load"(%29) : (!slangir.ref<!slangir.texture<subpass read !float4v>>) -> !slangir.texture<subpass read !float4v>
      %31 = "slangir.texture_load"(%30) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (!slangir.texture<subpass read !float4v>) -> !float4v
      %32 = "slangir.load"(%16) : (!slangir.ref<!float4v>) -> !float4v
      %33 = "slangir.add"(%32, %31) : (!float4v, !float4v) -> !float4v
      "slangir.store"(%33, %16) : (!float4v, !slangir.ref<!float4v>) -> ()
      "slangir.yield"() : () -> ()
    }) : () -> ()
    %24 = "slangir.load"(%16) : (!slangir.ref<!float4v>) -> !float4v
    %25 = "slangir.load"(%16) : (!slangir.ref<!float4v>) -> !float4v
    %26 = "slangir.neg"(%25) : (!float4v) -> !float4v
    %27 = "slangir.constant"() <{value = 5.000000e-01 : f32}> : () -> f32
    %28 = "slangir.construct"(%24, %26, %27) : (!float4v, !float4v, f32) -> !Targets
    "slangir.return"(%28) : (!Targets) -> ()
  }) : () -> ()
}) : () -> ()

