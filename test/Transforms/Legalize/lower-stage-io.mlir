// RUN: shader-opt %s --slangir-lower-stage-io | FileCheck %s

!v2 = !slangir.vector<f32, 2>
!v4 = !slangir.vector<f32, 4>
!Out = !slangir.struct<"Out" {position: !v4 {semantic = "sv_position"},
                              far: f32 {semantic = "SV_ClipDistance1"},
                              near: !v2 {semantic = "SV_ClipDistance0"},
                              uv: !v2 {noperspective}, lit: i1}>

// CHECK-DAG: "uv" input {decorations = {location = 0 : i64}} : !float2v
// CHECK-DAG: "gl_Position" output {decorations = {builtin = "Position"}} : !float4v
// CHECK-DAG: "gl_ClipDistance" output {{.*}} : !slangir.array<f32, 3>
// CHECK-DAG: "result.uv" output {decorations = {location = 0 : i64, noperspective}}
// CHECK-DAG: "result.lit" output {decorations = {location = 1 : i64}} : ui32
// CHECK:     slangir.func @vertex(%{{.*}}: f32) attributes
// CHECK:       slangir.global_ref @gl_VertexIndex
// CHECK:       slangir.global_ref @gl_BaseVertexARB
// CHECK:       slangir.sub
// CHECK:       slangir.access %{{.*}}[2] : !slangir.ref<!slangir.array<f32, 3>>
// CHECK:       slangir.return{{$}}
slangir.func @vertex(%uv: !v2, %id: ui32, %scale: f32) -> !Out attributes {
    value_form, stage = #slangir.stage<vertex>,
    parameters = [#slangir.parameter<"uv" in {centroid}>,
                  #slangir.parameter<"id" in {semantic = "SV_VertexID"}>,
                  #slangir.parameter<"scale" in {uniform}>]} {
  %zero = slangir.constant zero : !Out
  %out = slangir.insert %uv, %zero[3] : !v2 into !Out
  slangir.return %out : !Out
}

// CHECK-DAG: "color" output {decorations = {location = 2 : i64}}
// CHECK-DAG: builtin = "FragDepth"
// CHECK:     slangir.func @fragment() attributes {decorations = {depth_replacing = "less"}
slangir.func @fragment() -> (f32, !v4) attributes {
    value_form, stage = #slangir.stage<fragment>,
    result_decorations = {semantic = "SV_DepthLessEqual"},
    parameters = [#slangir.parameter<"color" out {semantic = "SV_Target2"}>]} {
  %depth = slangir.constant 0.5 : f32
  %color = slangir.constant zero : !v4
  slangir.return %depth, %color : f32, !v4
}
