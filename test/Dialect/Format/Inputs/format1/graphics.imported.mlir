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
module {
  slangir.global @previous "previous" uniform {decorations = {input_attachment_index = 2 : i64}} : !slangir.texture<subpass read !float4v>
  slangir.func @vertex(%arg0: !float4v, %arg1: ui32) -> !Varyings attributes {decorations = {}, parameters = [#slangir.parameter<"position" in {semantic = "POSITION", source_location = #loc5}>, #slangir.parameter<"id" in no_diff {semantic = "SV_VertexID", source_location = #loc6}>], source_name = "vertex", stage = #slangir.stage<vertex>} {
    %0 = slangir.var : !slangir.ref<!float4v>
    slangir.store %arg0, %0 : !slangir.ref<!float4v>
    %1 = slangir.load %0 : !slangir.ref<!float4v>
    %2 = slangir.cast %arg1 : ui32 to si32
    %3 = slangir.load %0 : !slangir.ref<!float4v>
    %4 = slangir.swizzle %3[0, 1] : !float4v -> !float2v
    %5 = slangir.access %0[2] : !slangir.ref<!float4v> -> !slangir.ref<f32>
    %6 = slangir.load %5 : !slangir.ref<f32>
    %7 = slangir.access %0[3] : !slangir.ref<!float4v> -> !slangir.ref<f32>
    %8 = slangir.load %7 : !slangir.ref<f32>
    %9 = slangir.construct(%1, %2, %4, %6, %8) : (!float4v, si32, !float2v, f32, f32) -> !Varyings
    slangir.return %9 : !Varyings
  }
  slangir.func @fragment(%arg0: !Varyings, %arg1: !float3v) -> !Targets attributes {decorations = {earlydepthstencil, maximally_reconverges, quad_derivatives, require_full_quads}, parameters = [#slangir.parameter<"input" in no_diff {plain_type}>, #slangir.parameter<"weights" in {semantic = "SV_Barycentrics", source_location = #loc10}>], source_name = "fragment", stage = #slangir.stage<fragment>} {
    %0 = slangir.var : !slangir.ref<!Varyings>
    slangir.store %arg0, %0 : !slangir.ref<!Varyings>
    %1 = slangir.var : !slangir.ref<!float3v>
    slangir.store %arg1, %1 : !slangir.ref<!float3v>
    %2 = slangir.access %0[2] : !slangir.ref<!Varyings> -> !slangir.ref<!float2v>
    %3 = slangir.load %2 : !slangir.ref<!float2v>
    %4 = slangir.access %0[3] : !slangir.ref<!Varyings> -> !slangir.ref<f32>
    %5 = slangir.load %4 : !slangir.ref<f32>
    %6 = slangir.access %0[1] : !slangir.ref<!Varyings> -> !slangir.ref<si32>
    %7 = slangir.load %6 : !slangir.ref<si32>
    %8 = slangir.cast %7 : si32 to f32
    %9 = slangir.extract %3[0] : !float2v -> f32
    %10 = slangir.extract %3[1] : !float2v -> f32
    %11 = slangir.construct(%9, %10, %5, %8) : (f32, f32, f32, f32) -> !float4v
    %12 = slangir.access %1[0] : !slangir.ref<!float3v> -> !slangir.ref<f32>
    %13 = slangir.load %12 : !slangir.ref<f32>
    %14 = slangir.splat %13 : f32 to !float4v
    %15 = slangir.add %11, %14 : !float4v
    %16 = slangir.var : !slangir.ref<!float4v>
    slangir.store %15, %16 : !slangir.ref<!float4v>
    %17 = slangir.access %16[0] : !slangir.ref<!float4v> -> !slangir.ref<f32>
    %18 = slangir.access %0[4] : !slangir.ref<!Varyings> -> !slangir.ref<f32>
    %19 = slangir.load %18 : !slangir.ref<f32>
    %20 = slangir.constant 1 : ui32
    %21 = slangir.intrinsic GetAttributeAtVertex(%19, %20) : (f32, ui32) -> f32
    %22 = slangir.load %17 : !slangir.ref<f32>
    %23 = slangir.add %22, %21 : f32
    slangir.store %23, %17 : !slangir.ref<f32>
    slangir.target_switch ["hlsl", "default"] {
      slangir.yield
    }, {
      %29 = slangir.global_ref @previous uniform : !slangir.ref<!slangir.texture<subpass read !float4v>>
      %30 = slangir.load %29 : !slangir.ref<!slangir.texture<subpass read !float4v>>
      %result = slangir.texture_load %30 : (!slangir.texture<subpass read !float4v>) -> !float4v
      %31 = slangir.load %16 : !slangir.ref<!float4v>
      %32 = slangir.add %31, %result : !float4v
      slangir.store %32, %16 : !slangir.ref<!float4v>
      slangir.yield
    }
    %24 = slangir.load %16 : !slangir.ref<!float4v>
    %25 = slangir.load %16 : !slangir.ref<!float4v>
    %26 = slangir.neg %25 : !float4v
    %27 = slangir.constant 0.5 : f32
    %28 = slangir.construct(%24, %26, %27) : (!float4v, !float4v, f32) -> !Targets
    slangir.return %28 : !Targets
  }
}
