// RUN: shader-opt %s --slangir-lower-stage-io | FileCheck %s

!v2 = !slangir.vector<f32, 2>
!v4 = !slangir.vector<f32, 4>
!Out = !slangir.struct<"Out" {position: !v4 <varying<semantic = "sv_position">>,
                              far: f32 <varying<semantic = "SV_ClipDistance1">>,
                              near: !v2 <varying<semantic = "SV_ClipDistance0">>,
                              uv: !v2 <varying<interpolation = noperspective>>, lit: i1}>

// CHECK-DAG: "uv" input {decorations = #slangir.decorations<varying<location = 0>>} : !float2v
// CHECK-DAG: "gl_Position" output {decorations = #slangir.decorations<varying<builtin = "Position">>} : !float4v
// CHECK-DAG: "gl_ClipDistance" output {{.*}} : !slangir.array<f32, 3>
// CHECK-DAG: "result.uv" output {decorations = #slangir.decorations<varying<location = 0, interpolation = noperspective>>}
// CHECK-DAG: "result.lit" output {decorations = #slangir.decorations<varying<location = 1>>} : ui32
// CHECK:     slangir.func @vertex(%{{.*}}: f32) attributes
// CHECK:       slangir.global_ref @gl_VertexIndex
// CHECK:       slangir.global_ref @gl_BaseVertexARB
// CHECK:       slangir.sub
// CHECK:       slangir.access %{{.*}}[2] : !slangir.ref<!slangir.array<f32, 3>>
// CHECK:       slangir.return{{$}}
slangir.func @vertex(%uv: !v2, %id: ui32, %scale: f32) -> !Out attributes {
    value_form, stage = #slangir.stage<vertex>,
    parameters = [#slangir.parameter<"uv" in <varying<interpolation = centroid>>>,
                  #slangir.parameter<"id" in <varying<semantic = "SV_VertexID">>>,
                  #slangir.parameter<"scale" in <uniform>>]} {
  %zero = slangir.constant zero : !Out
  %out = slangir.insert %uv, %zero[3] : !v2 into !Out
  slangir.return %out : !Out
}

// CHECK-DAG: "color" output {decorations = #slangir.decorations<varying<location = 2>>}
// CHECK-DAG: builtin = "FragDepth"
// CHECK:     slangir.func @fragment() attributes {entry_point = #slangir.entry_point<depth_replacing = less>
slangir.func @fragment() -> (f32, !v4) attributes {
    value_form, stage = #slangir.stage<fragment>,
    result_decorations = #slangir.decorations<varying<semantic = "SV_DepthLessEqual">>,
    parameters = [#slangir.parameter<"color" out <varying<semantic = "SV_Target2">>>]} {
  %depth = slangir.constant 0.5 : f32
  %color = slangir.constant zero : !v4
  slangir.return %depth, %color : f32, !v4
}
