!float2v = !slangir.vector<f32, 2>
!float3v = !slangir.vector<f32, 3>
!float4v = !slangir.vector<f32, 4>
module attributes {slangir.layout = {target = "spirv"}} {
  slangir.global @position "position" input {decorations = {location = 0 : i64}} : !float4v
  slangir.global @gl_VertexIndex "gl_VertexIndex" input {decorations = {builtin = "VertexIndex"}} : si32
  slangir.global @gl_Position "gl_Position" output {decorations = {builtin = "Position"}} : !float4v
  slangir.global @result.id "result.id" output {decorations = {location = 0 : i64, nointerpolation}} : si32
  slangir.global @result.uv "result.uv" output {decorations = {centroid, location = 1 : i64, noperspective}} : !float2v
  slangir.global @result.fog "result.fog" output {decorations = {location = 2 : i64, sample}} : f32
  slangir.global @result.corner "result.corner" output {decorations = {location = 3 : i64, nointerpolation}} : f32
  slangir.global @gl_BaseVertexARB "gl_BaseVertexARB" input {decorations = {builtin = "BaseVertex", extension = "GL_ARB_shader_draw_parameters"}} : si32
  slangir.global @previous "previous" uniform {decorations = {binding = 0 : i64, input_attachment_index = 2 : i64, set = 0 : i64}} : !slangir.texture<subpass read !float4v>
  slangir.func @vertex() attributes {decorations = {}, parameters = [], source_name = "vertex", stage = #slangir.stage<vertex>} {
    %0 = slangir.global_ref @position input : !slangir.ref<!float4v>
    %1 = slangir.load %0 : !slangir.ref<!float4v>
    %2 = slangir.global_ref @gl_VertexIndex input : !slangir.ref<si32>
    %3 = slangir.load %2 : !slangir.ref<si32>
    %4 = slangir.global_ref @gl_BaseVertexARB input : !slangir.ref<si32>
    %5 = slangir.load %4 : !slangir.ref<si32>
    %6 = slangir.sub %3, %5 : si32
    %7 = slangir.swizzle %1[0, 1] : !float4v -> !float2v
    %8 = slangir.extract %1[2] : !float4v -> f32
    %9 = slangir.extract %1[3] : !float4v -> f32
    %10 = slangir.global_ref @gl_Position output : !slangir.ref<!float4v>
    slangir.store %1, %10 : !slangir.ref<!float4v>
    %11 = slangir.global_ref @result.id output : !slangir.ref<si32>
    slangir.store %6, %11 : !slangir.ref<si32>
    %12 = slangir.global_ref @result.uv output : !slangir.ref<!float2v>
    slangir.store %7, %12 : !slangir.ref<!float2v>
    %13 = slangir.global_ref @result.fog output : !slangir.ref<f32>
    slangir.store %8, %13 : !slangir.ref<f32>
    %14 = slangir.global_ref @result.corner output : !slangir.ref<f32>
    slangir.store %9, %14 : !slangir.ref<f32>
    slangir.return
  }
  slangir.global @input.id "input.id" input {decorations = {location = 0 : i64, nointerpolation}} : si32
  slangir.global @input.uv "input.uv" input {decorations = {centroid, location = 1 : i64, noperspective}} : !float2v
  slangir.global @input.fog "input.fog" input {decorations = {location = 2 : i64, sample}} : f32
  slangir.global @input.corner "input.corner" input {decorations = {location = 3 : i64, per_vertex}} : !slangir.array<f32, 3>
  slangir.global @gl_BaryCoordEXT "gl_BaryCoordEXT" input {decorations = {builtin = "BaryCoordKHR", extension = "GL_EXT_fragment_shader_barycentric"}} : !float3v
  slangir.global @result.color "result.color" output {decorations = {index = 0 : i64, location = 0 : i64}} : !float4v
  slangir.global @result.blend "result.blend" output {decorations = {index = 1 : i64, location = 0 : i64}} : !float4v
  slangir.global @gl_FragDepth "gl_FragDepth" output {decorations = {builtin = "FragDepth"}} : f32
  slangir.func @fragment() attributes {decorations = {depth_replacing = "less", earlydepthstencil, maximally_reconverges, quad_derivatives, require_full_quads}, parameters = [], source_name = "fragment", stage = #slangir.stage<fragment>} {
    %0 = slangir.constant 0.5 : f32
    %1 = slangir.global_ref @input.id input : !slangir.ref<si32>
    %2 = slangir.load %1 : !slangir.ref<si32>
    %3 = slangir.global_ref @input.uv input : !slangir.ref<!float2v>
    %4 = slangir.load %3 : !slangir.ref<!float2v>
    %5 = slangir.global_ref @input.fog input : !slangir.ref<f32>
    %6 = slangir.load %5 : !slangir.ref<f32>
    %7 = slangir.global_ref @input.corner input : !slangir.ref<!slangir.array<f32, 3>>
    %8 = slangir.global_ref @gl_BaryCoordEXT input : !slangir.ref<!float3v>
    %9 = slangir.load %8 : !slangir.ref<!float3v>
    %10 = slangir.cast %2 : si32 to f32
    %11 = slangir.extract %4[0] : !float2v -> f32
    %12 = slangir.extract %4[1] : !float2v -> f32
    %13 = slangir.construct(%11, %12, %6, %10) : (f32, f32, f32, f32) -> !float4v
    %14 = slangir.extract %9[0] : !float3v -> f32
    %15 = slangir.splat %14 : f32 to !float4v
    %16 = slangir.add %13, %15 : !float4v
    %17 = slangir.access %7[1] : !slangir.ref<!slangir.array<f32, 3>> -> !slangir.ref<f32>
    %18 = slangir.load %17 : !slangir.ref<f32>
    %19 = slangir.extract %16[0] : !float4v -> f32
    %20 = slangir.add %19, %18 : f32
    %21 = slangir.insert %20, %16[0] : f32 into !float4v
    %22 = slangir.global_ref @previous uniform : !slangir.ref<!slangir.texture<subpass read !float4v>>
    %23 = slangir.load %22 : !slangir.ref<!slangir.texture<subpass read !float4v>>
    %result = slangir.texture_load %23 : (!slangir.texture<subpass read !float4v>) -> !float4v
    %24 = slangir.add %21, %result : !float4v
    %25 = slangir.neg %24 : !float4v
    %26 = slangir.global_ref @result.color output : !slangir.ref<!float4v>
    slangir.store %24, %26 : !slangir.ref<!float4v>
    %27 = slangir.global_ref @result.blend output : !slangir.ref<!float4v>
    slangir.store %25, %27 : !slangir.ref<!float4v>
    %28 = slangir.global_ref @gl_FragDepth output : !slangir.ref<f32>
    slangir.store %0, %28 : !slangir.ref<f32>
    slangir.return
  }
}

